// Models of every kind, each with rows to score and our own probabilities for them.
import Papa from 'papaparse';
import { random } from '../../../src/core/math/random';
import { predictRow } from '../../../src/core/prediction/row';
import { DATA, PLAIN, trained } from '../analyses/data';
import { PIECES, searchedCase } from '../../support/pieces';
import { fixture } from '../../support/trained';

export const HOSTILE = [
  '<img onerror=x>',
  "'); DROP TABLE t;--",
  '=1+1',
  '[a](command:x)',
  '*/ throw 1 /*',
  'back\\slash\\',
  "\\'; --",
  'a `tick` and a "quote"',
  '${x}',
  'two\nlines',
  'a | b',
  '</script>',
  '__proto__',
  'constructor',
  '-1.5',
];

const next = random(7);
const pick = (values) => values[Math.floor(next() * values.length)];
const csv = (columns, rows) =>
  Papa.unparse([
    columns.map(([name]) => name),
    ...Array.from({ length: rows }, () => columns.map(([, cell]) => cell())),
  ]);
const coin = ['y', () => pick([0, 1])];

/** Every name is a column, by turns of levels and of numbers, and every name is a level and a class. */
const hostile = (names) =>
  csv(
    [...names.map((name, i) => [name, i % 4 ? next : () => pick(HOSTILE)]), ['y */ ${x}', () => pick(names.slice(-7))]],
    150,
  );

const RIDGE = { penalty: 'l2', lambda: 0.01 };
const EVERY_FEATURE = {
  features: ['age', 'dose', 'parts', 'labour', 'region', 'member'],
  derived: [
    { kind: 'polynomial', column: 'age', degree: 3 },
    { kind: 'log', column: 'dose' },
    { kind: 'bins', column: 'parts', count: 4 },
    { kind: 'spline', column: 'labour' },
    { kind: 'cross', columns: ['age', 'labour'] },
    { kind: 'cross', columns: ['age', 'member'] },
    { kind: 'cross', columns: ['region', 'member'] },
  ],
};
const gaps = csv(
  [
    ['x', () => (next() < 0.1 ? '' : next())],
    ['town', () => pick(['Évry', 'St. Ives', 'etc.', 'ΟΔΟΣ', ''])],
    ['country', () => pick(['NA', 'DE', 'FR'])],
    ['genotype', () => pick(['AA', 'Aa', 'aa'])],
    ['grade', () => pick([1, 2.5, -3, ''])],
    ['zip', () => pick(['01875', '00501', '10001'])],
    coin,
  ],
  300,
);

const wide = (columns) => [
  { target: 'y', ...RIDGE, lambda: 1 },
  csv([...Array.from({ length: columns }, (_, j) => [`x${j}`, next]), coin], 30),
];

const ORDERED = { target: 'grade', ordinal: ['none', 'mild', 'moderate', 'severe'], features: ['age', 'dose', 'arm'] };
const COUNTED = { target: 'faulty', trials: 'made', features: ['heat', 'line'] };
const [visits, batches] = ['visits', 'batches'].map((name) => fixture(`collection/${name}.csv`));
const curved = (column, category) => [
  { kind: 'spline', column },
  { kind: 'cross', columns: [column, category] },
];

