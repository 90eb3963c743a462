// The thread that unpacks a workbook, and answers one request. It is bundled apart, so nothing else loads the library.
import { readFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { unzipSync } from 'fflate';
import { readXlsx, type ReadOptions, type Sheet } from 'hucre';
import { count, list } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Refusal } from '../../core/results/finding';
import { withFile } from '../files';
import { isOutOfMemory } from '../memory';
import { inspect } from '../reading/decode';
import { toFailure } from '../threads/messages';
import { csvText, sheetCells } from './sheet-text';
import { OLD_FORMAT_MARK, type SheetSummary, type WorkbookAnswer, type WorkbookRequest } from './workbook';

/** Enough to get past titles to the header. */
const SUMMARISED_ROWS = 100;
/** An empty part packs into no more bytes than this. */
const PACKED_NOTHING = 16;

const { source, sheet: wanted } = workerData as WorkbookRequest;
const { name } = source;

function requireWithinLimit(bytes: number): void {
  if (bytes <= LIMITS.workbookBytes) return;
  const sizes = `${count(bytes)} bytes or more, and the limit is ${count(LIMITS.workbookBytes)}`;
  throw new Refusal(`${name} unpacks to ${sizes}. Save the sheet as CSV.`);
}

/** From the archive's list of parts alone. The library unpacks no part past the size that is listed for it. */
function checkParts(bytes: Uint8Array): void {
  const parts: string[] = [];
  let unpacked = 0;
  unzipSync(bytes, {
    filter(part) {
      if (part.originalSize === 0 && part.size > PACKED_NOTHING) throw new Error(`${part.name} has no size`);
      parts.push(part.name);
      unpacked += part.originalSize;
      return false;
    },
  });
  if (!parts.some((part) => /(^|\/)workbook\d*\.xml$/i.test(part))) {
    throw new Refusal(`${name} is a zip archive, but not an .xlsx workbook. Save the table as .xlsx or CSV.`);
  }
  requireWithinLimit(unpacked);
}

function workbookBytes(): Buffer {
  requireWithinLimit(inspect(source).size);
  const bytes = 'bytes' in source ? Buffer.from(source.bytes) : withFile('read', name, () => readFileSync(source.path));
  if (bytes.toString('hex', 0, 4) === OLD_FORMAT_MARK) {
    // An encrypted workbook is wrapped in the old format's container.
    throw new Refusal(
      bytes.includes('EncryptedPackage', 0, 'utf16le')
        ? `${name} is encrypted. Save a copy without its password.`
        : `${name} is in the old format of Excel 97-2003. Save it as .xlsx or CSV.`,
    );
  }
  checkParts(bytes);
  return bytes;
}

async function readSheets(options: ReadOptions): Promise<Sheet[]> {
  try {
    return (await readXlsx(workbookBytes(), options)).sheets;
  } catch (error) {
    if (error instanceof Refusal || isOutOfMemory(error)) throw error;
    throw new Refusal(
      `${name} is damaged, or cannot be read as a workbook: ${(error as Error).message.replace(/\.$/, '')}.`,
    );
  }
}

/** A workbook's only sheet needs no summary to be chosen, so it is not unpacked for one. */
async function summaries(): Promise<SheetSummary[]> {
  const shown = await namesOfSheets((hidden) => !hidden);
  if (shown.length === 1) return [{ name: shown[0], firstRows: [] }];
  const sheets = await readSheets({ sheets: shown, maxRows: SUMMARISED_ROWS });
  const filled = sheets
    .map((sheet) => ({ name: sheet.name, firstRows: sheetCells(sheet).filter((cells) => cells.length > 0) }))
    .filter(({ firstRows }) => firstRows.length > 0);
  if (filled.length === 0) throw new Refusal(`${name} has no sheet with a table at its top.`);
  const isTable = ({ firstRows }: SheetSummary) => Number(firstRows[0].length > 1);
  return filled.sort((a, b) => isTable(b) - isTable(a));
}

async function namesOfSheets(isWanted: (hidden: boolean) => boolean): Promise<string[]> {
  const names: string[] = [];
  await readSheets({
    sheets(sheet) {
      if (isWanted(Boolean(sheet.hidden || sheet.veryHidden))) names.push(sheet.name);
      return false;
    },
  });
  return names;
}

/** Excel itself takes no notice of letter case in a sheet's name. */
async function textOf(sheetName: string): Promise<Uint8Array> {
  const [sheet] = await readSheets({
    sheets: (one) => one.name.toLowerCase() === sheetName.toLowerCase(),
    readStyles: true,
  });
  if (!sheet)
    throw new Refusal(`${name} has no sheet "${sheetName}". It has ${list(await namesOfSheets(() => true), 20)}.`);
  const rows = sheetCells(sheet);
  if (rows.length === 0) throw new Refusal(`The sheet ${sheet.name} of ${name} is empty.`);
  return Buffer.from(csvText(rows));
}

const answer = (message: WorkbookAnswer) => parentPort!.postMessage(message);

(wanted === undefined ? summaries() : textOf(wanted)).then(
  (output) => answer({ output }),
  (error: unknown) => answer({ failure: toFailure(error) }),
);
