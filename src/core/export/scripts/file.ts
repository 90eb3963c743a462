// The data file as a script reads it: its name, its encoding, and the lines that are no rows.
import { Refusal } from '../../results/finding';
import type { WrittenFile } from '../../results/reproduction';
import { quote } from './lines';

export interface ScriptFile extends WrittenFile {
  name: string;
  /** Its first line names the columns that are read. Otherwise they go by their positions. */
  byName: boolean;
  /** Cells must be trimmed before anything else. */
  padded: boolean;
  /** What is missing in any column. */
  gaps: string[];
}

/** The stretches of lines that are no rows. A header is among them, unless the columns are found by its names. */
export function linesLeftOut({ name, ragged, otherLines, linesAbove, byName }: ScriptFile): [number, number][] {
  if (!ragged || !otherLines)
    throw new Refusal(
      `${name} has too many lines that are not rows for a script to list. Remove them, and train again.`,
    );
  const above: [number, number][] = linesAbove > 0 && !byName ? [[1, linesAbove]] : [];
  return [...above, ...ragged, ...otherLines].sort((a, b) => a[0] - b[0]);
}

/** Whether its lines must be seen to one by one, before they are read as a table. */
export const hasOddLines = ({ wrapped, ragged, otherLines }: ScriptFile): boolean =>
  wrapped === true || ragged?.length !== 0 || otherLines?.length !== 0;

/** What a spreadsheet made of a line of a CSV, as table/wrapped-lines.ts has it. */
export const WRAPPED_LINE = quote('^"((?:[^"]|"")*)"[,;\t]*$');

/** The encodings whose standard names mean less, or nothing, to iconv, Python and Java. */
const ENCODINGS = new Map(
  Object.entries({
    gbk: 'gb18030',
    shift_jis: 'cp932',
    'euc-kr': 'cp949',
    big5: 'big5-hkscs',
    'windows-874': 'cp874',
    'x-mac-cyrillic': 'maccyrillic',
    'iso-8859-8-i': 'iso-8859-8',
  }),
);

export const encodingName = (encoding: string): string => ENCODINGS.get(encoding) ?? encoding;
