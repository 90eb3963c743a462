// Each feature's terms: their names, and their arithmetic.
import { groupBy } from '../math/group-by';
import { remembered } from '../math/remembered';
import type { Condition } from '../options/options';
import { conditionName, ruleName } from '../options/rule-names';
import type { CategoryInput, Feature, FeatureOf, Recipe } from '../results/recipe';
import { conditionValue, heldWithin, levelLister, rulesOf, thresholdsOf, type Subject } from './conditions';
import { plus, product, weighted, type Expression } from './expression';
import { binLevels, distinctLabels, featureName, referenceKnot } from './features';
import { nystromMap } from './nystrom';
import { brokenLine, naturalSpline } from './spline';

export interface Basis {
  /** The index of its first term among the recipe's, where the intercept is 0. */
  first: number;
  size: number;
  name(term: number): string;
  /** Present if the terms are indicators, of which at most one is 1 in a row. */
  level?: (term: number) => string;
  /** Σ weight × term, for one weight a term. */
  weigh(weights: number[]): Expression;
}

type Terms = Omit<Basis, 'first'>;

/** One for each of the recipe's features. */
export function basesOf(recipe: Recipe): Basis[] {
  const positions = new Map(recipe.inputs.map(({ name }, position) => [name, position]));
  const conditions = groupBy(recipe.features.flatMap(rulesOf).flat(), ({ column }) => column);
  const sourceOf = remembered((name: string) => sourceAt(recipe, positions.get(name)!, conditions.get(name) ?? []));
  let next = 1;
  return recipe.features.map((feature) => {
    const terms = termsOf(feature, sourceOf);
    next += terms.size;
    return { ...terms, first: next - terms.size };
  });
}

export const countTerms = (bases: Basis[]) => bases.reduce((count, basis) => count + basis.size, 1);

/** The value of each term. */
export function termValues(basis: Basis): Expression[] {
  return Array.from({ length: basis.size }, (_, term) => basis.weigh(zeros(basis.size).with(term, 1)));
}

/** Of indicators: which one is 1, counted from 1, or 0 for none. */
export const termChosen = (basis: Basis) => basis.weigh(zeros(basis.size).map((_, term) => term + 1));

export const zeros = (length: number) => Array<number>(length).fill(0);

interface Source extends Subject {
  category: CategoryInput | null;
  /** A threshold as a name gives it. */
  label: (threshold: number) => string;
  /** Equal conditions give one expression, which is then computed once. */
  meets(condition: Condition): Expression;
}

/** Each threshold of some conditions, with enough digits to tell it from the others. */
function thresholdLabels(conditions: Condition[]): Map<number, string> {
  const thresholds = [...new Set(conditions.flatMap(thresholdsOf))];
  return new Map(distinctLabels(thresholds).map((label, at) => [thresholds[at], label]));
}

/** `conditions` are all that read the input. */
function sourceAt(recipe: Recipe, input: number, conditions: Condition[]): Source {
  const own = recipe.inputs[input];
  const category = own.kind === 'category' ? own : null;
  let placesIn: ReturnType<typeof levelLister> | undefined;
  let labels: Map<number, string> | undefined;
  let fromText: ((text: string) => Expression) | undefined;
  const source: Source = {
    input,
    category,
    value: { kind: 'number', input },
    byLevel(listed, given) {
      const places = (placesIn ??= levelLister(category!, recipe.mergeSpellings))(listed);
      return { kind: 'level', input, values: places.map((at) => given[at] ?? 0) };
    },
    label: (threshold) => (labels ??= thresholdLabels(conditions)).get(threshold)!,
    meets(condition) {
      fromText ??= remembered((text: string) => conditionValue(JSON.parse(text) as Condition, source));
      return fromText(JSON.stringify(condition));
    },
  };
  return source;
}

