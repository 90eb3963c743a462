// The tables that describe the data: the rows used and left out, the columns by outcome, and what became of each column.
import { familyFor } from '../family/response';
import { count, counted, figureOrBlank, significant, span } from '../format';
import { sum } from '../math/vector';
import type { Model } from '../results/model';
import type { Report } from '../results/report';
import { FEWEST_SUMMARISED, type ColumnByClass, type NumberSummary, type Share, type Study } from '../results/study';
import { share, table, type Row, type Subject, type Table } from './blocks';

/** More classes than this go on in another table. */
const CLASSES_ABREAST = 3;
const MOST_CLASSES = 12;
const MOST_COLUMNS = 200;
const WITHHELD = '–';

/** The positions of the commonest of some classes, in their own order. */
export function commonestClasses({ counts }: Model['target'], most: number, among = [...counts.keys()]): number[] {
  return among
    .toSorted((a, b) => counts[b] - counts[a])
    .slice(0, most)
    .sort((a, b) => a - b);
}

const classText = ({ column, classes, family, pooled }: Model['target'], label: number): string =>
  family === 'trials'
    ? ['Non-events', 'Events'][label]
    : pooled && label === 0
      ? `${column} ≠ ${classes[1]}`
      : `${column} = ${classes[label]}`;

export function rowsTable({ model: { data, target, options, collection }, study }: Subject): Table {
  const reasons: [keyof Study['unused'], string][] = [
    ['filtered', 'Did not pass the row filter'],
    ['blankTarget', `No value of ${target.column}`],
    ['excludedClass', 'Of a class that was left out'],
    ['excludedRow', 'Left out by choice, for one of their values'],
    ['zeroWeight', target.family === 'trials' ? 'No trials, or a weight of 0' : 'A weight of 0'],
    ['incomplete', 'A missing cell'],
  ];
  const row = (name: string, rows: number, indented = false): Row => ({
    cells: [name, count(rows), share(rows / data.rows)],
    indented,
  });
  // Sampling weights have no scale, so their sums are no counts.
  const sampled = collection?.samplingWeights !== undefined;
  const total = sum(target.counts);
  const classes = commonestClasses(target, MOST_CLASSES).map((label) => {
    const cases = study?.cases[label + 1] ?? (sampled ? null : target.counts[label]);
    return {
      cells: [classText(target, label), cases === null ? '' : count(cases), share(target.counts[label] / total)],
      indented: true,
    };
  });
  const cases =
    target.family === 'trials'
      ? { title: 'Trials', name: 'trials' }
      : options.weights !== undefined && !sampled && { title: 'Cases that those rows stand for', name: 'cases' };
  return table(
    'Rows used and left out',
    ['', 'Number', 'Share'],
    [
      row('Rows read', data.rows),
      row('Rows left out', data.rows - data.rowsUsed),
      ...reasons.flatMap(([reason, name]) => (study?.unused[reason] ? row(name, study.unused[reason], true) : [])),
      row('Rows used', data.rowsUsed),
      ...(cases ? [[cases.title, count(total)]] : []),
      ...classes,
      ...(collection?.groups ? [[`Groups of ${collection.groups.column}`, count(collection.groups.count)]] : []),
    ],
    {
      notes: [
        study && data.rowsUsed < data.rows && 'A row is counted under the first reason that holds.',
        `A class's share is of the ${cases ? cases.name : 'rows used'}${sampled ? ', and is weighted' : ''}.`,
        classes.length < target.classes.length && `These are the commonest of ${count(target.classes.length)} classes.`,
      ],
    },
  );
}

/** All of a column's figures end at the same digit: the third of its standard deviation. */
function formatterFor({ deviation, mean }: NumberSummary): (value: number) => string {
  const place = Math.floor(Math.log10(deviation || Math.abs(mean) || 1)) - 2;
  if (place < -8 || place > 7) return (value) => significant(value, 4);
  const digits = Math.max(0, -place);
  const format = new Intl.NumberFormat('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    useGrouping: 'min2',
    signDisplay: 'negative',
  });
  return (value) => format.format(value);
}

