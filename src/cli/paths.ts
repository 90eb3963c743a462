// The files that a command is given: what it reads, and whether it may write.
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { list } from '../core/format';
import { Refusal } from '../core/results/finding';
import type { Model } from '../core/results/model';
import { isSameFile, withFile } from '../engine/files';
import { readBytes } from '../engine/reading/decode';
import { inMemory, type Source } from '../engine/source';
import { isWorkbook, likeliestSheet, listSheets, readSheet, sheetTitle } from '../engine/workbook/workbook';
import { printable, warn } from './terminal';

const START_BYTES = 512;

export const readWhole = (path: string): string => withFile('read', path, () => readFileSync(path, 'utf8'));

/** Its schemas take long to make, and a plain `train` neither reads nor writes a model. */
export const modelFiles = () => require('../engine/model-file') as typeof import('../engine/model-file');

export const readModel = (path: string): Model => modelFiles().parseModel(readWhole(path));

export const addData = (command: Command): Command =>
  command
    .argument('<data>', 'a CSV file or an Excel workbook, or - for standard input')
    .option('--sheet <name>', 'of a workbook (default: the first that has the columns needed)');

/** `-` is standard input. */
export const isPipe = (path: string): boolean => path === '-' || withFile('read', path, () => statSync(path)).isFIFO();

/** A pipe can be read only once, so it is held in memory. */
async function fileAt(path: string): Promise<Source> {
  const name = path === '-' ? 'stdin' : basename(path);
  if (!isPipe(path)) return { name, path };
  const piped = path === '-' ? await buffer(process.stdin) : withFile('read', path, () => readFileSync(path));
  return inMemory(name, piped, '');
}

/** Where there was a choice, it is said. */
async function chooseSheet(workbook: Source, columns: string[]): Promise<string> {
  const sheets = await listSheets(__dirname, workbook);
  const name = likeliestSheet(sheets, columns);
  const others = sheets.map((sheet) => sheet.name).filter((other) => other !== name);
  if (others.length > 0)
    warn([printable(`Reading the sheet ${name}. The workbook also has ${list(others, 10)}: add --sheet to choose.`)]);
  return name;
}

/** A workbook's sheet is held in memory as text. Unless it is named, it is found by the `columns` that are needed. */
export async function sourceAt(path: string, sheet: string | undefined, columns: string[]): Promise<Source> {
  const file = await fileAt(path);
  if (isWorkbook(file)) {
    const chosen = sheet ?? (await chooseSheet(file, columns));
    return inMemory(sheetTitle(file.name, chosen), await readSheet(__dirname, file, chosen), '');
  }
  if (sheet !== undefined) throw new Refusal(`${file.name} is not a workbook, so it has no sheet "${sheet}".`);
  return file;
}

/** Refuses before any work is done. Returns the size of the file that is there, if one is. */
function checkOutput(out: string, inputs: string[]): number | undefined {
  if (inputs.some((input) => isSameFile(input, out))) {
    throw new Refusal(`${out} is an input of this command, and is never overwritten.`);
  }
  return withFile('write', out, () => {
    const stats = statSync(out, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Refusal(`Cannot write ${out}: it is not a file.`);
    accessSync(stats ? out : dirname(out), constants.W_OK);
    return stats?.size;
  });
}

export function checkNewFile(out: string, inputs: string[], force = false): void {
  if (checkOutput(out, inputs) !== undefined && !force) throw new Refusal(`${out} exists. Add --force to replace it.`);
}

/** A file may replace an empty one, or an earlier one of its `kind`, which is told by its start. */
export function checkReplaceable(out: string, data: string, kind: string, isOfKind: (start: string) => boolean): void {
  if (!checkOutput(out, [data]) || isOfKind(readBytes({ name: out, path: out }, 0, START_BYTES).toString())) return;
  throw new Refusal(`${out} exists and is not ${kind}, so it is not replaced.`);
}

export const checkModelFile = (out: string, data: string) =>
  checkReplaceable(out, data, 'a model file', modelFiles().startsAsModel);
