// A model's scores on a separate table that has its target.
import { familyFor } from '../family/response';
import { trainingRows, unlabelledRows, unweightedRows } from '../findings/scoring/test-file';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { evaluate } from '../metrics/metrics';
import { Refusal, type Finding } from '../results/finding';
import type { Model } from '../results/model';
import type { TestResult } from '../results/on-request';
import type { Input } from '../results/recipe';
import { classFinder } from '../selection/classes';
import { matchNames } from '../selection/names';
import { checkWeights } from '../selection/rows';
import type { CategoryColumn, Column, Table } from '../table/table';
import type { Team } from '../team';
import { predictTable } from './table';

/** How to read what the model was trained against: its target, and its frequency weights if it had any. */
export function outcomeInputs({ target: { column, classes, missingCodes }, options: { weights } }: Model): Input[] {
  // The first class may stand for "all others", and the rest are labels of the file's own.
  const numeric = classes.slice(1).every((label) => String(Number(label)) === label);
  const target: Input = {
    kind: 'category',
    name: column,
    levels: classes,
    numeric,
    fill: null,
    typical: classes[0],
    unseen: 'unscored',
    missingCodes,
  };
  if (weights === undefined) return [target];
  return [target, { kind: 'number', name: weights, fill: null, typical: 1, minimum: 0, maximum: 1 }];
}

/** Of a table that was read with the `outcomeInputs`. `name` is its file's. */
export function outcomeColumns(model: Model, table: Table, name: string): { target: CategoryColumn; weights?: Column } {
  const { inputs } = model.recipe;
  const wanted = [...inputs, ...outcomeInputs(model)].map((input) => input.name);
  const positions = matchNames(
    wanted,
    table.columns.map((column) => column.name),
  );
  const [target, weights] = positions.slice(inputs.length).map((position) => table.columns[position]);
  if (target?.kind === 'category') return { target, weights };
  throw new Refusal(`${name} has no column "${model.target.column}", which is the model's target.`);
}

/** The rows for which `keep` holds. */
export function rowsWhere(table: Table, keep: (row: number) => boolean): Int32Array {
  const rows = sharedIntegers(table.rows);
  let kept = 0;
  for (let row = 0; row < table.rows; row++) if (keep(row)) rows[kept++] = row;
  return rows.subarray(0, kept);
}

/** A model that was trained on frequency weights is judged with them, if the table has their column. */
export function judge(
  team: Team,
  model: Model,
  table: Table,
  file: { name: string; hash: string },
): TestResult & { findings: Finding[] } {
  const outcomes = outcomeColumns(model, table, file.name);
  const { target } = outcomes;
  const counts = outcomes.weights ? checkWeights(table, outcomes.weights) : null;
  const classOf = target.levels.map(classFinder(model));
  const weightOf = (row: number) => (counts ? counts.values[row] : 1);
  const all = predictTable(team, model, table);
  const findings = [
    ...unlabelledRows(table, target, classOf),
    ...unweightedRows(model, table, counts),
    ...all.findings,
  ];
  const rows = rowsWhere(
    table,
    (row) => classOf[target.codes[row]] >= 0 && weightOf(row) > 0 && !Number.isNaN(all.scores[row]),
  );
  if (rows.length === 0) {
    throw new Refusal([`No row of ${file.name} can be judged.`, ...findings.map(({ message }) => message)].join(' '));
  }

  const { name: family, classes, outputs } = familyFor(model.target);
  const labels = sharedIntegers(rows.length);
  const weights = counts && sharedFloats(rows.length);
  const scores = sharedFloats(rows.length * outputs);
  rows.forEach((row, position) => {
    labels[position] = classOf[target.codes[row]];
    if (weights) weights[position] = weightOf(row);
    for (let k = 0; k < outputs; k++) scores[k * rows.length + position] = all.scores[k * table.rows + row];
  });
  const predictions = { rows, weights, labels, family, classes, scores };
  const evaluation = evaluate(team, predictions, model.target.classes, model.options.threshold);
  findings.unshift(...trainingRows(model, file, evaluation));
  return { name: file.name, rows: table.rows, rowsScored: rows.length, evaluation, findings };
}
