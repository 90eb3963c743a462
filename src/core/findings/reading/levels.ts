// Why a category has the levels that it has, where its cells could be taken otherwise.
import { count, counted } from '../../format';
import { readAs, setting } from '../../options/fixes';
import type { Finding, Fix } from '../../results/finding';
import { quoted } from '../../table/cells';
import { areCodes, mixesAnswers, type Census } from '../../table/kinds';
import type { Merge } from '../../table/spellings';
import type { CategoryColumn, Column, Table } from '../../table/table';
import { examples, firstFew, LISTED, onColumn } from './wording';

/** For a category whose cells are mostly numbers. */
export function numbersAsLevels(table: Table, column: Column, census: Census): Finding[] {
  const { words, numbers } = census;
  if (numbers <= (words?.total ?? 0) || mixesAnswers(census)) return [];
  const cause =
    areCodes(census) || !words
      ? 'has digits with leading zeros, which are codes'
      : `holds ${examples(words)} beside its numbers`;
  const message = `${column.name} ${cause}, so it is a category.`;
  return [
    { code: 'codes', severity: 'info', message, ...onColumn(table, column), fixes: [readAs(column.name, 'number')] },
  ];
}

export function listsAsLevels(table: Table, column: Column): Finding[] {
  const message = `${column.name} holds lists of choices, such as "1,3", and not decimals, so it is a category.`;
  return [
    { code: 'codes', severity: 'info', message, ...onColumn(table, column), fixes: [readAs(column.name, 'number')] },
  ];
}

export function codeLikeMissing(table: Table, column: CategoryColumn): Finding[] {
  const level = column.levels.indexOf('NA');
  if (level < 0) return [];
  const message = `NA is a level of ${column.name} (${counted(column.counts[level], 'row')}), since its other cells are codes in capitals too.`;
  const codes = [...(column.missingCodes ?? []), 'NA'];
  const fix: Fix = {
    title: `Read NA in ${column.name} as missing`,
    change: { kind: 'missingCodes', column: column.name, codes },
  };
  return [{ code: 'codes', severity: 'info', message, ...onColumn(table, column), fixes: [fix] }];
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
      fixes: [setting('Keep spellings apart', { mergeSpellings: false })],
    },
  ];
}