/** Name → options and CSV text. */
export const MODELS = {
  plain: () => [{ ...PLAIN, threshold: 0.3 }],
  'derived features': () => [{ target: 'y', ...EVERY_FEATURE }],
  'softmax with derived features': () => [{ target: 'tier', ...EVERY_FEATURE }],
  'products, and edges that are in the bin above': () => [
    {
      target: 'y',
      features: ['age', 'dose', 'parts'],
      derived: [
        { kind: 'products', columns: ['dose', 'parts'], degree: 3 },
        { kind: 'bins', column: 'age', edges: [30, 45, 60], right: false },
      ],
    },
  ],
  'ramps, capped lines, levels and rules': () => [{ target: 'y', ...PIECES, ...RIDGE }, fixture('design/train.csv')],
  'the same, where incomplete rows are dropped': () => [
    { target: 'y', ...PIECES, ...RIDGE, missing: 'drop', newLevels: 'unscored' },
    fixture('design/train.csv'),
  ],
  'softmax with ramps and rules': () => [{ target: 'tier', ...PIECES, ...RIDGE }, fixture('design/train.csv')],
  '300 ramps and 800 rules': () => {
    const { options, text } = searchedCase(200, { ramps: 300, rules: 800 });
    return [options, text];
  },
  kernel: () => [{ ...PLAIN, ...RIDGE, kernel: { centres: 15 } }],
  'a kernel over filled cells': () => [{ target: 'y', ...RIDGE, missing: 'fill', kernel: { centres: 20 } }, gaps],
  'softmax with a kernel': () => [{ ...PLAIN, ...RIDGE, target: 'tier', kernel: { centres: 6 } }],
  'every slope shrunk to zero': () => [{ target: 'y', ...EVERY_FEATURE, penalty: 'l1', lambda: 10 }],
  'a redundant column': () => [{ target: 'y', features: ['parts', 'labour', 'total'] }],
  'a column far from zero': () => [PLAIN, DATA.replaceAll(/^\d+/gm, (age) => Number(age) + 1e12)],
  'filled cells': () => [{ target: 'y', missing: 'fill', categorical: ['grade'] }, gaps],
  'dropped rows and unmerged spellings': () => [{ target: 'y', mergeSpellings: false, categorical: ['grade'] }, gaps],
  'hostile names': () => [{ target: 'y */ ${x}', ...RIDGE }, hostile(HOSTILE)],
  'hostile names that Spark can hold': () => [
    { target: 'y */ ${x}', ...RIDGE },
    hostile(HOSTILE.filter((name) => !name.includes('${'))),
  ],
  'ordered classes': () => [ORDERED, visits],
  'ordered classes with derived features': () => [{ ...ORDERED, ...RIDGE, derived: curved('age', 'arm') }, visits],
  'ordered classes with a kernel': () => [{ ...ORDERED, ...RIDGE, kernel: { centres: 6 } }, visits],
  'ordered classes with no slope left': () => [{ ...ORDERED, penalty: 'l1', lambda: 10 }, visits],
  'events among trials': () => [COUNTED, batches],
  'events among trials with derived features': () => [
    { ...COUNTED, penalty: 'l1', lambda: 0.002, derived: curved('heat', 'line') },
    batches,
  ],
  'a prevalence': () => [{ ...PLAIN, prevalence: 0.02 }],
  '200 columns': () => wide(200),
  '1,100 columns': () => wide(1100),
  'levels that have no effect when unseen': () => {
    const columns = [['site', () => `s${Math.floor(next() * 2500)}`], ['grade', () => pick([1, 2, 3])], coin];
    return [{ target: 'y', ...RIDGE, categorical: ['grade'] }, csv(columns, 7000)];
  },
};

function oddCells(input) {
  const missing = [null, '', 'NA', 'na', ' #N/A '];
  if (input.kind === 'number') return [...missing, '.', 'word', NaN, Infinity, 0, -1, 1e6, -1e6, String(input.typical)];
  const levels = input.levels.slice(0, 5);
  const respelled = input.numeric
    ? (level) => [`${level}e0`, 99]
    : (level) => [
        level.toUpperCase(),
        level.toLowerCase(),
        ` ${level} `,
        `${level}.`,
        `${level}..`,
        level.replace(/\.$/, ''),
      ];
  return [...missing, 'never seen', 'toString', ...levels.flatMap(respelled)];
}

/** Rows of the training file, and then copies of one with a single odd cell. Cells are in the order of `names`. */
export function exportCase(name) {
  const { model, report, selection } = trained(...MODELS[name]());
  model.data.name = 'a\nthrow\rb\u2028throw */ ${x} \\\n.csv';
  const { inputs } = model.recipe;
  const cellAt = (column, row) => {
    if (column.kind === 'number') return column.values[row];
    const level = column.levels[column.codes[row]] ?? null;
    return column.numeric && level !== null ? Number(level) : level;
  };
  const rows = Array.from(selection.sample.rows.subarray(0, 100), (row) =>
    selection.inputs.map((it) => cellAt(it, row)),
  );
  const ordinary = rows.length;
  inputs.slice(0, 8).forEach((input, i) => rows.push(...oddCells(input).map((cell) => rows[0].with(i, cell))));
  const expected = rows.map((cells) =>
    predictRow(
      model,
      cells.map((cell) => String(cell ?? '')),
    ),
  );
  return { model, report, names: inputs.map((input) => input.name), rows, ordinary, expected };
}

/** The odd rows hold words. Without them, a column of numbers can have a number type. */
export const ordinaryRows = (example) => ({
  ...example,
  rows: example.rows.slice(0, example.ordinary),
  expected: example.expected.slice(0, example.ordinary),
});
