// How a model does on later rows: fitted on the earliest three quarters, and judged on the rest.
import { quantiles } from '../design/quantiles';
import { classTotals, responseOf } from '../family/response';
import { fitRows, type Fit } from '../fit/fit';
import { isPenalised } from '../fit/plan';
import type { Sample } from '../kernels/matrix';
import { cellsAt } from '../math/shared';

import { joinPredictions, type Predictions } from '../metrics/predictions';
import { Refusal } from '../results/finding';
import type { Forward, Scores } from '../results/model';
import type { Evaluation } from '../results/report';
import { casesByClass } from '../selection/cases';
import type { Selection } from '../selection/selection';
import { describeTime, type Time } from '../selection/time';

import type { Team } from '../team';
import type { Validation } from './cross-validation';
import { splitSample, type Fold } from './folds';
import { evaluateHeldOut } from './held-out-scores';
import { gainOver, lossesByRow } from './row-losses';
import { heldOutDesign, scoreHeldOut } from './unseen-levels';

const FITTED_SHARE = 0.75;
/** Drift is a gap of this many standard errors, which is also large enough to matter. */
const BEYOND_CHANCE = 3;
const LEAST_AUC_DROP = 0.02;
const LEAST_LOSS_RISE = 0.02;

const [EARLIER, LATER, UNDATED] = [0, 1, 2];

/** Equal times stay together, on whichever side leaves nearer to three quarters. Null if they are all equal. */
export function splitInTime(team: Team, selection: Selection, time: Time): (Fold & { from: number }) | null {
  const { sample, source } = selection;
  const fileRows = source ? cellsAt(source.rows, sample.rows) : sample.rows;
  const times = cellsAt(time.values, fileRows);
  const [{ lower: cut }] = quantiles(team, time.values, { rows: fileRows, weights: null, total: fileRows.length }, [
    FITTED_SHARE,
  ]);
  let [before, at, after] = [0, 0, 0];
  for (const value of times)
    [before, at, after] = [before + +(value < cut), at + +(value === cut), after + +(value > cut)];
  const wanted = FITTED_SHARE * (before + at + after);
  if (before + after === 0) return null;
  const fitsCut = before === 0 || (after > 0 && before + at - wanted <= wanted - before);

  const sides = new Int8Array(times.length);
  let from = Infinity;
  times.forEach((value, i) => {
    sides[i] = Number.isNaN(value) ? UNDATED : value < cut || (value === cut && fitsCut) ? EARLIER : LATER;
    if (sides[i] === LATER) from = Math.min(from, value);
  });
  return {
    training: splitSample(sample, sides, EARLIER).heldOut,
    heldOut: splitSample(sample, sides, LATER).heldOut,
    from,
  };
}

/** The AUC's variance is at most A (1 − A) over the size of the smallest class, or the number of groups. */
function ranksWorse(selection: Selection, later: Sample, forward: Scores, random: Scores): boolean {
  if (forward.auc === null || random.auc === null) return false;
  const sizes = casesByClass({ ...selection, sample: later }).filter((cases) => cases > 0);
  const error = Math.sqrt((random.auc * (1 - random.auc)) / Math.min(...sizes, selection.groups?.count ?? Infinity));
  return random.auc - forward.auc > Math.max(LEAST_AUC_DROP, BEYOND_CHANCE * error);
}

/** Whether the later rows' loss is higher than the random folds made it, as when the event has become commoner. */
function losesMore(selection: Selection, forward: Predictions, random: Predictions, usualLoss: number): boolean {
  const [later, usual] = [forward, random].map((predictions) => lossesByRow(predictions, selection.table.rows));
  const weights = later.weights.map((weight, row) => (usual.weights[row] > 0 ? weight : 0));
  const { gain, error } = gainOver({ ...usual, weights }, (row) => later.losses[row], { selection });
  return gain > Math.max(LEAST_LOSS_RISE * usualLoss, BEYOND_CHANCE * error);
}

function predictLater(team: Team, whole: Fit, { training, heldOut }: Fold): Predictions {
  const { regressors, coefficients } = fitRows(team, whole.plan, { fold: training, nearby: whole });
  const scores = scoreHeldOut(team, heldOutDesign(team, regressors.design, training), heldOut.rows, coefficients);
  return joinPredictions(whole.plan.selection.target, [{ sample: heldOut, scores }]);
}

/** `random` is the validation on random folds. Refused where either side lacks a class. */
export function validateForward(
  team: Team,
  whole: Fit,
  time: Time,
  random: Validation,
  randomScores: Scores,
): { forward: Forward; evaluation: Evaluation; predictions: Predictions } {
  const { plan } = whole;
  const { selection } = plan;
  const { name } = time.column;
  const split = splitInTime(team, selection, time);
  if (!split) throw new Refusal(`${name} is the same in every row.`);
  const { training, heldOut } = split;
  const from = describeTime(time, split.from);
  const [earlier, later] = [training, heldOut].map((rows) => [...classTotals(responseOf(selection.target, rows))]);
  const unlearned = selection.target.classes.find((_, label) => earlier[label] === 0);
  if (unlearned !== undefined)
    throw new Refusal(`No row before ${from} has ${selection.target.column.name} = ${unlearned}.`);
  if (later.filter((weight) => weight > 0).length < 2)
    throw new Refusal(`The rows from ${from} on all have one class.`);

  const predictions = random.later ?? predictLater(team, whole, split);
  const evaluation = evaluateHeldOut(team, predictions, plan);
  const judged = evaluation.scores;
  const fileRows = (rows: Int32Array) =>
    selection.source ? new Set(cellsAt(selection.source.rows, rows)).size : rows.length;
  const forward = {
    ...judged,
    folds: 1,
    optimistic: isPenalised(plan) && typeof plan.options.lambda !== 'number',
    column: name,
    from,
    rowsFitted: fileRows(training.rows),
    rowsJudged: fileRows(heldOut.rows),
    drift:
      ranksWorse(selection, heldOut, judged, randomScores) ||
      losesMore(selection, predictions, random.predictions, randomScores.logLoss),
  };
  return { forward, evaluation, predictions };
}
