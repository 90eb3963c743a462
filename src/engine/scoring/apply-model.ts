// The jobs that apply a saved model to a file, and answer with data.
import { familyFor } from '../../core/family/response';
import { blankRows } from '../../core/findings/scoring/output';
import { bindTable } from '../../core/prediction/cells';
import { decideAll } from '../../core/prediction/decisions';
import { judge } from '../../core/prediction/judge';
import { outcomeInputs } from '../../core/prediction/outcomes';
import { rowPredictor } from '../../core/prediction/row';
import { predictTable } from '../../core/prediction/table';
import type { Verdict } from '../../core/results/on-request';
import { keepsItsPlace, recordKind, type RecordKind } from '../../core/table/layout';
import type { Team } from '../../core/team';
import type { Jobs } from '../jobs';
import { lastAtMost, recordFinder } from '../reading/locate';
import { visitPiece } from '../reading/pieced-file';
import { readTable, type Reading } from '../reading/read-table';

type Scoring = Jobs['predict']['input'];

const MOST_LINES = 200;

/** `withOutcomes` reads the target and the weights too. */
export function readFor(
  team: Team,
  { source, file, model }: Scoring,
  withOutcomes: boolean,
  previous?: Reading,
): Reading {
  const inputs = [...model.recipe.inputs, ...(withOutcomes ? outcomeInputs(model) : [])];
  const options = { ...file, categorical: [], numeric: [], mergeSpellings: false };
  return readTable(team, source, options, { inputs, recipe: model.recipe, previous });
}

/** The records that are not rows of the table, and yet have a place among the predictions. */
function placeholders(team: Team, { file, layout, starts, table }: Reading): { line: number; kind: RecordKind }[] {
  const found: { line: number; kind: RecordKind }[] = [];
  if (file.lines.at(-1)! - layout.dataLine === table.rows) return found;
  const lastRowLine = table.lines.at(-1) ?? -1;
  starts.forEach((start, piece) => {
    team.checkpoint();
    visitPiece(file, layout.separator, piece, start, (cells, line, quotes) => {
      const kind = recordKind(cells, quotes, layout);
      if (kind !== 'row' && keepsItsPlace(kind, line, lastRowLine)) found.push({ line, kind });
    });
  });
  return found;
}

export function predict(team: Team, input: Scoring): Jobs['predict']['output'] {
  const { model } = input;
  const { classes } = model.target;
  const { event } = familyFor(model.target);
  const reading = readFor(team, input, false);
  const { scores, findings } = predictTable(team, model, reading.table, undefined, input.fill);
  const { predicted, probabilities } = decideAll(team, model, scores);
  const others = placeholders(team, reading);
  const unscored = { probability: null, label: null };
  const rows: Jobs['predict']['output']['rows'] = [];
  let passed = 0;
  predicted.forEach((label, row) => {
    for (; others[passed]?.line < reading.table.lines[row]; passed++) rows.push(unscored);
    const at = row * classes.length;
    if (label < 0) rows.push(unscored);
    else if (event !== null) rows.push({ probability: probabilities[at + event], label: classes[label] });
    else {
      const all = Array.from(probabilities.subarray(at, at + classes.length));
      rows.push({ probability: all[label], label: classes[label], probabilities: all });
    }
  });
  for (; passed < others.length; passed++) rows.push(unscored);
  const blankLines = others.filter(({ kind }) => kind === 'blank').map(({ line }) => line);
  return { rows, findings: [...findings, ...blankRows(blankLines)] };
}

/** `heldOutAt` gives what the model's own run made of the row on a line. */
export function predictLines(
  reading: Reading,
  { model, from, to }: Jobs['predictLines']['input'],
  heldOutAt: (line: number) => Verdict | null = () => null,
): Jobs['predictLines']['output'] {
  const { lines } = reading.table;
  const bindings = bindTable(model.recipe, reading.table);
  const recordOn = recordFinder(reading);
  let first = lastAtMost(lines, from);
  if (first < 0 || recordOn(lines[first]).lastLine < from) first++;
  const end = Math.min(lastAtMost(lines, to) + 1, first + MOST_LINES);
  const touched = Array.from(lines.subarray(first, end));
  const records = touched.map((line) => recordOn(line).cells);
  const predictions = rowPredictor(model).inTable(bindings, first, records);
  return touched.map((line, at) => ({ line, prediction: predictions[at], heldOut: heldOutAt(line) }));
}

export function test(team: Team, input: Scoring): Jobs['test']['output'] {
  const { table, hash } = readFor(team, input, true);
  return judge(team, input.model, table, { name: input.source.name, hash });
}
