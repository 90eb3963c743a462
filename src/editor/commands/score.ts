// The commands that apply a model to the rows of a file.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { count, counted } from '../../core/format';
import { parseOptions } from '../../core/options/parse';
import { Refusal, type Finding } from '../../core/results/finding';
import type { Jobs } from '../../engine/jobs';
import { Session, type JobOptions } from '../../engine/session';
import { TableFile } from '../experiment/table-file';
import {
  activeFile,
  DIST_FOLDER,
  documentOf,
  isModelFile,
  isTable,
  nameOf,
  sameUri,
  sheetAt,
  showFile,
  showUnlessLarge,
  statOf,
} from '../files';
import type { Lab } from '../lab';
import { answer, inform, offer, warn, withProgress } from '../messages';
import { ModelFile } from '../model-file';
import { fingerprintOf } from '../panel/panel';
import { inert } from '../plain-text';
import { chance, pushSentences, verdict } from '../prediction-text';
import { chooseSheet } from '../sheets';
import { chooseModel, chooseTable, pickTable, type ChosenModel } from './choose';
import { stemOf, writeTo, type AskDestination } from './destination';
import { withFixes } from './retry';

type Scoring = Pick<Jobs['predict']['input'], 'source' | 'file' | 'model'>;

/** Scoring has workers of its own, so that it neither waits for a fit nor holds one up. */
async function score<T>(
  lab: Lab,
  { model }: ChosenModel,
  uri: vscode.Uri,
  work: (session: Session, input: Scoring, control: JobOptions) => Promise<T>,
): Promise<T> {
  const experiment = lab.experimentOf(uri);
  const file = new TableFile(uri);
  file.recallEncoding(experiment?.file.chosenEncoding);
  return withFixes(file, experiment?.options ?? parseOptions({}), (options) =>
    withProgress(`Scoring ${nameOf(uri)}`, async (control) => {
      const session = new Session(DIST_FOLDER);
      try {
        return await work(session, { ...(await file.forScoring(options)), model }, control);
      } finally {
        await session.dispose();
      }
    }),
  ).finally(() => file.dispose());
}

const hasWarnings = (findings: Finding[]) => findings.some((finding) => finding.severity !== 'info');
const withFindings = (summary: string, findings: Finding[]) =>
  [summary, ...findings.map(({ message }) => message)].join(' ');

type Wishes = Pick<Jobs['scoreFile']['input'], 'only' | 'fill' | 'keep'>;

/** The file that an earlier scoring wrote, and when. */
interface Written {
  uri: vscode.Uri;
  mtime: number | undefined;
}

async function pickColumns(columns: string[], kept = columns): Promise<string[]> {
  const picked = new Set(kept);
  const items = columns.map((name) => ({ name, label: inert(name), picked: picked.has(name) }));
  const options = { title: 'Columns to keep beside the predictions', canPickMany: true } as const;
  return (await answer(vscode.window.showQuickPick(items, options))).map(({ name }) => name);
}

/** Scoring again replaces the earlier file unasked, but only while that is as it was written. */
async function scoreInto(
  lab: Lab,
  askDestination: AskDestination,
  chosen: ChosenModel,
  from: vscode.Uri,
  wishes: Wishes = {},
  earlier?: Written,
) {
  const ending = (!sheetAt(from) && posix.extname(from.path)) || '.csv';
  const name = `${stemOf(from)}-${wishes.only ? 'blank-' : ''}scored${ending}`;
  const untouched =
    earlier && !documentOf(earlier.uri)?.isDirty && (await statOf(earlier.uri))?.mtime === earlier.mtime;
  const uri = untouched ? earlier.uri : await askDestination(chosen, { title: 'Save Predictions', from, name });
  const { rows, scored, fillable, columns, findings } = await score(lab, chosen, from, (session, input, control) =>
    writeTo(uri, (out) => session.run('scoreFile', { ...input, ...wishes, out }, control)),
  );
  await showUnlessLarge(uri);
  const written = { uri, mtime: (await statOf(uri))?.mtime };
  const again = (more: Wishes): Promise<void> =>
    scoreInto(lab, askDestination, chosen, from, { ...wishes, ...more }, written);
  const summary = `Scored ${count(scored)} of ${counted(rows, 'row')} into ${nameOf(uri)}, with ${chosen.name}.`;
  offer(hasWarnings(findings) ? 'warning' : 'info', withFindings(summary, findings), [
    ...(fillable ? [{ title: 'Score the Rest with Typical Values', run: () => again({ fill: true }) }] : []),
    { title: 'Choose Columns', run: async () => again({ keep: await pickColumns(columns, wishes.keep) }) },
  ]);
}

