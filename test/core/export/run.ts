// Runs exported code: TypeScript in a context of its own, and SQL in SQLite.
import { runInNewContext } from 'node:vm';
import sqlite3InitModule from '@sqlite.org/sqlite-wasm';
import { transformSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { exported } from './agree';

const sqlite = await sqlite3InitModule();

export function load(model, more = '') {
  const module = { exports: {} };
  runInNewContext(transformSync(exported('typescript', model) + more, { loader: 'ts', format: 'cjs' }).code, {
    module,
  });
  return module.exports;
}

/** `type` is every column's declared type, which decides what SQLite makes of a cell. */
export function inSqlite({ model, names, rows }, type, sql = exported('sql', model)) {
  const database = new sqlite.oo1.DB();
  onTestFinished(() => database.close());
  database.exec(`CREATE TABLE t (${names.map((name) => `"${name.replaceAll('"', '""')}" ${type}`).join()})`);
  for (const cells of rows) {
    const bind = cells.map((cell) => (type === 'TEXT' && cell !== null ? String(cell) : cell));
    database.exec(`INSERT INTO t VALUES (${names.map(() => '?').join()})`, { bind });
  }
  return database.selectArrays(`SELECT ${sql} FROM t`);
}

export function inTypeScript({ model, names, rows }) {
  const { predict } = load(model);
  return rows.map((cells) => [
    predict(Object.fromEntries(names.map((name, j) => [name, cells[j]])))?.probability ?? null,
  ]);
}
