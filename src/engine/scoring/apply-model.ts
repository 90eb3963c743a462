// The jobs that apply a saved model to a file.
import { familyFor } from '../../core/family/response';
import { counted, list } from '../../core/format';
import { sharedFloats, sharedIntegers } from '../../core/math/shared';
import { evaluate } from '../../core/metrics/metrics';
import { predictRow } from '../../core/prediction/row';
import { Refusal, type Finding } from '../../core/results/finding';
import { classFinder } from '../../core/selection/classes';
import { recordKind } from '../../core/table/layout';
import { cellText, headerPlace, type CategoryColumn, type Table } from '../../core/table/table';
import type { Team } from '../../core/team';
import type { Jobs } from '../jobs';
import { lastAtMost, locate } from '../reading/locate';
import { visitPiece } from '../reading/pieced-file';
import type { Reading } from '../reading/read-table';
import {
  inputColumns,
  outcomeColumns,
  probabilitiesOf,
  readFor,
  rowsWhere,
  scoreRows,
  type Scoring,
} from './model-inputs';

const MOST_LINES = 200;

/** The lines of the records that should have been rows, but are ragged or have an unclosed quote. */
function brokenLines(team: Team, { file, layout, starts, table }: Reading): number[] {
  const lines: number[] = [];
  if (!table.findings.some(({ code }) => code === 'ragged-row')) return lines;
  starts.forEach((start, piece) => {
    team.checkpoint();
    visitPiece(file, layout.separator, piece, start, (cells, line, quotes) => {
      const kind = recordKind(cells, quotes, layout);
      if (kind === 'ragged' || kind === 'unclosed') lines.push(line);
    });
  });
  return lines;
}

export function predict(team: Team, input: Scoring): Jobs['predict']['output'] {
  const { classes } = input.model.target;
  const reading = readFor(team, input, false);
  const { scores, findings } = scoreRows(team, reading, input.model);
  const { predicted, probabilities } = probabilitiesOf(team, input.model, scores);
  const broken = brokenLines(team, reading);
  const unscored = { probability: null, label: null };
  const rows: Jobs['predict']['output']['rows'] = [];
  let passed = 0;
  predicted.forEach((label, row) => {
    for (; broken[passed] < reading.table.lines[row]; passed++) rows.push(unscored);
    const at = row * classes.length;
    if (label < 0) rows.push(unscored);
    else if (classes.length === 2) rows.push({ probability: probabilities[at + 1], label: classes[label] });
    else {
      const all = Array.from(probabilities.subarray(at, at + classes.length));
      rows.push({ probability: all[label], label: classes[label], probabilities: all });
    }
  });
  for (; passed < broken.length; passed++) rows.push(unscored);
  return { rows, findings };
}

/** `kept` holds the file's reading from one call to the next, so that a hover parses nothing. */
export function predictLines(
  team: Team,
  input: Jobs['predictLines']['input'],
  kept: { reading?: Reading } = {},
): Jobs['predictLines']['output'] {
  const { model, from, to } = input;
  const reading = (kept.reading = readFor(team, input, false, kept.reading));
  const { lines } = reading.table;
  const columns = inputColumns(reading);
  // Scoring no rows gives the refusal that names the missing columns.
  if (columns.includes(undefined)) scoreRows(team, reading, model, new Int32Array(0));
  let first = lastAtMost(lines, from);
  const reaches = (line: number) => line === from || locate(reading, [{ line, field: null }])[0].endLine >= from;
  if (first < 0 || !reaches(lines[first])) first++;
  const end = Math.min(lastAtMost(lines, to) + 1, first + MOST_LINES);
  return Array.from(lines.subarray(first, end), (line, i) => {
    const values = columns.map((column) => cellText(column, first + i));
    return { line, prediction: predictRow(model, values) };
  });
}

function unlabelled(table: Table, target: CategoryColumn, classes: number[]): Finding[] {
  const unknown = [...classes.keys()].filter((level) => classes[level] < 0);
  const unknownRows = unknown.reduce((total, level) => total + target.counts[level], 0);
  const finding = (code: Finding['code'], rows: number, cause: string): Finding[] => {
    const message = `${counted(rows, 'row was', 'rows were')} not judged, as ${target.name} ${cause}.`;
    const places = [headerPlace(table, target)];
    return rows === 0 ? [] : [{ code, severity: 'warning', message, columns: [target.name], places, fixes: [] }];
  };
  const names = list(unknown.map((level) => target.levels[level]));
  return [
    ...finding('unseen-level', unknownRows, `is ${names}, which the model does not predict`),
    ...finding('blank-target', target.missing, 'is blank'),
  ];
}

/** A model that was trained on frequency weights is judged with them, if the file has their column. */
export function test(team: Team, input: Scoring): Jobs['test']['output'] {
  const { model, source } = input;
  const { classes } = model.target;
  const reading = readFor(team, input, true);
  const { table } = reading;
  const { target, weights: counts } = outcomeColumns(reading, model);
  const classOf = target.levels.map(classFinder(model));
  const weightOf = (row: number) => (counts ? counts[row] : 1);
  const all = scoreRows(team, reading, model);
  const findings = [...unlabelled(table, target, classOf), ...all.findings];
  const rows = rowsWhere(
    table,
    (row) => classOf[target.codes[row]] >= 0 && weightOf(row) > 0 && !Number.isNaN(all.scores[row]),
  );
  if (rows.length === 0) {
    throw new Refusal([`No row of ${source.name} can be judged.`, ...findings.map(({ message }) => message)].join(' '));
  }
  const labels = sharedIntegers(rows.length);
  const weights = counts ? sharedFloats(rows.length) : null;
  const scores = sharedFloats(rows.length * (classes.length - 1));
  rows.forEach((row, position) => {
    labels[position] = classOf[target.codes[row]];
    if (weights) weights[position] = weightOf(row);
    for (let k = 0; k < classes.length - 1; k++) scores[k * rows.length + position] = all.scores[k * table.rows + row];
  });
  const evaluation = evaluate(
    team,
    { rows, weights, labels, family: familyFor(model.target).name, classes: classes.length, scores },
    classes,
    model.options.threshold,
  );
  return { name: source.name, rows: table.rows, rowsScored: rows.length, evaluation, findings };
}
