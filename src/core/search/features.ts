// Writes a draft as ordinary options: derived features, each with the strength that its prior variance stands for.
import { featureColumns } from '../design/features';
import { columnsOf, keyOf } from '../options/derived-rules';
import type { Condition, Derived, Options } from '../options/options';
import type { Feature, Recipe } from '../results/recipe';
import type { Axis } from './axes';
import type { Cut, Draft, Part } from './draft';
import { KNOBS } from './knobs';
import { RULE_VARIANCE } from './rules';
import { capsOf, hasLevels, knotBins } from './shapes';
import { groupBy } from '../math/group-by';

/** A piece with fewer degrees of freedom than this has been shrunk to nothing, and is left out. */
const LEAST_FREEDOM = { straight: KNOBS.lfs ?? 0.05, ramps: KNOBS.lfr ?? 0.2 };
/** A level that gains less log-likelihood than this is pooled with the others that do. */
const LEAST_LEVEL_GAIN = KNOBS.llg ?? 0.01;

export const twoDigits = (value: number) => Number(value.toPrecision(2));

/** What a search stands on: its axes, and the recipe and options that they were made from. */
export interface Ground {
  axes: Axis[];
  recipe: Recipe;
  options: Options;
}

export function conditionOf(cut: Cut, { column, kind, edges, values, levels, size }: Axis): Condition {
  if ('bins' in cut) {
    const listed = cut.bins.toSorted((a, b) => a - b).map((bin) => levels[bin]);
    return cut.except ? { column, except: listed } : { column, levels: listed };
  }
  const { from, to } = cut;
  if (kind === 'missing') return { column, missing: to > from };
  // A new level counts as the commoner of two, as it does in the column's own term.
  if (kind === 'category')
    return to > from ? { column, levels: [levels[size - 1]] } : { column, except: [levels[size - 1]] };
  if (Math.abs(to - from) > 1) return { column, from: values[from], to: values[to] };
  return to > from ? { column, above: edges[from] } : { column, atMost: edges[to] };
}

/** The levels that differ from the usual. At least one is left to be the reference. */
function levelsApart({ coefficients, information }: Part, { levels, size }: Axis): string[] {
  const vectors = coefficients.length / size;
  const squares = levels.map(() => 0);
  coefficients.forEach((coefficient, j) => j % size < levels.length && (squares[j % size] += coefficient ** 2));
  const apart = [...levels.keys()].filter((bin) => (squares[bin] * information[bin]) / vectors / 2 > LEAST_LEVEL_GAIN);
  const nearest = apart.length === size ? squares.indexOf(Math.min(...squares)) : -1;
  return apart.filter((bin) => bin !== nearest).map((bin) => levels[bin]);
}

/** `strengthOf` takes a prior variance. */
function featuresOfPart(part: Part, axis: Axis, strengthOf: (variance: number) => number): Derived[] {
  const { column, kind, size, shares, values } = axis;
  const searched = { searched: true as const, strength: strengthOf(part.variance / part.dependence) };
  if (kind === 'missing') return [{ kind: 'missing', column, ...searched }];

  if (kind === 'category') {
    const apart = hasLevels(axis) ? levelsApart(part, axis) : [];
    return [{ kind: 'levels', column, levels: apart.length > 0 ? apart : [axis.levels[1]], ...searched }];
  }
  if (size === 2) {
    // The draft's coefficient is for the step from one value to the other, and the penalty measures any but 0 and 1 by their spread.
    const spread = axis.zeroOrOne ? 1 : shares[0] * shares[1];
    return [{ kind: 'line', column, ...searched, strength: strengthOf((spread * part.variance) / part.dependence) }];
  }
  const straight: Derived = part.logarithm
    ? { kind: 'log', column, from: values[0], ...searched }
    : { kind: 'line', column, ...capsOf(axis), ...searched };
  const knots = knotBins(axis).map((bin) => values[bin]);
  const strength = strengthOf(part.rampVariance / part.dependence);
  return part.rampFreedom >= LEAST_FREEDOM.ramps
    ? [straight, { kind: 'ramps', column, knots, searched: true, strength }]
    : [straight];
}

const kindAndColumns = (feature: Feature | Derived) => keyOf({ kind: feature.kind, columns: featureColumns(feature) });

/** The user's own features, each with the strength of its freest term. */
function ownFeatures(
  { axes, recipe, options }: Ground,
  { parts }: Draft,
  strengthOf: (variance: number) => number,
): Derived[] {
  const variances = new Map<string, number>();
  for (const { axis, variance, dependence } of parts) {
    const feature = recipe.features[axes[axis].feature ?? -1];
    const key = feature && kindAndColumns(feature);
    if (key) variances.set(key, Math.max(variances.get(key) ?? 0, variance / dependence));
  }
  return options.derived.map((own) => {
    const variance = variances.get(kindAndColumns(own));
    return variance === undefined ? own : { ...own, strength: strengthOf(variance) };
  });
}

export const columnsOfCuts = (cuts: Cut[], axes: Axis[]) => [
  ...new Set(
    cuts
      .map(({ axis }) => axis)
      .sort((a, b) => a - b)
      .map((axis) => axes[axis].column),
  ),
];

export interface Found {
  derived: Derived[];
  /** The columns that no feature uses. */
  dropped: string[];
}

/** For a fit whose λ times its total weight is `unit`. */
export function featuresOf(ground: Ground, draft: Draft, unit: number): Found {
  const { axes, recipe } = ground;
  const strengthOf = (variance: number) => twoDigits(1 / (unit * variance));
  const ofColumns = draft.parts.filter(({ axis }) => axes[axis].feature === undefined);
  const most = ofColumns.reduce((freest, { freedom }) => Math.max(freest, freedom), 0);
  // A model needs one column at least, and a term for having been missing needs its column.
  const telling = new Set(
    ofColumns
      .filter(
        ({ freedom, rampFreedom }) =>
          freedom >= Math.min(most, LEAST_FREEDOM.straight) || rampFreedom >= LEAST_FREEDOM.ramps,
      )
      .map(({ axis }) => axes[axis].column),
  );
  const singles = ofColumns.flatMap((part) => {
    const axis = axes[part.axis];
    return axis.kind === 'missing' || telling.has(axis.column) ? featuresOfPart(part, axis, strengthOf) : [];
  });

  const byColumns = groupBy(draft.rules, ({ cuts }) => JSON.stringify(columnsOfCuts(cuts, axes)));
  const rules = [...byColumns.values()].map((own): Derived => {
    // A rule that was found twice is one term, and the feature as a whole gets the variance that is so lost.
    const conditions = own
      .toSorted((a, b) => b.gain - a.gain)
      .map(({ cuts }) => cuts.toSorted((a, b) => a.axis - b.axis).map((cut) => conditionOf(cut, axes[cut.axis])));
    const distinct = [...new Map(conditions.map((rule) => [JSON.stringify(rule), rule])).values()];
    return {
      kind: 'rules',
      rules: distinct,
      searched: true,
      strength: strengthOf((RULE_VARIANCE * own.length) / distinct.length),
    };
  });

  const derived = [...ownFeatures(ground, draft, strengthOf), ...singles, ...rules];

  const used = new Set(derived.flatMap((feature) => (feature.kind === 'missing' ? [] : columnsOf(feature))));
  return {
    derived: derived.filter((feature) => feature.kind !== 'missing' || used.has(feature.column)),
    dropped: recipe.inputs.map(({ name }) => name).filter((name) => !used.has(name)),
  };
}
