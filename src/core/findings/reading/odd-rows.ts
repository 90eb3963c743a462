// Records that are not rows, or may not be the rows that were meant.
import { count, counted } from '../../format';
import type { Finding } from '../../results/finding';
import { PLACE_NOTES, raggedNote } from '../../table/layout';
import type { Oddities, Oddity } from '../../table/piece';
import { onLines } from './wording';

/** Why a record is not a row, or may not be the row that was meant. */
export function describeOddity(oddity: Oddity | 'blank', fields: number, width: number): string {
  return {
    ragged: raggedNote(fields, width),
    ...PLACE_NOTES,
    swallowing: 'A quoted cell starts here and takes in lines that look like rows.',
  }[oddity];
}

export function oddRows(oddities: Oddities, width: number): Finding[] {
  const summaries: [Oddity, (rows: string, lines: string) => string][] = [
    ['ragged', (rows, lines) => `Left out ${rows} with more or fewer fields than ${count(width)}: ${lines}.`],
    ['wasRagged', (rows, lines) => `Left out ${rows} that an earlier scoring noted as ragged: ${lines}.`],
    ['unclosed', (rows, lines) => `Left out ${rows} with a quote that is never closed: ${lines}.`],
    [
      'swallowing',
      (rows, lines) => `In ${rows}, a quoted cell takes in lines that look like rows. Check the quotes on ${lines}.`,
    ],
    ['header', (_, lines) => `The header is repeated on ${lines}, and was skipped there.`],
  ];
  return summaries.flatMap(([oddity, summary]): Finding[] => {
    const { total, records } = oddities[oddity];
    if (total === 0) return [];
    return [
      {
        ...(oddity === 'header'
          ? { code: 'skipped-lines', severity: 'info' }
          : { code: 'ragged-row', severity: 'warning' }),
        message: summary(counted(total, 'row'), onLines(records, total)),
        columns: [],
        places: records.map(({ line, fields }) => ({
          line,
          field: null,
          message: describeOddity(oddity, fields, width),
        })),
        fixes: [],
      },
    ];
  });
}
