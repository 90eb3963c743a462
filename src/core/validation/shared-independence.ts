// Each fold must know whether its terms are independent. The rows that one half of the folds hold out are learned on by
// every fold of the other half, so two tests can serve them all.
import { areClearlyIndependent, rowsToShowIndependence } from '../fit/regressors';
import type { Matrix } from '../kernels/matrix';
import { joinSamples, thinSample } from '../kernels/sample';
import type { Task, Team } from '../team';
import type { Fold } from './folds';

function onHeldOutRows(team: Team, matrix: Matrix, folds: Fold[]): boolean {
  const each = Math.ceil(rowsToShowIndependence(matrix) / folds.length);
  const samples = folds.map(({ heldOut }) => heldOut);
  if (samples.some(({ rows }) => rows.length < each)) return false;
  return areClearlyIndependent(team, matrix, joinSamples(samples.map((sample) => thinSample(sample, each, 16))));
}

export const independenceTask: Task<{ matrix: Matrix; halves: Fold[][] }, boolean> = {
  name: 'independence',
  run: (team, { matrix, halves }, half) => onHeldOutRows(team, matrix, halves[1 - half]),
};

/** With more terms, a test costs more than a fold's fit. */
const CHEAP_TERMS = 100;

export const isDearToTest = ({ size }: Matrix): boolean => size > CHEAP_TERMS;

/** The folds of each half share a test. */
export function halvesOf<Item>(folds: Item[]): Item[][] {
  const middle = Math.ceil(folds.length / 2);
  return [folds.slice(0, middle), folds.slice(middle)];
}

/**
 * For each fold, a test that is true only if the terms are independent on its training rows. False proves nothing.
 * With `together`, the first fold to ask has both halves tested, side by side.
 */
export function independenceTests(team: Team, matrix: Matrix, folds: Fold[], together: boolean): (() => boolean)[] {
  const input = { matrix, halves: halvesOf(folds) };
  let known: boolean[] = [];
  function test(half: number): boolean {
    if (together && known.length === 0) known = team.map(independenceTask, input, 2);
    return (known[half] ??= independenceTask.run(team, input, half));
  }
  return input.halves.flatMap((own, half) => own.map(() => () => test(half)));
}
