// Takes a cell out of its quotes in SQL, as `unquoted` in table/labels.ts does.
import type { Model } from '../../results/model';
import type { Input } from '../../results/recipe';
import { trimmedText, type SqlColumn } from './numbers';
import type { Reader } from './steps';

type Read = (source: SqlColumn) => Reader;

export function withoutQuotes(source: SqlColumn, read: Read): Reader {
  const { dialect } = source;
  const written = source.name('written');
  const branch = (open: string, close: string) =>
    `WHEN ${written} LIKE ${dialect.text(`${open}%${close}`)} ` +
    `AND LENGTH(${written}) - LENGTH(REPLACE(${written}, ${dialect.text(close)}, '')) = 2 ` +
    `THEN REPLACE(SUBSTR(${written}, ${open.length}), ${dialect.text(close)}, '')`;
  const text = `CASE ${branch("'", "'")} ${branch('="', '"')} ELSE ${written} END`;
  const { steps, value } = read({ ...source, text });
  return { steps: [{ [written]: trimmedText(source) }, ...steps], value };
}

/** Only a column that had quotes in training pays for taking them off. */
export function asInTraining(source: SqlColumn, { reproduction }: Model, input: Input, read: Read): Reader {
  const { quoted, signs = '' } = reproduction?.columns.find(({ name }) => name === input.name) ?? {};
  return quoted || /['=]/.test(signs) ? withoutQuotes(source, read) : read(source);
}
