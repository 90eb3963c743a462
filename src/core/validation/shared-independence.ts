// Each fold must know whether its terms are independent. The rows that one half of the folds hold out are learned on by
// every fold of the other half, so two tests can serve them all.
import { areClearlyIndependent, rowsToShowIndependence } from '../fit/regressors';
import type { Matrix } from '../kernels/matrix';
import { joinSamples, thinSample } from '../kernels/sample';
import type { Team } from '../team';
import type { Fold } from './folds';

function onHeldOutRows(team: Team, matrix: Matrix, folds: Fold[]): boolean {
  const each = Math.ceil(rowsToShowIndependence(matrix) / folds.length);
  const samples = folds.map(({ heldOut }) => heldOut);
  if (samples.some(({ rows }) => rows.length < each)) return false;
  return areClearlyIndependent(team, matrix, joinSamples(samples.map((sample) => thinSample(sample, each, 16))));
}

/** For each fold, a test that is true only if the terms are independent on its training rows. False proves nothing. */
export function independenceTests(team: Team, matrix: Matrix, folds: Fold[]): (() => boolean)[] {
  const middle = Math.ceil(folds.length / 2);
  const [first, second] = [folds.slice(middle), folds.slice(0, middle)].map((others) => {
    let known: boolean | undefined;
    return () => (known ??= onHeldOutRows(team, matrix, others));
  });
  return folds.map((_, i) => (i < middle ? first : second));
}
