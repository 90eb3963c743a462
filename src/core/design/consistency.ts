// What a schema cannot check in a model that comes from a file: that its parts agree with one another.
import { familyFor } from '../family/response';
import { sum } from '../math/vector';
import { knotsFault, levelsFault, lineFault, readsAs, rises } from '../options/derived-rules';
import type { Model } from '../results/model';
import type { Feature, Input, Recipe } from '../results/recipe';
import { basesOf } from './basis';
import { featureColumns } from './features';
import { termsByOutput } from './term-layout';

const distinct = (names: string[]) => new Set(names).size === names.length;

/** The first disagreement, as a clause, or null if there is none. */
export function inconsistencyOf(model: Model): string | null {
  const { target, terms, covariance, recipe } = model;
  if (!distinct(target.classes) || target.counts.length !== target.classes.length)
    return 'its classes and their counts do not match';
  const { outputs, sharesSlopes, classes } = familyFor(target);
  if (classes !== target.classes.length) return 'its classes do not suit its family';
  if (sharesSlopes && (terms.length < outputs || !rises(terms.slice(0, outputs).map(({ estimate }) => estimate))))
    return 'its cuts do not rise';
  if (!sharesSlopes && terms.length % outputs !== 0) return 'its classes do not all have the same terms';
  if (target.pooled && familyFor(target).event === null) return 'its baseline is pooled, but it has no event';
  if (covariance && (covariance.length !== terms.length || covariance.some((row, i) => row.length !== i + 1))) {
    return 'its covariance does not match its terms';
  }
  return recipeFault(recipe) ?? termsFault(model);
}

function recipeFault({ inputs, features }: Recipe): string | null {
  const byName = new Map(inputs.map((input) => [input.name, input]));
  if (byName.size < inputs.length) return 'two of its inputs have one name';
  const input = inputs.find((input) => !isSoundInput(input));
  if (input) return `its input ${input.name} is not valid`;
  for (const feature of features) {
    const names = featureColumns(feature);
    const unknown = names.find((name) => !byName.has(name));
    if (unknown !== undefined) return `a feature uses ${unknown}, which is not among its inputs`;
    if (!isSoundFeature(feature, (name) => byName.get(name)!))
      return `its ${feature.kind} feature of ${names[0]} is not valid`;
  }
  return null;
}

function isSoundInput(input: Input): boolean {
  if (input.kind === 'number') return input.minimum <= input.maximum;
  return (
    distinct(input.levels) &&
    [input.typical, input.fill].every((level) => level === null || input.levels.includes(level))
  );
}

function isSoundFeature(feature: Feature, inputOf: (name: string) => Input): boolean {
  const levelsOf = (name: string) => {
    const input = inputOf(name);
    return input.kind === 'category' ? input.levels : [];
  };
  if (feature.kind === 'column') return true;
  if (feature.kind === 'cross') {
    const [first, second] = feature.columns.map((name) => levelsOf(name).length);
    return feature.pairs.every(([a, b]) => a < first && b < second) && distinct(feature.pairs.map(String));
  }
  if (feature.kind === 'products') {
    const { columns, centres, powers } = feature;
    return (
      distinct(columns) &&
      columns.every((name) => inputOf(name).kind === 'number') &&
      [centres, ...powers].every(({ length }) => length === columns.length) &&
      powers.every((term) => sum(term) >= 2)
    );
  }
  if (feature.kind === 'kernel') {
    const { axes, centres } = feature;
    const sound = axes.every((axis) =>
      'level' in axis ? levelsOf(axis.column).includes(axis.level) : inputOf(axis.column).kind === 'number',
    );
    return sound && centres.every((centre) => centre.length === axes.length);
  }
  if (feature.kind === 'rules') return feature.rules.flat().every((it) => inputOf(it.column).kind === readsAs(it));
  const input = inputOf(feature.column);
  if (feature.kind === 'levels') return input.kind === 'category' && levelsFault(feature.levels) === null;
  if (input.kind !== 'number') return false;
  if (feature.kind === 'line') return (feature.from ?? feature.to) !== undefined && lineFault(feature) === null;
  if (feature.kind === 'ramps') return feature.knots.length === 1 || knotsFault(feature.knots) === null;
  if (feature.kind === 'missing') return input.fill !== null;
  if (feature.kind === 'log')
    return (feature.from ?? Math.min(input.minimum, input.fill ?? Infinity)) + feature.shift > 0;
  if (feature.kind === 'bins') return feature.edges.length > 0 && rises(feature.edges);
  return feature.kind === 'polynomial' || rises(feature.knots);
}

function termsFault(model: Model): string | null {
  const { recipe, target } = model;
  const bases = basesOf(recipe);
  const classes = termsByOutput(model);
  const indexes = classes[0].map(({ index }) => index);
  if (indexes[0] !== 0 || !rises(indexes)) return 'its terms are not in order, with the intercept first';
  for (const [output, terms] of classes.entries()) {
    const named = familyFor(target).classOfOutput(output);
    const stray = terms.find(({ index, feature, level, class: label }, i) => {
      if (index !== indexes[i] || (named !== null && label !== target.classes[named])) return true;
      if (index === 0 || feature === null) return index !== 0 || feature !== null;
      const basis = bases.at(feature);
      if (!basis || index < basis.first || index >= basis.first + basis.size) return true;
      const { kind } = recipe.features[feature];
      return (kind === 'column' || kind === 'levels') && level !== (basis.level?.(index - basis.first) ?? null);
    });
    if (stray) return `its term ${stray.name} does not match its recipe`;
  }
  return null;
}
