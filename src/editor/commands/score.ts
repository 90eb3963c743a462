// The commands that apply a model to the rows of a file.
import { posix } from 'node:path';
import * as vscode from 'vscode';
import { count, counted } from '../../core/format';
import { parseOptions } from '../../core/options/parse';
import { Refusal, type Finding } from '../../core/results/finding';
import type { Jobs } from '../../engine/jobs';
import { Session } from '../../engine/session';
import { activeFile, isModelFile, isTable, nameOf, sameUri, showFile, showUnlessLarge } from '../files';
import type { Lab } from '../lab';
import { answer, inform, warn, withProgress, type Control } from '../messages';
import { ModelFile } from '../model-file';
import { inert } from '../plain-text';
import { chance, pushSentences, verdict } from '../prediction-text';
import { TableFile } from '../table-file';
import { chooseModel, chooseTable, pickTable, type ChosenModel } from './choose';
import { askDestination, stemOf, writeTo } from './destination';
import { withFixes } from './retry';

type Scoring = Pick<Jobs['predict']['input'], 'source' | 'file' | 'model'>;

/** Scoring has workers of its own, so that it neither waits for a fit nor holds one up. */
function score<T>(
  lab: Lab,
  { model }: ChosenModel,
  uri: vscode.Uri,
  work: (session: Session, input: Scoring, control: Control) => Promise<T>,
): Promise<T> {
  return withFixes(uri, lab.experimentOf(uri)?.options ?? parseOptions({}), (options) =>
    withProgress(`Scoring ${nameOf(uri)}`, async (control) => {
      const [file, session] = [new TableFile(uri), new Session(lab.distFolder)];
      try {
        return await work(session, { ...(await file.forScoring(options)), model }, control);
      } finally {
        file.dispose();
        await session.dispose();
      }
    }),
  );
}

function report(summary: string, findings: Finding[]): void {
  const text = [summary, ...findings.map((finding) => finding.message)].join(' ');
  (findings.some((finding) => finding.severity !== 'info') ? warn : inform)(text);
}

async function scoreInto(lab: Lab, chosen: ChosenModel, from: vscode.Uri, only?: 'blank-target'): Promise<void> {
  const name = `${stemOf(from)}-${only ? 'blank-' : ''}scored${posix.extname(from.path) || '.csv'}`;
  const uri = await askDestination(lab, chosen, { title: 'Save Predictions', from, name });
  const { rows, scored, findings } = await score(lab, chosen, from, (session, input, control) =>
    writeTo(uri, (out) => session.run('scoreFile', { ...input, out, only }, control)),
  );
  report(`Scored ${count(scored)} of ${counted(rows, 'row')} into ${nameOf(uri)}.`, findings);
  await showUnlessLarge(uri, lab.fileColumn);
}

export async function predictFile(lab: Lab, given: { model?: vscode.Uri; table?: vscode.Uri }): Promise<void> {
  const active = given.model ? undefined : activeFile();
  const chosen = await chooseModel(lab, given.model);
  // The file that the model was trained on is seldom the one to score, so it is used only if it was right-clicked.
  const inFront = active && isTable(active) && !sameUri(active, chosen.uri) ? active : undefined;
  await scoreInto(
    lab,
    chosen,
    given.table ?? inFront ?? (await pickTable('Predict the rows of which file?', chosen.uri)),
  );
}

/** The menus give a table or a model file. */
export const predictFileFrom = (lab: Lab, uri?: vscode.Uri) =>
  predictFile(lab, uri && isModelFile(uri) ? { model: uri } : { table: uri });

export async function scoreBlankRows(lab: Lab, given?: vscode.Uri): Promise<void> {
  const uri = await chooseTable(lab, 'Predict the blank targets of which file?', given);
  await scoreInto(lab, await chooseModel(lab, lab.panelOf(uri) && uri), uri, 'blank-target');
}

export async function testFile(lab: Lab, given?: vscode.Uri): Promise<void> {
  const chosen = await chooseModel(lab, given);
  const uri = await pickTable('Judge the model on which file?', chosen.uri);
  const { findings, ...result } = await score(lab, chosen, uri, (session, input, control) =>
    session.run('test', input, control),
  );
  const { experiment } = lab.panelOf(chosen.uri) ?? {};
  if (chosen.report && experiment?.model?.terms !== chosen.model.terms) {
    throw new Refusal(`The model changed while ${nameOf(uri)} was being scored. Judge the new one again.`);
  }
  const panel = lab.show(lab.panelOf(chosen.uri)?.subject ?? new ModelFile(chosen.uri), vscode.ViewColumn.Active);
  if (panel.subject instanceof ModelFile) await panel.subject.loading;
  panel.showTest(result);
  report(`Scored ${count(result.rowsScored)} of ${counted(result.rows, 'row')}: see Evaluation.`, findings);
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
  const title = `Predictions for lines ${rows[0].line + 1} to ${rows[rows.length - 1].line + 1}`;
  const { line } = await answer(vscode.window.showQuickPick(items, { title, placeHolder: 'Choose a row to go to it' }));
  await showFile(document.uri, { selection: new vscode.Range(line, 0, line, 0) });
}
