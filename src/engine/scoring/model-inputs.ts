// A file read for a model, and its rows' predictions: what the scoring jobs share.
import { softmax } from '../../core/math/logistic';
import { sharedFloats, sharedIntegers } from '../../core/math/shared';
import { predictedClass } from '../../core/prediction/row';
import { predictTable } from '../../core/prediction/table';
import { Refusal, type Finding } from '../../core/results/finding';
import type { Model } from '../../core/results/model';
import type { Input } from '../../core/results/recipe';
import type { CategoryColumn, Column, Table } from '../../core/table/table';
import type { Team } from '../../core/team';
import type { Jobs } from '../jobs';
import { readTable, type Reading } from '../reading/read-table';

export type Scoring = Jobs['predict']['input'];

/** What the model was trained against: its target, and its frequency weights if it had any. */
function outcomes({ target: { column, classes }, options: { weights } }: Model): Input[] {
  // The last class is a label of the file's own, where the first may stand for "all others".
  const numeric = classes.slice(1).every((label) => String(Number(label)) === label);
  const target: Input = {
    kind: 'category',
    name: column,
    levels: classes,
    numeric,
    fill: null,
    typical: classes[0],
    unseen: 'unscored',
  };
  if (weights === undefined) return [target];
  return [target, { kind: 'number', name: weights, fill: null, typical: 1, minimum: 0, maximum: 1 }];
}

export function readFor(
  team: Team,
  { source, file, model }: Scoring,
  withOutcomes: boolean,
  previous?: Reading,
): Reading {
  const inputs = [...model.recipe.inputs, ...(withOutcomes ? outcomes(model) : [])];
  const options = { ...file, categorical: [], numeric: [], mergeSpellings: false };
  return readTable(team, source, options, { inputs, previous });
}

/** With the columns that were not read, so that a refusal can say which the file has. */
function wholeTable({ table, layout }: Reading): Table {
  const read = new Map(table.columns.map((column) => [column.field, column]));
  const columns = layout.headings.map(
    (heading): Column => read.get(heading.field) ?? { ...heading, kind: 'text', missing: 0, dates: false },
  );
  return { ...table, columns };
}

/** The column of each input that was read, if the file has it. */
export function inputColumns({ table, inputFields }: Reading): (Column | undefined)[] {
  const read = new Map(table.columns.map((column) => [column.field, column]));
  return inputFields.map((field) => read.get(field));
}

/** Of a file that was read with its outcomes. */
export function outcomeColumns(
  reading: Reading,
  model: Model,
): { target: CategoryColumn; weights: Float64Array | null } {
  const [target, weights] = inputColumns(reading).slice(model.recipe.inputs.length);
  if (target?.kind === 'category') return { target, weights: weights?.kind === 'number' ? weights.values : null };
  throw new Refusal(`${reading.file.source.name} has no column "${model.target.column}", which is the model's target.`);
}

/** The rows for which `keep` holds. */
export function rowsWhere(table: Table, keep: (row: number) => boolean): Int32Array {
  const rows = sharedIntegers(table.rows);
  let kept = 0;
  for (let row = 0; row < table.rows; row++) if (keep(row)) rows[kept++] = row;
  return rows.subarray(0, kept);
}

export function scoreRows(team: Team, reading: Reading, model: Model, rows?: Int32Array) {
  const { scores, findings, why } = predictTable(team, model, wholeTable(reading), rows);
  // A row that reading left out of the table still comes back, without a probability.
  const own = reading.table.findings.map((finding): Finding => ({ ...finding, fixes: [] }));
  return { scores, why, findings: [...findings, ...own] };
}

export interface Probabilities {
  /** For each row, the position of its predicted class, or -1 if it has none. */
  predicted: Int32Array;
  /** As [position × classes + class]. */
  probabilities: Float64Array;
}

export function probabilitiesOf(team: Team, model: Model, scores: Float64Array): Probabilities {
  const classes = model.target.classes.length;
  const rows = scores.length / (classes - 1);
  const predicted = sharedIntegers(rows).fill(-1);
  const probabilities = sharedFloats(rows * classes);
  const own = new Float64Array(classes);
  for (let row = 0; row < rows; row++) {
    if (row % 2 ** 16 === 0) team.checkpoint();
    if (Number.isNaN(scores[row])) continue;
    softmax(scores, row, rows, own);
    for (let k = 0; k < classes; k++) probabilities[row * classes + k] = own[k];
    predicted[row] = predictedClass(model, own);
  }
  return { predicted, probabilities };
}
