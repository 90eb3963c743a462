// What is doubtful about a formula that can be worked out.
import { counted, list } from '../../format';
import { groupBy } from '../../math/group-by';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { BIRTH_NAME } from '../../selection/column-words';
import { hintAtLevel, wordsOf } from '../../selection/names';
import { quoted } from '../../table/cells';
import { FEW } from '../../table/kinds';
import { headerPlace, isMissingAt, rowPlace, type Column, type Table } from '../../table/table';
import { readingOfDates, shortYearsOf, type DateOrder } from '../../table/times';
import { onColumn } from './wording';

export interface UnknownText {
  column: string;
  text: string;
  /** Those that the column does have. */
  levels: string[];
}

/** One sentence for each column. */
export function describeUnknown(texts: UnknownText[]): { column: string; sentence: string }[] {
  return Array.from(
    groupBy(texts, ({ column }) => column),
    ([column, own]) => {
      const lacking = list([...new Set(own.map(({ text }) => quoted(text)))]);
      return { column, sentence: `No row of ${column} is ${lacking}. ${hintAtLevel(own[0].text, own[0].levels)}` };
    },
  );
}

/** `name` is that of the computed column, or null for the row filter. */
export function unknownTexts(table: Table, name: string | null, texts: UnknownText[]): Finding[] {
  return describeUnknown(texts).map(({ column, sentence }) => ({
    code: 'formula',
    severity: 'warning',
    message: `${name === null ? 'The row filter' : `The formula of ${name}`} may have a slip. ${sentence}`,
    columns: name === null ? [] : [name],
    places: table.columns.filter((own) => own.name === column).map((own) => headerPlace(table, own)),
    fixes: [],
  }));
}

/** The rows in which a formula has no value though no cell is missing, as after a division by zero. */
export function withoutValue(table: Table, column: Column): Finding[] {
  if (column.missing === 0) return [];
  const gappy = column.madeOf!.sources.filter(({ missing }) => missing > 0);
  const rows: number[] = [];
  for (let row = 0; row < table.rows; row++) {
    if (table.filter?.kept[row] === 0) continue;
    if (isMissingAt(column, row) && !gappy.some((source) => isMissingAt(source, row))) rows.push(row);
  }
  if (rows.length === 0) return [];
  const { name } = column;
  const causes =
    column.kind === 'number' ? 'a division by zero, or a cell that it cannot read' : 'a part that a text lacks';
  return [
    {
      code: 'formula',
      severity: 'info',
      message: `${name} is missing in ${counted(rows.length, 'row')} where its formula has no value, as for ${causes}.`,
      columns: [name],
      places: rows.slice(0, FEW).map((row) => ({
        ...rowPlace(table, row, column),
        message: `The formula of ${name} has no value in this row.`,
      })),
      fixes: [],
    },
  ];
}

export function ambiguousDates(table: Table, columns: Column[]): Finding[] {
  return columns.flatMap((column): Finding[] => {
    const { reading, ambiguous } = readingOfDates(table, column)!;
    if (!ambiguous) return [];
    return [
      {
        code: 'formula',
        severity: 'warning',
        message: `No date in ${column.name} shows whether its day or its month comes first. Formulas read it ${reading!.replace('-', ' ')}.`,
        ...onColumn(table, column),
        fixes: (['day-first', 'month-first'] as const).map((dateOrder) =>
          setting(`Read dates ${dateOrder.replace('-', ' ')}`, { dateOrder }),
        ),
      },
    ];
  });
}

/** Two-digit years are read as 1950 to 2049. Dates that span more years than this have wrapped round. */
const MOST_YEARS = 80;
/** A birth in this year or later is a century earlier too. */
const LATE_YEAR = 2030;

export function doubtfulCenturies(table: Table, columns: Column[], order: DateOrder | undefined): Finding[] {
  return columns.flatMap((column): Finding[] => {
    const [first, last] = shortYearsOf(table, column, order) ?? [0, 0];
    const { name } = column;
    if (last < LATE_YEAR || (last - first <= MOST_YEARS && !BIRTH_NAME.test(wordsOf(name)))) return [];
    const message =
      `${name} has years of two digits, and formulas read ${last % 100} as ${last}. ` +
      `If that is ${last - 100}, save the years with four digits.`;
    return [{ code: 'formula', severity: 'warning', message, ...onColumn(table, column), fixes: [] }];
  });
}
