// A column that has both numbers and words.
import { counted } from '../../format';
import { readAs, readAsEither } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { quoted } from '../../table/cells';
import { FEW, likelyUnit, type Census } from '../../table/kinds';
import type { Column, Table } from '../../table/table';
import { examples, onColumn, onLines } from './wording';

/** For a number column, whose few words count as missing. */
export function strayWords(column: Column, { words, distinctNumbers }: Census): Finding[] {
  if (!words) return [];
  const { name, field } = column;
  return [
    {
      code: 'stray-text',
      severity: 'warning',
      message: `${name} is a number column, so ${counted(words.total, 'cell')} of text (${examples(words)}) ${words.total === 1 ? 'counts' : 'count'} as missing: ${onLines(words.cells, words.total)}.`,
      more: 'More stray text was read as missing',
      columns: [name],
      places: words.cells.map(({ line, text }) => ({
        line,
        field,
        message: `${quoted(text)} is not a number, so this cell of ${name} counts as missing.`,
      })),
      fixes: distinctNumbers > FEW ? [] : [readAs(column.name, 'category')],
    },
  ];
}

/** For a column that is left as text until the user says what it is. */
export function mixedColumn(table: Table, column: Column, census: Census): Finding[] {
  const { words, numbers } = census;
  if (!words) return [];
  const { name } = column;
  const common = { code: 'stray-text', ...onColumn(table, column) } as const;
  const unit = likelyUnit(census);
  if (unit) {
    const message = `${name} has the unit "${unit}" in only some of its cells, so it is text. Give them all one unit to use them as numbers.`;
    return [{ ...common, severity: 'warning', message, fixes: [readAs(column.name, 'category')] }];
  }
  return [
    {
      ...common,
      severity: words.counts.size > FEW ? 'info' : 'warning',
      message: `${name} mixes ${counted(numbers, 'number')} with ${counted(words.total, 'cell')} of text (${examples(words)}), too many to count as missing. To use it, have it read as numbers or as a category.`,
      fixes: readAsEither(name),
    },
  ];
}
