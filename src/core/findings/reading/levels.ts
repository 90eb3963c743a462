// Why a category has the levels that it has, where its cells could be taken otherwise.
import { count, counted } from '../../format';
import type { Finding } from '../../results/finding';
import { quoted } from '../../table/cells';
import { areCodes, type Census } from '../../table/kinds';
import type { Merge } from '../../table/levels';
import type { CategoryColumn, Column, Table } from '../../table/table';
import { examples, firstFew, LISTED, onColumn, readAs } from './wording';

/** For a category whose cells are mostly numbers. */
export function numbersAsLevels(table: Table, column: Column, census: Census): Finding[] {
  const { words, numbers } = census;
  if (numbers <= (words?.total ?? 0)) return [];
  const cause =
    areCodes(census) || !words
      ? 'has digits with leading zeros, which are codes'
      : `holds ${examples(words)} beside its numbers`;
  const message = `${column.name} ${cause}, so it is a category.`;
  return [{ code: 'codes', severity: 'info', message, ...onColumn(table, column), fixes: [readAs(column, 'number')] }];
}

export function codeLikeMissing(table: Table, column: CategoryColumn): Finding[] {
  const level = column.levels.indexOf('NA');
  if (level < 0) return [];
  const message = `NA is a level of ${column.name} (${counted(column.counts[level], 'row')}), since its other cells are two-letter codes too. If it means missing, leave those cells blank.`;
  return [{ code: 'codes', severity: 'info', message, ...onColumn(table, column), fixes: [] }];
}

export function mergedSpellings(table: Table, column: Column, merges: Merge[]): Finding[] {
  if (merges.length === 0) return [];
  const described = merges
    .slice(0, LISTED)
    .map(([level, ...others]) => `${firstFew(others.map(quoted))} as ${quoted(level)}`);
  const more = merges.length > LISTED ? `; and ${count(merges.length - LISTED)} more` : '';
  return [
    {
      code: 'merged-spellings',
      severity: 'info',
      message: `Spellings in ${column.name} were merged, reading ${described.join('; ')}${more}.`,
      more: 'More spellings were merged',
      ...onColumn(table, column),
      fixes: [{ title: 'Keep spellings apart', change: { kind: 'set', options: { mergeSpellings: false } } }],
    },
  ];
}
