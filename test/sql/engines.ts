// A private PostgreSQL server and DuckDB, each behind the same two functions. docs/export.md says what to install.
import { spawnSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';

const quoted = (name) => `"${name.replaceAll('"', '""')}"`;

function run(program, parameters, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, parameters, {
    encoding: 'utf8',
    timeout: 240_000,
    ...options,
  });
  if (status !== 0) throw new Error(`${program} failed: ${stderr || error}`);
  return stdout;
}

/** Has the heading, and then the rows. Only null is a missing cell: an empty text is quoted. */
const csvOf = (names, rows) =>
  [['row_number', ...names], ...rows.map((cells, row) => [row, ...cells])]
    .map((cells) => cells.map((cell) => (cell === null ? '' : quoted(String(cell)))).join())
    .join('\n');

/** The first column is the row's number, which also keeps a row of NULLs from being a blank line. */
function resultsOf(output) {
  const [header, ...rows] = Papa.parse(output.trimEnd(), { delimiter: ',' }).data;
  return {
    headings: header.slice(1),
    rows: rows.map((cells) => cells.slice(1).map((cell) => (cell === '' ? null : Number(cell)))),
  };
}

const select = (sql) => `SELECT row_number, ${sql} FROM t ORDER BY row_number;`;

/** It listens only on a socket in a folder that nobody else can enter. */
export function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'logit-lab-postgres-'));
  const data = join(folder, 'data');
  // PostgreSQL refuses to run as root.
  const user =
    process.getuid() === 0
      ? { uid: Number(run('id', ['-u', 'nobody'])), gid: Number(run('id', ['-g', 'nobody'])) }
      : null;
  // Settings such as PGHOST and PGSERVICE must not lead to another server.
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, PGCLIENTENCODING: 'UTF8' } };
  try {
    if (user) chownSync(folder, user.uid, user.gid);
    run('initdb', ['-D', data, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'], options);
    run('pg_ctl', ['start', '-w', '-D', data, '-l', join(folder, 'log'), '-o', `-h '' -k '${folder}'`], options);
  } catch (error) {
    rmSync(folder, { recursive: true });
    throw error;
  }
  return {
    /** Copies the rows into columns of the given types, and selects `sql` from them. */
    score(sql, { names, rows, types }) {
      const columns = names.map((name, j) => `${quoted(name)} ${types[j]}`);
      const input = `CREATE TEMPORARY TABLE t (row_number integer, ${columns.join()});
COPY t FROM STDIN (FORMAT csv, HEADER);\n${csvOf(names, rows)}\n\\.\n${select(sql)}`;
      const parameters = ['-X', '-q', '--csv', '-v', 'ON_ERROR_STOP=1', '-h', folder, '-U', 'test', 'postgres'];
      return resultsOf(run('psql', parameters, { ...options, input }));
    },
    stop() {
      run('pg_ctl', ['stop', '-w', '-m', 'immediate', '-D', data], options);
      rmSync(folder, { recursive: true });
    },
  };
}

export function startDuckDb() {
  const folder = mkdtempSync(join(tmpdir(), 'logit-lab-duckdb-'));
  return {
    /** Without `types`, DuckDB detects them. */
    score(sql, { names, rows, types }) {
      writeFileSync(join(folder, 't.csv'), csvOf(names, rows));
      const given = types ? `, types = ['integer', ${types.map((type) => `'${type}'`).join()}]` : '';
      const input = `SET memory_limit = '4GB';
CREATE TABLE t AS FROM read_csv('t.csv', header = true, delim = ',', quote = '"', escape = '"'${given});\n${select(sql)}`;
      return resultsOf(run('duckdb', ['-no-init', '-bail', '-csv', '-nullvalue', ''], { cwd: folder, input }));
    },
    stop: () => rmSync(folder, { recursive: true }),
  };
}