/** The menus give a table or a model file as `clicked`, and a panel gives its own file as `source`. */
export async function predictFile(lab: Lab, askDestination: AskDestination, clicked?: vscode.Uri, source?: vscode.Uri) {
  const [model, table] = clicked && isModelFile(clicked) ? [clicked, undefined] : [source, clicked];
  const active = model ? undefined : activeFile();
  const chosen = await chooseModel(lab, model);
  // The file that the model was trained on is seldom the one to score, so it is used only if it was right-clicked.
  const inFront = active && isTable(active) && !sameUri(active, chosen.uri) ? active : undefined;
  const given = table ?? inFront;
  const from = await (given ? chooseSheet(given) : pickTable('Predict the rows of which file?', chosen.uri));
  await scoreInto(lab, askDestination, chosen, from);
}

export async function scoreBlankRows(lab: Lab, askDestination: AskDestination, given?: vscode.Uri): Promise<void> {
  const from = await chooseTable(lab, 'Predict the blank targets of which file?', given);
  const chosen = await chooseModel(lab, lab.panelOf(from) && from);
  await scoreInto(lab, askDestination, chosen, from, { only: 'blank-target' });
}

export async function testFile(lab: Lab, given?: vscode.Uri): Promise<void> {
  const chosen = await chooseModel(lab, given);
  const uri = await pickTable('Judge the model on which file?', chosen.uri);
  const { findings, ...result } = await score(lab, chosen, uri, (session, input, control) =>
    session.run('test', input, control),
  );
  const subject = lab.panelOf(chosen.uri)?.subject ?? (chosen.report ? undefined : new ModelFile(chosen.uri));
  const panel = subject && lab.show(subject, vscode.ViewColumn.Active);
  if (subject instanceof ModelFile) await subject.loading;
  if (!panel?.subject.model || fingerprintOf(panel.subject.model) !== fingerprintOf(chosen.model)) {
    throw new Refusal(
      `The model that was judged on ${nameOf(uri)} is not the one on view. Save or train it, and judge again.`,
    );
  }
  panel.showTest(chosen.model, result);
  const summary = `Scored ${count(result.rowsScored)} of ${counted(result.rows, 'row')} with ${chosen.name}.`;
  (hasWarnings(findings) ? warn : inform)(withFindings(summary, findings));
}

export async function predictSelection(lab: Lab): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) throw new Refusal('Select rows in a CSV first. Over 50 MB, use Predict Rows of a CSV instead.');
  const { document, selections } = editor;
  const chosen = await chooseModel(lab);
  const rows = await score(lab, chosen, document.uri, async (session, input, control) => {
    const found = new Map<number, Jobs['predictLines']['output'][number]>();
    for (const { start, end } of selections) {
      // Selecting whole lines leaves the cursor at the start of the next.
      const to = end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
      const touched = await session.run('predictLines', { ...input, from: start.line, to }, control);
      for (const row of touched) found.set(row.line, row);
    }
    return [...found.values()].sort((a, b) => a.line - b.line);
  });
  if (!rows.length) throw new Refusal('The selection holds no rows of data.');
  const items = rows.map(({ line, prediction }) => ({
    line,
    label: inert(`Line ${line + 1}: ${verdict(chosen.model, prediction)}`),
    description: inert(chance(chosen.model, prediction)),
    detail: inert(pushSentences(chosen.model, prediction).join(' ')),
  }));
  const title = `Predictions for lines ${rows[0].line + 1} to ${rows[rows.length - 1].line + 1}, by ${chosen.name}`;
  const { line } = await answer(vscode.window.showQuickPick(items, { title, placeHolder: 'Choose a row to go to it' }));
  await showFile(document.uri, new vscode.Range(line, 0, line, 0));
}
