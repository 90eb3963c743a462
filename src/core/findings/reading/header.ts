// What was guessed about the lines around a file's rows, and the names that its columns were given.
import { count } from '../../format';
import { READ_ALL_ROWS, setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { TextRecord } from '../../table/records';
import type { Heading } from '../../table/table';
import { onLines } from './wording';

function notRows(lines: number[], what: string): Finding[] {
  if (lines.length === 0) return [];
  const places = lines.map((line) => ({ line, field: null }));
  const message = `${what} on ${onLines(places, places.length)}, which ${lines.length === 1 ? 'is not a row' : 'are not rows'}.`;
  return [{ code: 'skipped-lines', severity: 'info', message, columns: [], places, fixes: [READ_ALL_ROWS] }];
}

export const moreHeaderRows = (lines: number[]): Finding[] => notRows(lines, 'The header continues');
export const totalsRows = (lines: number[]): Finding[] => notRows(lines, 'The table is summed up');

export function aboveHeader(skipped: TextRecord[], header: boolean): Finding[] {
  if (skipped.length === 0) return [];
  const lines = skipped.length === 1 ? `Line ${skipped[0].line + 1} was` : `${count(skipped.length)} lines were`;
  const message = `${lines} skipped as a title or comment above the ${header ? 'header' : 'first row'}.`;
  const places = skipped.slice(0, 20).map(({ line }) => ({ line, field: null }));
  return [{ code: 'skipped-lines', severity: 'info', message, columns: [], places, fixes: [] }];
}

export function noHeader(line: number): Finding {
  return {
    code: 'no-header',
    severity: 'info',
    message: `Line ${line + 1} looks like data, not names, so the columns are called column1, column2 and so on.`,
    columns: [],
    places: [{ line, field: null }],
    fixes: [setting('Use the first row as the header', { header: true })],
  };
}

export function shortHeader(line: number, { name, field }: Heading): Finding {
  const which = field === 0 ? 'the first column is taken for row names, as R writes them' : 'the last column has none';
  return {
    code: 'renamed-column',
    severity: field === 0 ? 'info' : 'warning',
    message: `The header has one name too few, so ${which}. It is called ${name}.`,
    columns: [name],
    places: [{ line, field: null }],
    fixes: [],
  };
}

export function repeatedName(line: number, { name, headerField }: Heading, written: string): Finding {
  return {
    code: 'renamed-column',
    severity: 'info',
    message: `More than one column is named ${written}, so column ${headerField! + 1} is called ${name}.`,
    columns: [name],
    places: [{ line, field: headerField }],
    fixes: [],
  };
}
