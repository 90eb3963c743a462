// Under Firth's method a refit can have several optima, of which the best counts.
import { SAME_DEVIANCE, scatteredStarts } from '../../fit/firth';
import { Z95 } from '../../math/distributions';
import { dot } from '../../math/vector';
import type { Held, Refit } from './held';
import { CLOSE_ENOUGH, walkToEnd, type Place } from './walk';

/** A refit stands when so many other starts have found none better: few if all lead back to it, and many if not. */
const [FEW_STARTS, MANY_STARTS] = [10, 40];
/** A start has led back to a refit if their deviances are this near. */
const LED_BACK = 0.02;

interface Search {
  coefficient: Held;
  /** The other optima of the full model. */
  rivals: Float64Array[];
  /** It ends once so many evaluations have been spent in all. */
  until: number;
}

/** The first refit from other starts that holds the coefficient at `value`, with a deviance below `limit`. */
function betterRefit({ coefficient, rivals, until }: Search, around: Float64Array, value: number, limit: number) {
  const { objective, spent, holding, newStepper, refit } = coefficient;
  let alone = true;
  for (const [tried, start] of [around, ...rivals, ...scatteredStarts(around, MANY_STARTS)].entries()) {
    if (spent() >= until || (alone && tried > FEW_STARTS + rivals.length)) break;
    const at = holding(start, value);
    if (objective.evaluate(at).loss === Infinity) continue;
    const found = refit({ at }, newStepper(), until);
    if (found.deviance < limit - SAME_DEVIANCE) return refit({ at: found.at }, newStepper());
    alone &&= found.deviance < limit + LED_BACK;
  }
  return null;
}

/** Moves an end outwards for as long as another optimum is still inside the limit there. */
export function widen(search: Search, side: number, last: Place): Place {
  const { coefficient, rivals, until } = search;
  const { objective, held, estimate, error, spent, devianceAt } = coefficient;
  const goOn = (from: Place) => walkToEnd(coefficient, side, from, 1.05 * from.distance);
  // An optimum that is nearly as good as the best belongs in the interval, whatever lies between them.
  for (const at of rivals) {
    if (spent() >= until) break;
    const distance = (side * (dot(held, at) - estimate)) / error;
    if (distance > last.distance && devianceAt(objective.evaluate(at).loss) < Z95 ** 2) last = goOn({ at, distance });
  }
  while (Number.isFinite(last.distance)) {
    const distance = last.distance + CLOSE_ENOUGH;
    const better = betterRefit(search, last.at, estimate + side * distance * error, Z95 ** 2);
    if (!better) break;
    last = goOn({ at: better.at, distance });
  }
  return last;
}

/** The best refit without the coefficient that is found, starting from one. */
export function bestWithout(search: Search, without: Refit): Refit {
  const better = betterRefit(search, without.at, 0, without.deviance);
  return better ? bestWithout(search, better) : without;
}
