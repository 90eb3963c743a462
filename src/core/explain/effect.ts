// What one term says about the odds, by the kind of its feature.
import { basesOf } from '../design/basis';
import {
  degreeOf,
  distinctLabels,
  featureColumns,
  featureName,
  featuresByColumn,
  inputOf,
  referenceKnot,
} from '../design/features';
import { list } from '../format';
import type { Model, Term } from '../results/model';
import type { CategoryInput, FeatureOf, NumberInput, Recipe } from '../results/recipe';
import { change, oddsOf, stepOf, valueText } from './words';

export interface Effect {
  sentence: string;
  /** The sentence speaks of an odds ratio of exp(step × estimate). Null where a term has no reading alone. */
  step: number | null;
  /** What the term's standard deviation is one of, if it is a quantity in the file's units. */
  quantity?: string;
}

/** What explaining a term looks up. It takes a walk over every column, so one serves many terms. */
export function indexRecipe(recipe: Recipe) {
  const inputs = new Map(recipe.inputs.map((input) => [input.name, input]));
  return { inputs, bases: basesOf(recipe), byColumn: featuresByColumn(recipe) };
}

export type RecipeIndex = ReturnType<typeof indexRecipe>;

/** For any term but the intercept. */
export function effectOf(model: Model, term: Term, { inputs, bases, byColumn }: RecipeIndex): Effect {
  const { recipe } = model;
  const feature = recipe.features[term.feature!];
  if (feature.kind === 'kernel') {
    const sentence =
      `This is one of ${feature.centres.length} kernel terms, which together draw a smooth surface over ` +
      `${list(featureColumns(feature))}. It has no meaning alone: the decision boundary shows the whole.`;
    return { sentence, step: null };
  }
  if (feature.kind === 'products') {
    const sentence =
      `This is one of the products of ${list(feature.columns)} up to degree ${degreeOf(feature)}, which together bend ` +
      `${oddsOf(model, term)} into a curved surface. It has no meaning alone: the decision boundary shows the whole.`;
    return { sentence, step: null };
  }
  const position = term.index - bases[term.feature!].first;
  if (feature.kind === 'cross') return crossEffect(model, term, feature, position);

  const { column } = feature;
  const input = inputs.get(column)!;
  // A term for having been missing is 0 wherever the column has a value, and the whole difference where it has none.
  const siblings = byColumn
    .get(column)!
    .filter((other) => other !== term.feature && ![feature.kind, recipe.features[other].kind].includes('missing'));
  const compare = (comparison: string, step: number, quantity?: string): Effect => ({
    sentence: `For ${comparison}, ${oddsOf(model, term)} are ${change(step * term.estimate)}${conditions(recipe, siblings, column)}.`,
    step,
    quantity,
  });
  if (input.kind === 'category') return compare(`${column} = ${term.level} rather than ${input.levels[0]}`, 1);
  switch (feature.kind) {
    case 'column': {
      const { text, size, twoValued } = stepOf(input, term);
      return compare(text, size, twoValued ? undefined : column);
    }
    case 'missing':
      return compare(`a missing ${column} rather than ${valueText(input.fill!, input)}, the value that fills it`, 1);
    case 'log':
      return compare(
        `each doubling of ${column}${feature.shift ? ` + ${feature.shift}` : ''}`,
        Math.LN2,
        featureName(feature),
      );
    case 'bins': {
      const edges = distinctLabels(feature.edges);
      const [from, to, lowest] =
        feature.right === false ? ['from', 'below', `below ${edges[0]}`] : ['above', 'up to', `${edges[0]} or less`];
      const upTo = position + 1 < edges.length ? ` and ${to} ${edges[position + 1]}` : '';
      return compare(`${column} ${from} ${edges[position]}${upTo}, rather than ${lowest}`, 1);
    }
    case 'spline': {
      const reference = referenceKnot(feature);
      const [at, from] = [position + +(position >= reference), reference].map((knot) =>
        valueText(feature.knots[knot], input),
      );
      return compare(`${column} = ${at} rather than ${from}, along a smooth curve`, 1);
    }
    case 'polynomial': {
      const centre = valueText(feature.centre, input);
      const { text, size } = stepOf(input, position === 0 ? term : undefined);
      if (position === 0) return compare(`${text} near ${centre} (the slope differs elsewhere)`, size);
      const [above, below] = term.estimate > 0 ? ['raises', 'lowers'] : ['lowers', 'raises'];
      const shape =
        position % 2 === 1
          ? `it ${above} ${oddsOf(model, term)} on both sides of ${centre}`
          : `it ${above} ${oddsOf(model, term)} above ${centre} and ${below} them below`;
      const sentence = `This term bends the curve of ${column}: ${shape}, and more so further out. Read it with the other powers.`;
      return { sentence, step: null };
    }
  }
}

/** A crossed column's own effect holds only where its partners' part of the cross is 0. */
function conditions(recipe: Recipe, siblings: number[], column: string): string {
  const places: string[] = [];
  const others: string[] = [];
  const centres: string[] = [];
  siblings.forEach((position) => {
    const feature = recipe.features[position];
    // Products have no slope in any column where all of them are at their centres.
    if (feature.kind === 'products') {
      const place = (name: string, at: number) => `${name} = ${feature.centres[at]}`;
      return void centres.push(...feature.columns.map(place));
    }
    if (feature.kind !== 'cross') return void others.push(featureName(feature));
    const side = feature.columns[0] === column ? 1 : 0;
    const partner = inputOf(recipe, feature.columns[side]);
    places.push(
      `${partner.name} = ${partner.kind === 'category' ? partner.levels[0] : valueText(feature.centres[side], partner)}`,
    );
  });
  return (
    (places.length > 0 ? ` where ${list(places)}` : '') +
    (centres.length > 0 ? ` near ${list([...new Set(centres)])} (the slope differs elsewhere)` : '') +
    (recipe.inputs.length > places.length + Math.max(1, centres.length) ? ', with the other columns held fixed' : '') +
    (others.length > 0 ? `, on top of what ${column} does through ${list(others)}` : '')
  );
}

function crossEffect(model: Model, term: Term, { columns, pairs }: FeatureOf<'cross'>, position: number): Effect {
  const inputs = columns.map((name) => inputOf(model.recipe, name));
  const numberStep = (input: NumberInput) =>
    stepOf(
      input,
      model.terms.find((own) => own.name === input.name && own.class === term.class),
    );
  const levelStep = ({ name, levels }: CategoryInput, side: number) => ({
    size: 1,
    text: `${name} = ${levels[pairs.length > 0 ? pairs[position][side] : position + 1]} rather than ${levels[0]}`,
  });
  const [a, b] = inputs.map((input, side) => (input.kind === 'number' ? numberStep(input) : levelStep(input, side)));
  const step = a.size * b.size;
  const sentence =
    `This term lets the effect of ${columns[0]} on ${oddsOf(model, term)} depend on ${columns[1]}. ` +
    `For ${b.text}, the odds ratio for ${a.text} is ${change(step * term.estimate)}.`;
  return { sentence, step };
}
