// The flag --report. The code that writes a report is loaded only when it is given.
import { resolve } from 'node:path';
import type { Options } from '../core/options/options';
import { formatOfName, REPORT_FORMATS, REPORT_MARK } from '../core/report/formats';
import { Refusal } from '../core/results/finding';
import type { Result } from '../core/results/report';
import type { Source } from '../engine/source';
import { writeWhole } from '../engine/write-file';
import { checkReplaceable } from './paths';
import type { Run } from './terminal';

export const REPORT_ENDINGS = REPORT_FORMATS.map(({ extensions }) => `.${extensions[0]}`).join(', ');

/** Refuses before any work is done. `model` is where the model is to be saved. */
export function checkReportFile(path: string, data: string, model?: string): void {
  if (!formatOfName(path))
    throw new Refusal(`${path} does not say what kind of report to write. End it with one of ${REPORT_ENDINGS}.`);
  if (model !== undefined && resolve(model) === resolve(path))
    throw new Refusal(`${path} cannot be both the model and the report.`);
  checkReplaceable(path, data, 'a report by Logit Lab', (start) => start.includes(REPORT_MARK));
}

export async function saveReport(
  run: Run,
  path: string,
  source: Source,
  options: Options,
  result: Result,
): Promise<void> {
  const { columnsToStudy, writeReport } = await import('../core/report/write');
  const study = await run('study', { source, options, columns: columnsToStudy(result.model) });
  if (study.hash !== result.model.data.hash)
    throw new Refusal(`${source.name} changed while it was in use, so no report was written.`);
  await writeWhole(path, writeReport(formatOfName(path)!.id, { ...result, study }));
}
