// The derived features that one part of a draft stands for.
import { dot, sum } from '../math/vector';
import type { Derived } from '../options/options';
import type { Axis } from './axes';
import type { Part } from './draft';
import { coefficientsOf } from './parts';
import { capsOf, hasLevels, knotBins, rawStraightTerm, straightTerm } from './shapes';

/** A feature, with the draft's coefficients for its terms in the file's units, as [vector][term]. */
export interface Drafted {
  feature: Derived;
  slopes: ArrayLike<number>[];
}

/** From a prior variance. */
export type StrengthOf = (variance: number) => number;

/** A piece with fewer degrees of freedom than this has been shrunk to nothing, and is left out. */
const LEAST_FREEDOM = { straight: 0.05, ramps: 0.2 };
/** A level that gains less log-likelihood than this is pooled with the others that do. */
const LEAST_LEVEL_GAIN = 0.01;

const isCurved = ({ rampFreedom }: Part) => rampFreedom >= LEAST_FREEDOM.ramps;
export const isTelling = (part: Part) => part.freedom >= LEAST_FREEDOM.straight || isCurved(part);

/** The bins of the levels that differ from the usual: one at least, and never all. */
function levelsApart({ information }: Part, { levels, size }: Axis, vectors: Float64Array[]): number[] {
  const squares = levels.map((_, bin) => sum(vectors.map((own) => own[bin] ** 2)));
  const gains = squares.map((square, bin) => (square * information[bin]) / vectors.length / 2);
  const least = Math.min(
    LEAST_LEVEL_GAIN,
    gains.reduce((a, b) => Math.max(a, b)),
  );
  const apart = [...levels.keys()].filter((bin) => gains[bin] >= least);
  const nearest = apart.length === size ? apart.reduce((a, b) => (squares[b] < squares[a] ? b : a)) : -1;
  return apart.filter((bin) => bin !== nearest);
}

function pooledLevels(part: Part, axis: Axis, vectors: Float64Array[], strength: number): Drafted {
  const apart = levelsApart(part, axis, vectors);
  const pooled = part.information.map((bend) => bend + Number.MIN_VALUE);
  for (const bin of apart) pooled[bin] = 0;
  const slopes = vectors.map((own) => {
    const reference = dot(own, pooled) / sum(pooled);
    return apart.map((bin) => own[bin] - reference);
  });
  const levels = apart.map((bin) => axis.levels[bin]);
  return { feature: { kind: 'levels', column: axis.column, levels, searched: true, strength }, slopes };
}

export function featuresOfPart(part: Part, axis: Axis, vectorCount: number, strengthOf: StrengthOf): Drafted[] {
  const { column, kind, size, shares, values } = axis;
  const vectors = Array.from({ length: vectorCount }, (_, vector) => coefficientsOf(part, vector, vectorCount));
  const marks = (variance: number) => ({ searched: true as const, strength: strengthOf(variance / part.dependence) });
  const own = marks(part.variance);
  if (hasLevels(axis)) return [pooledLevels(part, axis, vectors, own.strength)];
  if (kind === 'missing') return [{ feature: { kind, column, ...own }, slopes: vectors }];
  if (kind === 'category')
    return [{ feature: { kind: 'levels', column, levels: [axis.levels[1]], ...own }, slopes: vectors }];

  const [standard, raw] = [straightTerm(axis, part.logarithm), rawStraightTerm(axis, part.logarithm)];
  const slopes = vectors.map(([slope]) => [(slope * (standard[1] - standard[0])) / (raw[1] - raw[0])]);
  if (size === 2) {
    // The draft's prior is for the step from one value to the other. The penalty measures any but 0 and 1 by their spread.
    const spread = axis.zeroOrOne ? 1 : shares[0] * shares[1];
    return [{ feature: { kind: 'line', column, ...marks(spread * part.variance) }, slopes }];
  }
  const straight: Derived = part.logarithm
    ? { kind: 'log', column, from: values[0], ...own }
    : { kind: 'line', column, ...capsOf(axis), ...own };
  if (!isCurved(part)) return [{ feature: straight, slopes }];
  const knots = knotBins(axis).map((bin) => values[bin]);
  return [
    { feature: straight, slopes },
    {
      feature: { kind: 'ramps', column, knots, ...marks(part.rampVariance) },
      slopes: vectors.map((all) => all.slice(1)),
    },
  ];
}