function termsOf(feature: Feature, sourceOf: (name: string) => Source): Terms {
  if (feature.kind === 'kernel') return kernelTerms(feature, sourceOf);
  if (feature.kind === 'cross') return crossTerms(feature, feature.columns.map(sourceOf));
  if (feature.kind === 'products') return productTerms(feature, feature.columns.map(sourceOf));
  if (feature.kind === 'rules') return ruleTerms(feature, sourceOf);
  const source = sourceOf(feature.column);
  const { column } = feature;
  const { value } = source;
  switch (feature.kind) {
    case 'column':
      return columnTerms(column, source, 0);
    case 'missing':
      return listed([featureName(feature)], [{ kind: 'missing', input: source.input }]);
    case 'log':
      return listed(
        [featureName(feature)],
        [{ kind: 'log', of: plus(heldWithin(value, feature.from), feature.shift) }],
      );
    case 'line':
      return listed([featureName(feature)], [heldWithin(value, feature.from, feature.to)]);
    case 'ramps': {
      const ramps = rulesOf(feature).flat();
      return {
        size: ramps.length,
        name: (term) => conditionName(ramps[term], source.label),
        weigh: (weights) => brokenLine(value, feature.knots, weights),
      };
    }
    case 'levels':
      return {
        size: feature.levels.length,
        name: (term) => `${column}=${feature.levels[term]}`,
        level: (term) => feature.levels[term],
        weigh: (weights) => source.byLevel(feature.levels, weights),
      };
    case 'polynomial': {
      // The first power needs no centre: the intercept takes it up.
      const centred = plus(value, -feature.centre);
      const [names, powers] = [[column], [value]];
      for (let power = 2; power <= feature.degree; power++) {
        names.push(`${centredName(column, feature.centre)}^${power}`);
        powers.push(product(...Array.from({ length: power }, () => centred)));
      }
      return listed(names, powers);
    }
    case 'bins': {
      const levels = binLevels(feature).slice(1);
      // An expression's bins hold their upper edges. x ≥ edge is −x ≤ −edge, so the others are those of −x, in reverse.
      const mirrored = feature.right === false;
      const of = mirrored ? weighted([-1], [value]) : value;
      const edges = mirrored ? feature.edges.map((edge) => 0 - edge).reverse() : feature.edges;
      return {
        size: levels.length,
        name: (term) => `${column} ${term + 1 < levels.length ? 'in ' : ''}${levels[term]}`,
        level: (term) => levels[term],
        weigh: (weights) => ({
          kind: 'bin',
          of,
          edges,
          values: mirrored ? [...weights.toReversed(), 0] : [0, ...weights],
        }),
      };
    }
    case 'spline': {
      // A term is the spline that is 1 at its own knot and 0 at the others, so its weight is the height there.
      const reference = referenceKnot(feature);
      const labels = distinctLabels(feature.knots).toSpliced(reference, 1);
      return {
        size: labels.length,
        name: (term) => `${featureName(feature)} at ${labels[term]}`,
        weigh: (weights) => naturalSpline(value, feature.knots, weights.toSpliced(reference, 0, 0)),
      };
    }
  }
}

function listed(names: string[], values: Expression[]): Terms {
  return { size: names.length, name: (term) => names[term], weigh: (weights) => weighted(weights, values) };
}

function centredName(column: string, centre: number): string {
  return centre === 0 ? column : `(${column} ${centre > 0 ? '-' : '+'} ${Math.abs(centre)})`;
}

function columnTerms(column: string, { input, category, value }: Source, centre: number): Terms {
  if (!category) return listed([centredName(column, centre)], [plus(value, -centre)]);
  return {
    size: category.levels.length - 1,
    name: (term) => `${column}=${category.levels[term + 1]}`,
    level: (term) => category.levels[term + 1],
    weigh: (weights) => ({ kind: 'level', input, values: [0].concat(weights) }),
  };
}

function crossTerms({ columns, centres, pairs }: FeatureOf<'cross'>, sources: Source[]): Terms {
  const [a, b] = sources.map((source, side) => columnTerms(columns[side], source, centres[side]));
  if (a.level && b.level) {
    return {
      size: pairs.length,
      name: (term) => `${a.name(pairs[term][0] - 1)} × ${b.name(pairs[term][1] - 1)}`,
      level: (term) => `${a.level!(pairs[term][0] - 1)} × ${b.level!(pairs[term][1] - 1)}`,
      weigh: (values) => ({ kind: 'pair', inputs: [sources[0].input, sources[1].input], pairs, values }),
    };
  }
  const [number, other] = a.level ? [b, a] : [a, b];
  return {
    size: other.size,
    name: (term) => `${a.name(a === other ? term : 0)} × ${b.name(b === other ? term : 0)}`,
    weigh: (weights) => product(number.weigh([1]), other.weigh(weights)),
  };
}

function ruleTerms({ rules }: FeatureOf<'rules'>, sourceOf: (name: string) => Source): Terms {
  function valueOf(rule: Condition[]): Expression {
    const factors = rule.map((condition) => sourceOf(condition.column).meets(condition));
    return factors.length === 1 ? factors[0] : product(...factors);
  }
  let values: Expression[] | undefined;
  return {
    size: rules.length,
    name: (term) => ruleName(rules[term], (column) => sourceOf(column).label),
    weigh: (weights) => weighted(weights, (values ??= rules.map(valueOf))),
  };
}

function productTerms({ columns, centres, powers }: FeatureOf<'products'>, sources: Source[]): Terms {
  const centred = sources.map(({ value }, at) => plus(value, -centres[at]));
  const factorName = (power: number, at: number) =>
    power === 0 ? [] : centredName(columns[at], centres[at]) + (power > 1 ? `^${power}` : '');
  return listed(
    powers.map((term) => term.flatMap(factorName).join(' × ')),
    powers.map((term) => product(...term.flatMap((power, at) => Array<Expression>(power).fill(centred[at])))),
  );
}

function kernelTerms({ axes, centres, gamma }: FeatureOf<'kernel'>, sourceOf: (name: string) => Source): Terms {
  const parts = axes.map((axis): Expression => {
    const { input, category, value } = sourceOf(axis.column);
    if ('level' in axis)
      return { kind: 'level', input, values: category!.levels.map((level) => +(level === axis.level)) };
    return weighted([1 / axis.scale], [plus(value, -axis.centre)]);
  });
  const bumps = centres.map((centre): Expression => ({ kind: 'gaussian', gamma, centre, parts }));
  let toBumps: ReturnType<typeof nystromMap> | undefined;
  return {
    size: centres.length,
    name: (term) => `kernel ${term + 1}`,
    weigh: (weights) => weighted((toBumps ??= nystromMap(centres, gamma))(weights), bumps),
  };
}
