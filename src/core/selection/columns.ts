// What the options and its cells say of one column: whether it is used, and with which reference.
import { list } from '../format';
import { OPTIONS } from '../options/descriptions';
import { leaveOut, readAs, readAsEither } from '../options/fixes';
import type { Options } from '../options/options';
import { dropping } from '../options/outdated';
import { namesIn } from '../options/values';
import { Refusal } from '../results/finding';
import type { Column, Table } from '../table/table';
import { findLabel, type columnFinder } from './names';
import { codesOn, countMissing } from './rows';
import { MISSING_LEVEL, type InputColumn, type InputSelection, type LeftOutReason } from './selection';
import { whyUnusable } from './unusable';

type Wish = 'wanted' | 'unwanted' | null;

/** What the options say of each column. `reserved` are the columns that have another part, such as the target. */
export function wishes(find: ReturnType<typeof columnFinder>, options: Options, reserved: (Column | null)[]) {
  const named = (option: 'features' | 'include' | 'exclude') =>
    (options[option] ?? []).map((name) => find(name, option));
  const wanted = new Set([...named('features'), ...named('include')]);
  const excluded = new Set(named('exclude'));
  const unwanted = (column: Column) => excluded.has(column) || (options.features !== undefined && !wanted.has(column));

  // A derived feature asks for its columns. While one of them is left out, it lies dormant and asks for nothing.
  for (const feature of options.derived) {
    const names = namesIn(OPTIONS.derived.values.of, feature, 'column');
    const columns = names.map((name) => find(name, 'derived'));
    if (columns.some((column) => excluded.has(column))) continue;
    const barred = names.find((_, at) => unwanted(columns[at]) || reserved.includes(columns[at]));
    if (barred !== undefined) {
      throw new Refusal(`A derived feature needs ${barred}, which is not among the columns used.`, [
        {
          title: `Remove the features derived from ${barred}`,
          change: { kind: 'forget', named: 'column', names: [barred], option: 'derived' },
        },
      ]);
    }
    for (const column of columns) wanted.add(column);
  }
  return (column: Column): Wish => (unwanted(column) ? 'unwanted' : wanted.has(column) ? 'wanted' : null);
}

export function whyLeftOut(
  table: Table,
  column: Column,
  wish: Wish,
  rows: Int32Array,
  filling: boolean,
): LeftOutReason | null {
  if (wish === 'unwanted') return 'chosen';
  if (column.missing === table.rows) return 'empty';
  if (column.kind === 'text') {
    if (wish === null) return whyUnusable(table, column);
    throw new Refusal(
      `${column.name} is neither numbers nor a few levels. To use it, read it as numeric or as categorical.`,
      [...readAsEither(column.name), leaveOut([column.name])],
    );
  }
  const missing = rows.length === table.rows ? column.missing : countMissing(column, rows);
  if (missing === rows.length) return 'empty';
  if (wish === null && missing > rows.length / 2) return 'mostly-missing';
  if (isConstant(column, rows, filling)) return 'constant';
  return wish === null ? whyUnusable(table, column) : null;
}

/** Filling makes a category's missing cells a level. */
export function isConstant(column: InputColumn, rows: Int32Array, filling: boolean): boolean {
  if (column.kind === 'category') {
    const found = codesOn(column, rows, 3).subarray(filling ? 0 : 1);
    return found.indexOf(1) === found.lastIndexOf(1);
  }
  const { values } = column;
  let first = NaN;
  for (let i = 0; i < rows.length && column.minimum < column.maximum; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(first)) first = value;
    else if (value !== first && !Number.isNaN(value)) return false;
  }
  return true;
}

/** The reference of a column that is not used lies dormant. Any other must be a level of the rows used. */
export function checkReference(
  column: Column,
  reference: Options['references'][number],
  { inputs, sample }: InputSelection,
  filling: boolean,
) {
  if (!inputs.some((input) => input === column)) return;
  const { name } = column;
  const { level } = reference;
  const drop = (why: string) =>
    dropping(`Go on without the reference ${level}`, {
      change: { kind: 'forget', named: 'column', names: [reference.column], option: 'references' },
      note: `${why}, so ${level} is no longer its reference.`,
    });
  if (column.kind !== 'category') {
    throw new Refusal(`${name} is a number column, so it has no reference level.`, [
      readAs(name, 'category'),
      drop(`${name} now holds numbers`),
    ]);
  }
  const found = codesOn(column, sample.rows);
  const code = findLabel(column, level);
  const inFile = code >= 0 || (filling && level === MISSING_LEVEL);
  if (inFile && found[code + 1] === 1) return;
  const levels = column.levels.filter((_, code) => found[code + 1] === 1);
  throw new Refusal(
    `${name} has no level "${level}" on the rows used to be its reference. It has ${list(levels, 10)}.`,
    [
      code >= 0
        ? { title: `Make ${levels[0]} the reference`, change: { kind: 'reference', column: name, level: levels[0] } }
        : drop(`${name} no longer has the level ${level}`),
    ],
  );
}