/** `parts` are positions in the column's lists. */
function columnRows({ name, numbers, levels, others, missing }: ColumnByClass, parts: number[]): Row[] {
  function row<Value>(label: string, values: (Value | null)[], text: (value: Value) => string): Row {
    return {
      cells: [label, ...parts.map((part) => (values[part] === null ? WITHHELD : text(values[part])))],
      indented: true,
    };
  }
  const shareText = (own: Share) => `${count(own.cases)} (${share(own.share)})`;
  const show = numbers?.[0] ? formatterFor(numbers[0]) : String;
  const pooled = others && `${counted(others.levels, levels.length > 0 ? 'other level' : 'level')}`;
  return [
    { cells: [name] },
    ...(numbers
      ? [
          row('Mean (SD)', numbers, ({ mean, deviation }) => `${show(mean)} (${show(deviation)})`),
          row(
            'Median (IQR)',
            numbers,
            ({ quartiles: [low, median, high] }) => `${show(median)} (${span([low, high], show)})`,
          ),
        ]
      : []),
    ...levels.map(({ level, shares }) => row(level, shares, shareText)),
    ...(others ? [row(pooled!, others.shares, shareText)] : []),
    ...(missing[0] ? [row('Missing', missing, count)] : []),
  ];
}

export function outcomeTables({ target, recipe, collection, options }: Model, { columns, cases }: Study): Table[] {
  const labels = commonestClasses(target, MOST_CLASSES);
  const abreast = labels.length === CLASSES_ABREAST + 1 ? labels.length : CLASSES_ABREAST;
  const sampled = collection?.samplingWeights !== undefined;
  return Array.from({ length: Math.ceil(labels.length / abreast) }, (_, page) => {
    const own = labels.slice(page * abreast, (page + 1) * abreast);
    const parts = [0, ...own.map((label) => label + 1)];
    const rows = columns.flatMap((column) => columnRows(column, parts));
    const names = own.map((label) =>
      familyFor(target).event === null ? target.classes[label] : classText(target, label),
    );
    return table(
      `The columns, by ${target.column}${page > 0 ? ' (continued)' : ''}`,
      ['Column', ...['All', ...names].map((name, at) => `${name}\n(n = ${count(cases[parts[at]])})`)],
      rows,
      {
        notes: [
          columns.some(({ numbers }) => numbers) &&
            'SD is the standard deviation, and IQR the first to the third quartile.',
          columns.some(({ numbers }) => !numbers) &&
            'A level has its count, and its share of the cells that are not missing.',
          target.family === 'trials' && 'Each trial counts once.',
          sampled && `Counts are of rows, and all other figures are weighted by ${options.weights}.`,
          !sampled && options.weights !== undefined && `Each row counts as often as ${options.weights} says.`,
          rows.some(({ cells }) => cells.includes(WITHHELD, 1)) &&
            `A dash stands for fewer than ${FEWEST_SUMMARISED} cases.`,
          columns.length < recipe.inputs.length &&
            `These are the ${columns.length} of ${count(recipe.inputs.length)} columns that move the predictions most.`,
        ],
      },
    );
  });
}

export function rolesTable({ columns }: Report): Table {
  // Of very many columns, those that are not plain predictors matter most.
  const ranked = columns.toSorted((a, b) => +(a.role === 'feature') - +(b.role === 'feature'));
  const listed = columns.length > MOST_COLUMNS ? ranked.slice(0, MOST_COLUMNS / 4) : columns;
  const rows = listed.map(({ name, role, reason, vif }) => [
    name,
    role === 'left-out' ? `left out${reason ? `: ${reason}` : ''}` : role,
    figureOrBlank(vif),
  ]);
  return table('What became of each column', ['Column', 'Role', 'VIF'], rows, {
    words: 2,
    notes: [
      listed.some(({ vif }) => vif !== null) && 'VIF is the generalised variance inflation factor.',
      listed.length < columns.length && `There are ${counted(columns.length - listed.length, 'more column')}.`,
    ],
  });
}
