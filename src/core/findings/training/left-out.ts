// Columns that were left out unasked: one finding for each reason.
import type { Checked } from '../../fit/plan';
import { list, percent } from '../../format';
import { datePartOffers } from '../../formulas/offers';
import { groupBy } from '../../math/group-by';
import type { Finding, Fix } from '../../results/finding';
import type { LeftOutReason } from '../../selection/selection';
import type { Column } from '../../table/table';
import type { Evidence } from '../evidence';
import { MOST_NAMES, namesOf, onHeaders } from '../marks';
import { wrappedNumbers } from './wrapped-numbers';

type Unasked = Exclude<LeftOutReason, 'chosen' | 'removes-class'>;

const REASONS: Record<Unasked, { code: string; one: string; many: string }> = {
  identifier: { code: 'identifier', one: 'it looks like a row identifier', many: 'they look like row identifiers' },
  names: { code: 'free-text', one: "it holds people's names", many: "they hold people's names" },
  'free-text': { code: 'free-text', one: 'it holds free text', many: 'they hold free text' },
  date: { code: 'date', one: 'it holds dates or times', many: 'they hold dates or times' },
  outcome: {
    code: 'leak',
    one: 'it is worked out from the events and the trials',
    many: 'they are worked out from the events and the trials',
  },
  'makes-target': { code: 'leak', one: 'the target is computed from it', many: 'the target is computed from them' },
  'from-target': {
    code: 'leak',
    one: 'it is computed from the same cells as the target',
    many: 'they are computed from the same cells as the target',
  },
  constant: { code: 'constant', one: 'it has only one value', many: 'each has only one value' },
  empty: { code: 'mostly-missing', one: 'it is empty', many: 'they are empty' },
  'mostly-missing': {
    code: 'mostly-missing',
    one: 'over half of its cells are missing',
    many: 'over half of their cells are missing',
  },
};

/** So many columns of dates have their parts offered. */
const MOST_DATES = 2;

function fixes(reason: LeftOutReason, columns: Column[]): Fix[] {
  if (reason === 'constant' || reason === 'empty') return [];
  return columns
    .filter(({ kind }) => kind !== 'text')
    .slice(0, 3)
    .map(({ name }) => ({ title: `Use ${name} anyway`, change: { kind: 'use', columns: [name] } }));
}

function removingClasses({ table, target }: Checked, entries: Checked['leftOut']): Finding {
  const columns = entries.map(({ column }) => column);
  const names = namesOf(columns);
  const classes = [...new Set(entries.flatMap(({ classes = [] }) => classes))];
  const message =
    `${list(names, MOST_NAMES)} ${names.length === 1 ? 'was left out: its' : 'were left out: their'} missing cells ` +
    `would have removed every row where ${target!.column.name} is ${list(classes)}.`;
  return {
    code: 'missing-for-class',
    severity: 'warning',
    message,
    ...onHeaders(table, names),
    fixes: fixes('removes-class', columns),
  };
}

export function leftOutColumns({ file: selection, time, options }: Evidence): Finding[] {
  const { table, leftOut } = selection;
  // Numbers mixed with much text are not free text, and reading has said what they are.
  const mixed = new Set(table.findings.flatMap(({ code, columns }) => (code === 'stray-text' ? columns : [])));
  // Text that a formula reads is not lost.
  const read = new Set(
    selection.inputs.flatMap(({ madeOf }) => (madeOf ? [...namesOf(madeOf.sources), ...madeOf.earlier] : [])),
  );
  const isText = (reason: LeftOutReason) => reason === 'free-text' || reason === 'names' || reason === 'identifier';
  const unexplained = leftOut.filter(
    ({ column: { name }, reason }) =>
      !(reason === 'free-text' && mixed.has(name)) && !(isText(reason) && read.has(name)),
  );
  const wrapped = unexplained.map(({ column, reason }) => {
    const finding = reason === 'free-text' ? wrappedNumbers(table, column) : undefined;
    return finding && { ...finding, fixes: [...finding.fixes, ...fixes(reason, [column])] };
  });
  const others = unexplained.filter((_, at) => !wrapped[at]);
  const byReason = Array.from(groupBy(others, ({ reason }) => reason)).flatMap(([reason, entries]): Finding[] => {
    if (reason === 'chosen') return [];
    if (reason === 'removes-class') return [removingClasses(selection, entries)];
    const { code, one, many } = REASONS[reason];
    const columns = entries.map(({ column }) => column);
    const names = namesOf(columns);
    // The column was judged on the rows that have a class, which may differ from the whole table.
    const missing = columns[0].missing / table.rows;
    const share = reason === 'mostly-missing' && missing > 0.5 ? ` (${percent(missing)})` : '';
    const message =
      names.length === 1
        ? `${names[0]} was left out: ${one}${share}.`
        : `${list(names, MOST_NAMES)} were left out: ${many}.`;
    const use = time && names.includes(time.column.name) ? ` ${time.column.name} still orders the rows in time.` : '';
    const parts =
      reason === 'date'
        ? selection.inputs.filter(({ madeOf }) => madeOf?.sources.some((own) => columns.includes(own)))
        : [];
    const made = parts.length > 0 ? ` The model uses ${list(namesOf(parts))}.` : '';
    const formulas = options.computed.map(({ formula }) => formula);
    const dates = reason === 'date' ? columns.slice(0, MOST_DATES) : [];
    const offers = [...dates.flatMap((column) => datePartOffers(table, column, formulas)), ...fixes(reason, columns)];
    return [{ code, severity: 'info', message: message + use + made, ...onHeaders(table, names), fixes: offers }];
  });
  return [...wrapped.filter((finding) => finding !== undefined), ...byReason];
}
