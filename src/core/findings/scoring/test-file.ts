// What puts a test file's scores in doubt: rows that could not be judged, and rows that are not new to the model.
import { counted, list, percent } from '../../format';
import { sum } from '../../math/vector';
import type { Finding } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Evaluation } from '../../results/report';
import type { Counts } from '../../selection/selection';
import { trialsAt } from '../../selection/trials';
import { headerPlace, type CategoryColumn, type Column, type NumberColumn, type Table } from '../../table/table';

/** Two sums of the same rows' losses differ by no more than this share. */
const ROUNDING = 1e-9;

const ON_THE_FILE = { severity: 'warning', columns: [], places: [], fixes: [] } satisfies Partial<Finding>;

function notJudged(code: Finding['code'], table: Table, column: Column, rows: number, cause: string): Finding[] {
  if (rows === 0) return [];
  const message = `${counted(rows, 'row was', 'rows were')} not judged, as ${column.name} ${cause}.`;
  return [{ ...ON_THE_FILE, code, message, columns: [column.name], places: [headerPlace(table, column)] }];
}

/** `classOf` has the model's class for each of the target's levels, or -1. */
export function unlabelledRows(table: Table, target: CategoryColumn, classOf: number[]): Finding[] {
  const unknown = [...classOf.keys()].filter((level) => classOf[level] < 0);
  const unknownRows = sum(unknown.map((level) => target.counts[level]));
  const names = list(unknown.map((level) => target.levels[level]));
  return [
    ...notJudged('unseen-level', table, target, unknownRows, `is ${names}, which the model does not predict`),
    ...notJudged('blank-target', table, target, target.missing, 'is blank'),
  ];
}

export function withoutTrials(table: Table, counts: Counts): Finding[] {
  const { events, other } = counts;
  let empty = 0;
  events.values.forEach((value, row) => (empty += +(!Number.isNaN(value) && !(trialsAt(counts, row) > 0))));
  return [
    ...notJudged('blank-target', table, events, events.missing, 'is blank'),
    ...notJudged('weights', table, other, empty, 'is blank or gives no trial'),
  ];
}

/** For a file that does not tell two groups apart. */
export function ungroupedRows({ collection }: Model): Finding[] {
  if (!collection?.groups) return [];
  const message =
    `The training rows were grouped by ${collection.groups.column}, which this file lacks or has only one of. ` +
    'So the AUC has no interval, and the calibration takes the rows to be independent.';
  return [{ ...ON_THE_FILE, code: 'ungrouped', severity: 'info', message }];
}

/** `share` is that of the file's events. */
export function sampledAsTraining({ collection }: Model, share: number): Finding[] {
  const message =
    `Events are ${percent(share)} of this file, which is more like the training rows than the population's ` +
    `${percent(collection!.prevalence!)}. So its classes were weighed as in training, and the scores are the population's.`;
  return [{ ...ON_THE_FILE, code: 'weights', severity: 'info', message }];
}

export function unweightedRows({ options }: Model, table: Table, weights: NumberColumn | null): Finding[] {
  if (options.weights === undefined) return [];
  if (!weights) {
    const message = `The model was trained with the weights in ${options.weights}, which this file lacks. So each row counts once.`;
    return [{ ...ON_THE_FILE, code: 'weights', message }];
  }
  const zeros = weights.values.reduce((total, weight) => total + (weight === 0 ? 1 : 0), 0);
  const weightless = notJudged('weights', table, weights, zeros, 'gives a weight of 0');
  return [
    ...notJudged('weights', table, weights, weights.missing, 'has no weight'),
    ...weightless.map((finding): Finding => ({ ...finding, severity: 'info' })),
  ];
}

/** The training rows are known by their bytes or, once sorted or saved again, by giving the very loss of the fit. */
export function trainingRows(model: Model, file: { name: string; hash: string }, evaluation: Evaluation): Finding[] {
  const { data, fit, terms } = model;
  const loss = evaluation.scores.logLoss * sum(evaluation.confusion.flat());
  // A model that ignores its columns has one loss on all files with the same counts of classes.
  const usesColumns = terms.some(({ feature, estimate }) => feature !== null && estimate !== 0);
  const sameLoss = usesColumns && Math.abs(loss + fit.logLikelihood) < ROUNDING * loss;
  if (file.hash !== data.hash && !sameLoss) return [];
  const message = `${file.name} holds the rows that the model was trained on, so these scores flatter it. Judge it on other rows, or go by its held-out scores.`;
  return [{ ...ON_THE_FILE, code: 'training-file', message }];
}
