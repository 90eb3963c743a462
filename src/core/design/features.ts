// What a recipe's features are called, and which columns they read.
import { sum } from '../math/vector';
import { columnsOf, keyOf } from '../options/derived-rules';
import type { Derived } from '../options/options';
import type { Feature, FeatureOf, Input, Recipe } from '../results/recipe';

export const INTERCEPT = '(Intercept)';

export function featureColumns(feature: Feature | Derived): string[] {
  if (feature.kind === 'kernel') return [...new Set(feature.axes.map((axis) => axis.column))];
  return columnsOf(feature);
}

export function featureName(feature: Feature): string {
  switch (feature.kind) {
    case 'column':
      return feature.column;
    case 'log':
      return `log(${feature.column}${feature.shift === 0 ? '' : ` + ${feature.shift}`})`;
    case 'line': {
      const [from, to] = [feature.from, feature.to].map((cap) => cap !== undefined && distinctLabels([cap])[0]);
      return `${feature.column} (${from && to ? `${from} to ${to}` : from ? `from ${from}` : `up to ${to}`})`;
    }
    case 'rules':
      return `rules(${columnsOf(feature).join(', ')})`;
    case 'cross':
      return feature.columns.join(' × ');
    case 'products':
      return `products(${feature.columns.join(', ')})`;
    case 'kernel':
      return 'Gaussian kernel';
    default:
      return `${feature.kind}(${feature.column})`;
  }
}

/** For each derived feature of the options, the position of the recipe's feature that it became, or -1 for none. */
export function featuresFor({ features }: Recipe, derived: Derived[]): number[] {
  const key = (feature: Feature | Derived) =>
    feature.kind === 'kernel' ? '' : keyOf(feature.kind === 'column' ? { ...feature, kind: 'line' } : feature);
  const positions = new Map(features.map((feature, position) => [key(feature), position]));
  return derived.map((feature) => positions.get(key(feature)) ?? -1);
}

/** Whether a search chose a term's feature. */
export const isSearched = ({ features }: Recipe, { feature }: { feature: number | null }): boolean =>
  feature !== null && features[feature].searched === true;

export const inputOf = (recipe: Recipe, name: string): Input => recipe.inputs.find((input) => input.name === name)!;

/** The filled columns of which a term asks whether the cell was missing. */
export function flaggedColumns({ inputs, features }: Recipe): Set<string> {
  const asking = features.flatMap((feature): { column: string }[] => {
    if (feature.kind === 'rules') return feature.rules.flat().filter((condition) => 'missing' in condition);
    return feature.kind === 'missing' ? [feature] : [];
  });
  const filled = new Set(inputs.flatMap(({ name, fill }) => (fill === null ? [] : name)));
  return new Set(asking.map(({ column }) => column).filter((column) => filled.has(column)));
}

/** Whether some term jumps at a value of this number column. */
export function hasSteps({ features }: Recipe, column: string): boolean {
  return features.some((feature) => {
    if (feature.kind !== 'rules') return feature.kind === 'bins' && feature.column === column;
    return feature.rules.some((rule) => rule.some((it) => it.column === column && ('above' in it || 'atMost' in it)));
  });
}

/** Whether a term is one for having been missing. */
export const isMissingTerm = ({ features }: Recipe, { feature }: { feature: number | null }): boolean =>
  feature !== null && features[feature].kind === 'missing';

/** Rising numbers, each with six digits or as many more as tell them apart. */
export function distinctLabels(values: number[]): string[] {
  for (let digits = 6; ; digits++) {
    const labels = values.map((value) =>
      String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(digits))),
    );
    if (digits === 17 || new Set(labels).size === values.length) return labels;
  }
}

/** The first is the reference. */
export function binLevels({ edges, right }: FeatureOf<'bins'>): string[] {
  const ends = distinctLabels(edges);
  const [below, open, close, above] = right === false ? '<[)≥' : '≤(]>';
  const later = ends.map((end, i) =>
    i + 1 < ends.length ? `${open}${end}, ${ends[i + 1]}${close}` : `${above} ${end}`,
  );
  return [`${below} ${ends[0]}`, ...later];
}

/** A value in each bin. */
export const binSamples = ({ edges, right }: FeatureOf<'bins'>): number[] =>
  right === false ? [-Infinity, ...edges] : [...edges, Infinity];

/** The one level that a feature gives no term, or null if several are pooled as its reference. */
export function levelLeft({ levels }: FeatureOf<'levels'>, input: Input): string | null {
  if (input.kind !== 'category' || input.levels.length > levels.length + 1) return null;
  const apart = new Set(levels);
  const left = input.levels.filter((level) => !apart.has(level));
  return left.length === 1 ? left[0] : null;
}

/** The columns of which several levels share the reference. */
export function pooledColumns({ inputs, features }: Recipe): string[] {
  const byName = new Map(inputs.map((input) => [input.name, input]));
  return features.flatMap((feature) =>
    feature.kind === 'levels' && levelLeft(feature, byName.get(feature.column)!) === null ? feature.column : [],
  );
}

/** The terms are in order of their degree. */
export const degreeOf = ({ powers }: FeatureOf<'products'>) => sum(powers.at(-1)!);

/** The position of the knot at which every term of a spline is 0: the middle one. */
export const referenceKnot = ({ knots }: FeatureOf<'spline'>) => (knots.length - 1) >> 1;

/** The level, bin or knot that a term is measured against, if there is one. */
export function referenceOf(recipe: Recipe, term: { feature: number | null; level: string | null }): string | null {
  if (term.feature === null) return null;
  const feature = recipe.features[term.feature];
  if (feature.kind === 'spline') return distinctLabels(feature.knots)[referenceKnot(feature)];
  if (feature.kind === 'bins') return binLevels(feature)[0];
  if (feature.kind === 'levels') return levelLeft(feature, inputOf(recipe, feature.column)) ?? 'the other levels';
  if (feature.kind === 'kernel' || (feature.kind !== 'cross' && term.level === null)) return null;
  const inputs = featureColumns(feature).map((name) => inputOf(recipe, name));
  const references = inputs.flatMap((input) => (input.kind === 'category' ? [input.levels[0]] : []));
  return references.length > 0 ? references.join(' × ') : null;
}

/** For each input, in the recipe's order, the positions of the features that read it. */
export function featuresByColumn({ inputs, features }: Recipe): Map<string, number[]> {
  const byColumn = new Map(inputs.map(({ name }): [string, number[]] => [name, []]));
  features.forEach((feature, position) => {
    for (const name of new Set(featureColumns(feature))) byColumn.get(name)!.push(position);
  });
  return byColumn;
}
