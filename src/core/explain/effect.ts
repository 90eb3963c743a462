// What one term says about the odds, by the kind of its feature.
import {
  degreeOf,
  distinctLabels,
  featureColumns,
  featureName,
  levelLeft,
  referenceKnot,
  referenceOf,
} from '../design/features';
import { count, list } from '../format';
import type { Term } from '../results/model';
import type { CategoryInput, FeatureOf, NumberInput } from '../results/recipe';
import type { TableRow, Units } from './descriptions';
import type { ModelIndex } from './model-index';
import { ruleSentence } from './rule-words';
import { stepOf, type Step } from './units';
import { change, oddsOf, valueText } from './words';

export interface Effect {
  sentence: string;
  /** The sentence speaks of an odds ratio of exp(step × estimate). Null where a term has no reading alone. */
  step: number | null;
  /** What that ratio compares, in a few words: "per 10", "vs Basic". */
  comparison: string;
  unit?: TableRow['unit'];
  /** What the term's standard deviation is one of, if it is a quantity in the file's units. */
  quantity?: string;
}

/** For any term but the intercept. */
export function effectOf(index: ModelIndex, term: Term, units: Units): Effect {
  const { model, inputs, bases } = index;
  const feature = model.recipe.features[term.feature!];
  const position = term.index - bases[term.feature!].first;
  if (feature.kind === 'cross') return crossEffect(index, term, feature, position, units);
  if (feature.kind === 'rules') {
    const columns = featureColumns(feature);
    const alone = feature.rules.length === 1 && columns.every((name) => index.byColumn.get(name)!.length === 1);
    const outcome = `${oddsOf(model, term)} are ${change(term.estimate)}`;
    const rule = feature.rules[position];
    const comparison = rule.some((condition) => 'from' in condition) ? 'in full' : 'vs otherwise';
    return { sentence: ruleSentence(rule, inputs, outcome, alone), step: 1, comparison };
  }
  if (!('column' in feature)) return effectAmongOthers(index, term, feature);

  const { column } = feature;
  const input = inputs.get(column)!;
  const { long, short: where } = conditions(index, term.feature!, column);
  const compare = ({ text, short, size, unit }: Omit<Step, 'unit'> & Partial<Step>, quantity?: string): Effect => ({
    sentence: `For ${text}, ${oddsOf(model, term)} are ${change(size * term.estimate)}${long}.`,
    step: size,
    comparison: short + where,
    unit,
    quantity,
  });
  const against = (text: string, reference: string) => compare({ text, short: `vs ${reference}`, size: 1 });
  const againstLevel = (level: string) => against(`${column} = ${term.level} rather than ${level}`, level);
  if (feature.kind === 'levels') {
    const left = levelLeft(feature, input);
    if (left !== null) return againstLevel(left);
    return against(`${column} = ${term.level} rather than a level that has no term of its own`, 'the others');
  }
  if (input.kind === 'category') return againstLevel(input.levels[0]);
  switch (feature.kind) {
    case 'column': {
      const step = stepOf(index, input, term, units);
      return compare(step, step.unit ? column : undefined);
    }
    case 'line': {
      const { from = -Infinity, to = Infinity } = feature;
      const [minimum, maximum] = [Math.max(from, input.minimum), Math.min(to, input.maximum)];
      const step = stepOf(index, { ...input, minimum, maximum }, term, units);
      const caps = [
        from > -Infinity && `from ${valueText(from, input)}`,
        to < Infinity && `up to ${valueText(to, input)}`,
      ];
      const text = `${step.text} (${caps.filter(Boolean).join(' ')}, and flat beyond)`;
      return compare({ ...step, text }, step.unit ? featureName(feature) : undefined);
    }
    case 'ramps': {
      const [from, to] = feature.knots.slice(position, position + 2).map((knot) => valueText(knot, input));
      const text = `${column} = ${to} rather than ${from}, along one straight piece of a curve`;
      return compare({ text, short: `${to} vs ${from}`, size: 1 });
    }
    case 'missing': {
      const fill = valueText(input.fill!, input);
      return against(`a missing ${column} rather than ${fill}, the value that fills it`, fill);
    }
    case 'log': {
      const shifted = feature.shift ? ` + ${feature.shift}` : '';
      const short = `per doubling${shifted && ` of ${column}${shifted}`}`;
      const floor =
        feature.from === undefined ? '' : ` (from ${column} = ${valueText(feature.from, input)}, and flat below)`;
      return compare(
        { text: `each doubling of ${column}${shifted}${floor}`, short, size: Math.LN2 },
        featureName(feature),
      );
    }
    case 'bins': {
      const edges = distinctLabels(feature.edges);
      const [from, to, lowest] =
        feature.right === false ? ['from', 'below', `below ${edges[0]}`] : ['above', 'up to', `${edges[0]} or less`];
      const upTo = position + 1 < edges.length ? ` and ${to} ${edges[position + 1]}` : '';
      const text = `${column} ${from} ${edges[position]}${upTo}, rather than ${lowest}`;
      return against(text, referenceOf(model.recipe, term)!);
    }
    case 'spline': {
      const reference = referenceKnot(feature);
      const [at, from] = [position + +(position >= reference), reference].map((knot) =>
        valueText(feature.knots[knot], input),
      );
      return against(`${column} = ${at} rather than ${from}, along a smooth curve`, from);
    }
    case 'polynomial': {
      const centre = valueText(feature.centre, input);
      if (position === 0) {
        const step = stepOf(index, input, term, units);
        const text = `${step.text} near ${centre} (the slope differs elsewhere)`;
        return compare({ ...step, text, short: `${step.short} near ${centre}` });
      }
      const [above, below] = term.estimate > 0 ? ['raises', 'lowers'] : ['lowers', 'raises'];
      const shape =
        position % 2 === 1
          ? `it ${above} ${oddsOf(model, term)} on both sides of ${centre}`
          : `it ${above} ${oddsOf(model, term)} above ${centre} and ${below} them below`;
      const sentence = `This term bends the curve of ${column}: ${shape}, and more so further out. Read it with the other powers.`;
      return { sentence, step: null, comparison: '' };
    }
  }
}

