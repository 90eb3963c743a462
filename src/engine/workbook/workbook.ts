// Excel workbooks. One sheet becomes CSV text here, and nothing after that knows where the text came from.
import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../core/results/finding';
import { matchNames } from '../../core/selection/names';
import { HEAP_MEGABYTES, heapCaps, isOutOfMemory } from '../memory';
import { inspect, readBytes } from '../reading/decode';
import type { Source } from '../source';
import { fromFailure, type Failure } from '../threads/messages';

const ZIP_MARK = '504b0304';
export const OLD_FORMAT_MARK = 'd0cf11e0';

/** The formats that cannot be read are among them, so that they get a refusal that says what to do. */
export const WORKBOOK_ENDING = /\.(xls[xmb]?|ods)$/i;

export interface SheetSummary {
  name: string;
  /** Its first rows that have cells. Empty for a workbook's only sheet. */
  firstRows: string[][];
}

/** Without a sheet, it asks for the summaries. */
export interface WorkbookRequest {
  source: Source;
  sheet?: string;
}

export type WorkbookAnswer = { output: SheetSummary[] | Uint8Array } | { failure: Failure };

/** By its first bytes, since many a file named .xls is text. */
export const isWorkbook = (source: Source): boolean =>
  inspect(source).size > 0 && [ZIP_MARK, OLD_FORMAT_MARK].includes(readBytes(source, 0, 4).toString('hex'));

/** Excel does not open text under a workbook's name. */
export function requireTextEnding(name: string): void {
  if (WORKBOOK_ENDING.test(name)) throw new Refusal(`${name} would hold CSV text, not a workbook. Name it .csv.`);
}

/** What a sheet is called in messages and in a model. Excel allows no square bracket in a sheet's own name. */
export const sheetTitle = (workbook: string, sheet: string): string => `${workbook} [${sheet}]`;

/** Undefined unless `sheetTitle` made the title. */
export function splitSheetTitle(title: string): { workbook: string; sheet: string } | undefined {
  const [, workbook, sheet] = /^(.+) \[([^[\]]+)\]$/.exec(title) ?? [];
  return sheet === undefined ? undefined : { workbook, sheet };
}

/** A thread of its own keeps the caller responsive, can be cancelled, and gives all its memory back. */
async function ask<Output>(folder: string, request: WorkbookRequest, signal?: AbortSignal): Promise<Output> {
  const resourceLimits = { maxOldGenerationSizeMb: heapCaps(HEAP_MEGABYTES, 1).leader };
  const worker = new Worker(join(folder, 'workbook.js'), { workerData: request, resourceLimits });
  try {
    const [answer] = (await once(worker, 'message', { signal })) as WorkbookAnswer[];
    if ('failure' in answer) throw fromFailure(answer.failure);
    return answer.output as Output;
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    throw new Refusal(`${request.source.name} is too large to read as a workbook. Save the sheet as CSV.`);
  } finally {
    await worker.terminate();
  }
}

/** The sheets that are neither hidden nor empty, at least one, with notes of one column last. `folder` holds workbook.js. */
export const listSheets = (folder: string, source: Source, signal?: AbortSignal) =>
  ask<SheetSummary[]>(folder, { source }, signal);

/** The sheet as a CSV file's bytes. */
export const readSheet = (folder: string, source: Source, sheet: string, signal?: AbortSignal) =>
  ask<Uint8Array>(folder, { source, sheet }, signal);

/** The name of the first sheet that has the columns, or else of the first of all. */
export function likeliestSheet(sheets: SheetSummary[], columns: string[]): string {
  const hasColumns = ({ firstRows }: SheetSummary) =>
    firstRows.some((cells) => cells.filter(Boolean).length > 1 && !matchNames(columns, cells).includes(-1));
  return (sheets.find(hasColumns) ?? sheets[0]).name;
}
