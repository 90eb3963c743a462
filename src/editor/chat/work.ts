// The jobs behind the chat's tools. They run apart from every experiment, so they change no panel, mark or stored run.
import type * as vscode from 'vscode';
import { fileOptionsOf } from '../../core/options/in-effect';
import { parseOptions } from '../../core/options/parse';
import { Refusal } from '../../core/results/finding';
import type { Result } from '../../core/results/report';
import type { Jobs } from '../../engine/jobs';
import { Session } from '../../engine/session';
import { likeliestSheet, listSheets } from '../../engine/workbook/workbook';
import { TableFile } from '../experiment/table-file';
import { DIST_FOLDER, fileBehind, isModelFile, nameOf, sameUri, sheetAt, sheetUri } from '../files';
import type { Lab } from '../lab';
import { readModel } from '../model-file';
import { sheetBytes, workbookAt } from '../sheets';
import type { TableInput } from './input';
import { findingsResult, type Known } from './results';
import { workspaceFile } from './workspace-files';

/** A workbook gives one of its sheets. Any other table is itself. */
async function tableIn({ file, sheet, target }: TableInput, signal: AbortSignal): Promise<vscode.Uri> {
  const uri = await workspaceFile(file);
  if (isModelFile(uri)) throw new Refusal(`${nameOf(uri)} is a model file, and a table is needed.`);
  const workbook = await workbookAt(uri);
  if (!workbook && sheet !== undefined) throw new Refusal(`${nameOf(uri)} is not a workbook, so it has no sheets.`);
  if (!workbook) return uri;
  const name = sheet ?? likeliestSheet(await listSheets(DIST_FOLDER, workbook, signal), target ? [target] : []);
  const chosen = sheetUri(uri, name);
  // A sheet's name becomes part of a path, in which one with brackets could name another file.
  if (sheetAt(chosen)?.sheet !== name) throw new Refusal(`"${name}" cannot be the name of a sheet.`);
  await sheetBytes(chosen, signal);
  return chosen;
}

export class ChatWork {
  /** A language model may call many tools at once. They take turns on these threads, which end after the last. */
  private session: Session | undefined;
  private calls = 0;

  constructor(private readonly lab: Lab) {}

  check(input: TableInput, signal: AbortSignal) {
    return this.onTable(input, signal, async (session, job) => {
      const { table, targets } = await session.run('preview', job, { signal });
      const { findings } = await session.run('check', job, { signal });
      return {
        table: job.source.name,
        findings: findingsResult(findings),
        likelyTargets: targets.slice(0, 3),
        columns: table.columns.map(({ name, kind }) => ({ name, kind })),
      };
    });
  }

  train(input: TableInput, signal: AbortSignal): Promise<Result> {
    return this.onTable(input, signal, (session, job) =>
      session.run('train', { ...job, locate: false, curves: false }, { signal }),
    );
  }

  /** A model file's model, a new one of a table with a target, or else the one in the table's panel. */
  async modelOf(input: TableInput, signal: AbortSignal): Promise<Known> {
    if (input.target !== undefined) return this.train(input, signal);
    if (input.options) throw new Refusal('Options are for training, which needs a target too.');
    const uri = await workspaceFile(input.file);
    if (isModelFile(uri)) return { model: await readModel(uri) };
    const [experiment, another] = [...this.lab.experiments].filter(
      ({ uri: own, result }) =>
        result && sameUri(fileBehind(own), uri) && [undefined, sheetAt(own)?.sheet].includes(input.sheet),
    );
    if (another) throw new Refusal(`Several sheets of ${nameOf(uri)} have a model. Name the sheet.`);
    await experiment?.file.look();
    if (experiment?.view.current) return experiment.result!;
    throw new Refusal(
      `${nameOf(uri)} has no up-to-date model in a panel. Give a target to train one, or a model file.`,
    );
  }

  /** The table is read as its panel reads it, unless the options say how. */
  private async onTable<Output>(
    input: TableInput,
    signal: AbortSignal,
    work: (session: Session, job: Jobs['check']['input']) => Promise<Output>,
  ): Promise<Output> {
    const uri = await tableIn(input, signal);
    const experiment = this.lab.experimentOf(uri);
    const { target = input.options?.target } = input;
    const options = parseOptions({ ...fileOptionsOf(experiment?.options ?? {}), ...input.options, target });
    const file = new TableFile(uri);
    file.recallEncoding(input.options?.encoding === undefined ? experiment?.file.chosenEncoding : options.encoding);
    const job = await file.snapshot(options).finally(() => file.dispose());
    const session = (this.session ??= new Session(DIST_FOLDER));
    this.calls++;
    try {
      return await work(session, { source: job.source, options: job.options });
    } finally {
      if (--this.calls === 0) await session.dispose();
    }
  }
}
