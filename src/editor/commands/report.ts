// Export Report. The code that writes a report is loaded only now.
import { writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { formatOfName, REPORT_FORMATS, type ReportFormat } from '../../core/report/formats';
import { Refusal } from '../../core/results/finding';
import type { Study } from '../../core/results/study';
import { nameOf, showUnlessLarge } from '../files';
import type { Lab } from '../lab';
import { answer, inform, offer, withProgress } from '../messages';
import type { ChosenModel } from './choose';
import { stemOf, writeTo, type AskDestination } from './destination';

const TITLE = 'Export Report';

export const REPORT_ITEMS = REPORT_FORMATS.map((report) => ({
  label: report.title,
  description: `.${report.extensions[0]}`,
  report,
}));

/** Undefined for a model file, and for a run that is out of date: the rows at hand are not the model's. */
async function studyOf(lab: Lab, { uri, model }: ChosenModel, columns: string[]): Promise<Study | undefined> {
  const experiment = lab.experimentOf(uri);
  if (!experiment || experiment.view.stale) return undefined;
  const { source, options } = await experiment.file.snapshot(model.options);
  const study = await withProgress('Writing the report', (control) =>
    experiment.session.run('study', { source, options, columns }, control),
  );
  if (study.hash !== model.data.hash)
    throw new Refusal(`${nameOf(uri)} has just changed. Retrain, and then export the report.`);
  return study;
}

/** `wanted` is the kind of file to offer. The extension that the user gives has the last word. */
export async function exportReport(
  lab: Lab,
  chosen: ChosenModel,
  askDestination: AskDestination,
  wanted?: ReportFormat,
): Promise<void> {
  const placeHolder = `Write ${chosen.name} as`;
  const offered =
    wanted ?? (await answer(vscode.window.showQuickPick(REPORT_ITEMS, { title: TITLE, placeHolder }))).report;
  const withEnding = (name: string) => (formatOfName(name) ? name : `${name}.${offered.extensions[0]}`);
  const name = withEnding(`${stemOf(chosen.uri)}-report`);
  const uri = await askDestination(chosen, { title: TITLE, from: chosen.uri, name, completeName: withEnding });
  const { id } = formatOfName(nameOf(uri))!;

  const { columnsToStudy, writeReport } = await import('../../core/report/write');
  const study = await studyOf(lab, chosen, columnsToStudy(chosen.model));
  const units = lab.panelOf(chosen.uri)?.units;
  const content = writeReport(id, { model: chosen.model, report: chosen.report, study, units });
  await writeTo(uri, (path) => writeFile(path, content));

  async function open() {
    await vscode.env.openExternal(uri);
  }
  const saved = `Saved ${nameOf(uri)}.`;
  if (id === 'markdown') await showUnlessLarge(uri);
  // Another program can open only a file on the user's own disk.
  else if (uri.scheme !== 'file' || vscode.env.remoteName) inform(saved);
  else offer('info', saved, [{ title: 'Open', run: open }]);
}
