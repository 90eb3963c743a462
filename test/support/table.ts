import { parseOptions } from '../../src/core/options/parse';
import { readTable } from '../../src/engine/reading/read-table';
import { team } from './team';

let version = 0;

/** A source that holds this text, or these bytes. */
export function sourceOf(content, name = 'data.csv') {
  return { name, bytes: Buffer.from(content), version: String(version++) };
}

export function readingOf(content, options = {}, request = {}) {
  return readTable(team, sourceOf(content), parseOptions(options), request);
}

export function tableOf(content, options = {}) {
  return readingOf(content, options).table;
}

/** Each column's cells as plain values, with null where one is missing. A text column has none. */
export function cellsOf(table) {
  return new Map(
    table.columns.map((column) => {
      if (column.kind === 'text') return [column.name, null];
      if (column.kind === 'category')
        return [column.name, Array.from(column.codes, (code) => column.levels[code] ?? null)];
      return [column.name, Array.from(column.values, (value) => (Number.isNaN(value) ? null : value))];
    }),
  );
}
