// The exact test. By Stiemke's theorem, either some β has a·β ≥ 0 for every pair and a·β > 0 for one, or positive
// multiples of all the pairs' vectors add up to zero. So the shortest r = Σa + Σμa with μ ≥ 0 is zero or such a β.
// Few pairs bind, so the search works on a pool of rows, and only its answers are tried on all of them.
import { dot, rescale } from '../../math/vector';
import type { Team } from '../../team';
import { admit, emptyCone, settle, type Cone } from './cone';
import { pairMargins, pairSum, pairVector, type Pairs } from './pairs';

/** Margins are cosines. One within this of zero is a tie: rounding reaches about 1e-13. */
const TIE = 1e-10;
/** A pair is separated when its margin is well clear of a tie. */
export const CLEAR = 1e-8;

export interface Direction {
  /** Of length 1. */
  coefficients: Float64Array;
  /** For every pair. */
  margins: Float64Array;
}

/** The pairs on the wrong side: at most `count`, the furthest ones. */
function worstPairs(margins: Float64Array, positions: Int32Array, classes: number, count: number): number[] {
  const wrong: number[] = [];
  for (let i = 0; i < margins.length; i++) if (margins[i] < -TIE) wrong.push(i);
  const bound = wrong.length > count ? Float64Array.from(wrong, (i) => margins[i]).sort()[count - 1] : 0;
  const further = wrong.filter((i) => margins[i] < bound);
  // Equal margins are mostly repeated rows, which must not crowd out the others.
  const chosen = further.concat(wrong.filter((i) => margins[i] === bound).slice(0, count - further.length));
  return chosen.map((i) => positions[Math.floor(i / classes)] * classes + (i % classes));
}

/** Admits the furthest of the vectors while any is on the wrong side. Returns whether one was. */
function admitAll(team: Team, cone: Cone, vectors: Float64Array[]): boolean {
  const offered = vectors.length;
  while (cone.basis.length < cone.residual.length) {
    team.checkpoint();
    let lowest = (-TIE / 2) * Math.sqrt(dot(cone.residual, cone.residual));
    let worst = -1;
    vectors.forEach((vector, i) => {
      const margin = dot(vector, cone.residual);
      if (margin < lowest) [lowest, worst] = [margin, i];
    });
    if (worst < 0) break;
    const before = dot(cone.residual, cone.residual);
    admit(cone, vectors.splice(worst, 1)[0]);
    // After a sharp drop the residual is mostly rounding, until it is settled.
    if (dot(cone.residual, cone.residual) < 1e-4 * before) break;
  }
  return vectors.length < offered;
}

/** A direction that separates some of the open pairs and puts none on the wrong side, or null if they overlap. */
export function separatingDirection(team: Team, pairs: Pairs): Direction | null {
  const { classes } = pairs.problem;
  const everywhere = new Int32Array(pairs.lengths.length).map((_, i) => i);
  const cone = emptyCone(pairSum(team, pairs));
  const size = cone.residual.length;
  const pooled = new Set<number>();
  let pool = new Int32Array(0);
  // The method ends after a few times `size` steps. The bound only stops rounding from making it cycle.
  for (let round = 0; round < 1000 + 20 * size; round++) {
    // ‖r‖ is at least the sum of the margins of any separating direction.
    const length = settle(cone);
    if (!(length > CLEAR)) return null;
    const coefficients = cone.residual.map((value) => value / length);
    const batch = worstPairs(pairMargins(team, pairs, pool, coefficients), pool, classes, 16 + (size >> 4));
    const vectors = batch.map((pair) => pairVector(pairs, pair));
    if (admitAll(team, cone, vectors)) continue;

    const margins = pairMargins(team, pairs, everywhere, coefficients);
    const wrong = worstPairs(margins, everywhere, classes, 200 + 8 * size);
    if (!wrong.length) return margins.some((margin) => margin > CLEAR) ? { coefficients, margins } : null;
    for (const pair of wrong) pooled.add(Math.floor(pair / classes));
    pool = Int32Array.from(pooled).sort();
  }
  return null;
}

/** A solver's direction is not exact, so a margin may fall this far short of zero. */
const NEAR_TIE = 1e-7;

/** The direction of some coefficients, if it separates. Its margins within `NEAR_TIE` of zero count as ties. */
export function directionAlong(team: Team, pairs: Pairs, vector: Float64Array): Direction | null {
  const coefficients = rescale(vector.slice(), 1 / Math.sqrt(dot(vector, vector)));
  const margins = pairMargins(team, pairs, Int32Array.from(pairs.lengths.keys()), coefficients);
  if (!margins.every((margin) => margin >= -NEAR_TIE) || !margins.some((margin) => margin > 1000 * NEAR_TIE))
    return null;
  return { coefficients, margins: margins.map((margin) => (margin > NEAR_TIE ? margin : 0)) };
}