/** For a term that is only a part of a surface. */
function effectAmongOthers({ bases }: ModelIndex, term: Term, feature: FeatureOf<'products' | 'kernel'>): Effect {
  const columns = list(featureColumns(feature));
  const whole =
    feature.kind === 'products'
      ? `the products of ${columns} up to degree ${degreeOf(feature)}, which together draw a curved surface`
      : `${count(bases[term.feature!].size)} kernel terms, which together draw a ${featureColumns(feature).length > 1 ? 'surface over' : 'curve of'} ${columns}`;
  return {
    sentence: `This is one of ${whole}. It has no meaning alone: the chart shows the whole.`,
    step: null,
    comparison: '',
  };
}

/** A crossed column's own effect holds only where its partners' part of the cross is 0. */
function conditions({ model: { recipe }, inputs, byColumn }: ModelIndex, own: number, column: string) {
  const places: string[] = [];
  const others: string[] = [];
  const centres = new Set<string>();
  for (const position of byColumn.get(column)!) {
    const feature = recipe.features[position];
    // A term for having been missing is 0 wherever the column has a value, and the whole difference where it has none.
    if (position === own || [recipe.features[own].kind, feature.kind].includes('missing')) continue;
    if (feature.kind === 'cross') {
      const side = feature.columns[0] === column ? 1 : 0;
      const partner = inputs.get(feature.columns[side])!;
      const value = partner.kind === 'category' ? partner.levels[0] : valueText(feature.centres[side], partner);
      places.push(`${partner.name} = ${value}`);
    } else if (feature.kind === 'products') {
      // Products have no slope in any column where all of them are at their centres.
      feature.columns.forEach((name, at) => centres.add(`${name} = ${feature.centres[at]}`));
    } else others.push(featureName(feature));
  }
  const where = places.length > 0 ? ` where ${list(places)}` : '';
  const near = centres.size > 0 ? ` near ${list([...centres])}` : '';
  const named = places.length + Math.max(1, centres.size);
  const fixed = recipe.inputs.length > named ? ', with the other columns held fixed' : '';
  const besides = others.length > 0 ? `, on top of what ${column} does through ${list(others)}` : '';
  return {
    long: where + (near && `${near} (the slope differs elsewhere)`) + fixed + besides,
    short: (where || near) && `,${where}${near}`,
  };
}

function crossEffect(
  index: ModelIndex,
  term: Term,
  { columns, pairs }: FeatureOf<'cross'>,
  position: number,
  units: Units,
): Effect {
  const numberStep = (input: NumberInput) => stepOf(index, input, index.plainTerm(input.name), units);
  const levelStep = ({ name, levels }: CategoryInput, side: number) => ({
    size: 1,
    text: `${name} = ${levels[pairs.length > 0 ? pairs[position][side] : position + 1]} rather than ${levels[0]}`,
    short: `vs ${levels[0]}`,
  });
  const [a, b] = columns
    .map((name) => index.inputs.get(name)!)
    .map((input, side) => (input.kind === 'number' ? numberStep(input) : levelStep(input, side)));
  const step = a.size * b.size;
  const sentence =
    `This term lets the effect of ${columns[0]} on ${oddsOf(index.model, term)} depend on ${columns[1]}. ` +
    `For ${b.text}, the odds ratio for ${a.text} is ${change(step * term.estimate)}.`;
  return { sentence, step, comparison: `${a.short} × ${b.short}` };
}
