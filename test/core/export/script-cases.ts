// Files and options for every family, method, derived feature, formula and way of writing a file that scripts repeat.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import Papa from 'papaparse';
import { random } from '../../../src/core/math/random';
import { remembered } from '../../../src/core/math/remembered';
import { parseOptions } from '../../../src/core/options/parse';
import { train } from '../../../src/core/train';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { readTable } from '../../../src/engine/reading/read-table';
import { readSheet } from '../../../src/engine/workbook/workbook';
import { bent, improveOn } from '../../support/improved';
import { PIECES } from '../../support/pieces';
import { sourceOf } from '../../support/table';
import { team } from '../../support/team';
import { fixture } from '../../support/trained';
import { formulaCase } from '../formulas/random';
import { HOSTILE, MODELS } from './cases';

const [data, design, visits, batches] = [
  'analyses/data',
  'design/train',
  'collection/visits',
  'collection/batches',
].map((name) => fixture(`${name}.csv`));

/** Each column is a function of a picker, a whole number below its argument, and the row. */
function table(columns, rows = 240, settings = {}) {
  const next = random(rows + columns.length);
  const below = (most) => Math.floor(next() * most);
  const pick = (...values) => values[below(values.length)];
  const all = [...columns, ...(columns.some(([name]) => name === 'y') ? [] : [['y', () => below(2)]])];
  const cells = Array.from({ length: rows }, (_, row) => all.map(([, cell]) => cell(pick, below, row)));
  return `${Papa.unparse([all.map(([name]) => name), ...cells], { newline: '\n', ...settings })}\n`;
}
const made = (columns, rows?, settings?) => table(Object.entries(columns), rows, settings);

const SIMPLE = { size: (_, below) => below(900) / 10, town: (pick) => pick('Évry', 'Köln', 'Oslo') };
const simple = made(SIMPLE, 60);
const [header, ...lines] = simple.trim().split('\n');
const withLines = (...parts) => `${parts.flat().join('\n')}\n`;

const PLAIN = { features: ['age', 'dose', 'region', 'member'] };
const SOFTMAX = { ...PLAIN, target: 'tier' };
const ORDERED = {
  target: 'grade',
  ordinal: ['none', 'mild', 'moderate', 'severe'],
  features: ['age', 'dose', 'arm'],
  group: false,
};
const VISITS = { features: ['age', 'dose', 'arm'] };
const COUNTED = { target: 'faulty', trials: 'made', features: ['heat', 'line'] };
const [RIDGE, LASSO, NET] = ['l2', 'l1', 'elasticnet'].map((penalty) => ({ penalty, lambda: 0.01, l1Ratio: 0.3 }));
const computed = (formulas) => Object.entries(formulas).map(([name, formula]) => ({ name, formula }));
const onlyComputed = (formulas, more = {}) => ({
  ...RIDGE,
  missing: 'fill',
  computed: computed(formulas),
  features: Object.keys(formulas),
  ...more,
});

const twoDigits = (value) => String(value).padStart(2, '0');
const facts = made({
  a: (pick, below) => pick(below(21) - 10, below(21) - 10, below(200) / 8, ''),
  b: (pick, below) => pick(below(7) - 3, below(7) - 3, below(4), ''),
  who: (pick) => pick('Ng, Mr. Al', 'Ott, Mrs. Bo', 'Day, MR. Cy (x)', 'Cher', '', 'Li, Dr. Di'),
  reading: (pick, below) => pick(`${100 + below(9)}/${70 + below(3)}`, 'none/'),
  smoker: (pick) => pick('Yes', 'no', 'Y', 'No', ''),
  start: (pick, below) =>
    pick(`202${below(4)}-${twoDigits(1 + below(12))}-${10 + below(18)} ${twoDigits(below(24))}:30`, '2021-03-04', ''),
  end: (_, below) => `${1 + below(12)}/${1 + below(28)}/2024`,
  seen: (pick, below) => `${1 + below(28)}-${pick('Jan', 'May', 'Sep')}-2020`,
});

const NASTY = [
  ...HOSTILE,
  'coding: utf-7 +AAo-',
  '"); quit(); ("',
  '{0} %s \\1 $1',
  'if',
  'd',
  'TRUE',
  'a.b',
  'A.B',
  '年龄',
  'x\u202Ey😀',
];
const hostile = table(
  [
    ...NASTY.map((name, at) => [name, (pick, below) => (at % 6 ? below(100) : pick(...NASTY))]),
    ['y', (pick) => pick(...NASTY.slice(-3), NASTY[1])],
  ],
  300,
);
const backticked = (name) => `\`${name.replaceAll('`', '``')}\``;

const workbook = readFileSync('test/fixtures/workbooks/study.xlsx');
const sheet = Buffer.from(await readSheet(resolve('dist'), sourceOf(workbook), 'Visits'));

const borrowed = (...names) => Object.fromEntries(names.map((name) => [name, MODELS[name]]));

/** Name → options, the file's content, its name, and the file that a script reads if that is another. */
export const FITS = {
  plain: () => [PLAIN],
  ...borrowed(
    'derived features',
    'softmax with derived features',
    'products, and edges that are in the bin above',
    'ramps, capped lines, levels and rules',
    'the same, where incomplete rows are dropped',
    'softmax with ramps and rules',
    'kernel',
    'a kernel over filled cells',
    'softmax with a kernel',
    'every slope shrunk to zero',
    'a redundant column',
    'filled cells',
    'dropped rows and unmerged spellings',
    'ordered classes',
    'ordered classes with derived features',
    'events among trials',
    'events among trials with derived features',
    'a prevalence',
    '200 columns',
  ),
  'a column far from zero': () => [PLAIN, data.replaceAll(/^\d+/gm, (age) => Number(age) + 1e7)],
  'references, and numbers as levels': () => [
    {
      features: ['region', 'copies', 'age'],
      categorical: ['copies'],
      references: [
        { column: 'region', level: 'south' },
        { column: 'copies', level: '2' },
      ],
      derived: [{ kind: 'cross', columns: ['copies', 'age'] }],
    },
  ],
  'frequency weights': () => [{ ...PLAIN, weights: 'copies' }],
  'sampling weights': () => [{ ...VISITS, weights: 'w', group: false }, visits],
  groups: () => [VISITS, visits],
  'groups with blanks, and sampling weights': () => [
    { ...VISITS, weights: 'w', group: 'patient_id' },
    visits.replaceAll(/^10[1-5]/gm, ''),
  ],
  'groups and frequency weights': () => [{ features: ['dose', 'region'], weights: 'copies', group: 'age' }],
  'balanced classes': () => [{ ...PLAIN, weights: 'copies', classWeights: 'balanced' }],
  ridge: () => [{ ...PLAIN, ...RIDGE }],
  'a ridge of one term': () => [{ features: ['age'], ...RIDGE }],
  'a lasso whose strength was chosen': () => [{ ...PLAIN, penalty: 'l1', folds: 5 }],
  'a weighted elastic net, for a population': () => [{ ...VISITS, ...NET, weights: 'w', prevalence: 0.1 }, visits],
  'a balanced ridge': () => [{ ...PLAIN, ...RIDGE, classWeights: 'balanced' }],
  'a ridge in the units of the file': () => [{ features: ['dose', 'member'], ...RIDGE, solver: 'gd', scaling: 'none' }],
  'a lasso with strengths': () => [{ ...PIECES, ...LASSO, lambda: 0.002 }, design],
  'an elastic net with strengths': () => [{ ...PIECES, ...NET }, design],
  'ramps and rules without a penalty': () => [PIECES, design],
  'what Improve wrote': () => [{ ...improveOn(bent(600, 1)).options, folds: 0 }, bent(600, 1)],
  'the ridge of a table with more terms than rows': () => [
    {},
    table(
      Array.from({ length: 30 }, (_, at) => [`c${at}`, (pick, below) => (at % 2 ? below(99) : pick('a', 'b', 'c'))]),
      40,
    ),
  ],
  Firth: () => [{}, fixture('fit/separated.csv')],
  'Firth with sampling weights': () => [{ ...VISITS, penalty: 'firth', weights: 'w' }, visits],
  softmax: () => [SOFTMAX],
  'softmax with frequency weights': () => [{ target: 'tier', features: ['dose', 'region'], weights: 'copies' }],
  'softmax with sampling weights': () => [{ ...VISITS, target: 'grade', weights: 'w' }, visits],
  'a softmax lasso': () => [{ ...SOFTMAX, ...LASSO }],
  'a balanced softmax elastic net': () => [{ ...SOFTMAX, ...NET, classWeights: 'balanced' }],
  'one class against the rest, and one left out': () => [
    { ...VISITS, target: 'grade', positive: 'mild', excludeClasses: ['none'] },
    visits,
  ],
  'a softmax ridge of classes that lie far apart': () => [
    { ...RIDGE, lambda: 1e-4 },
    made({
      a: (_, below, row) => 40 + 8 * (row % 3) + below(100) / 10,
      b: (_, below, row) => 190 + 25 * +(row % 3 === 2) + below(15),
      kind: (pick) => pick('f', 'm'),
      y: (_, __, row) => 'abc'[row % 3],
    }),
  ],
  'ordered classes with no groups': () => [ORDERED, visits],
  'ordered classes with sampling weights': () => [{ ...ORDERED, weights: 'w' }, visits],
  'ordered numbers with frequency weights': () => [
    { target: 'y', ordinal: true, weights: 'n' },
    made({ x: (_, below) => 1e6 + below(50), n: (_, below) => below(4), y: (pick) => pick(1, 2.5, 10) }),
  ],
  'ordered classes with strengths': () => [
    { ...PIECES, ...RIDGE, target: 'tier', ordinal: ['a', 'b', 'c'], weights: 'n' },
    design,
  ],
  'an ordered lasso': () => [{ ...ORDERED, ...LASSO }, visits],
  'events and failures': () => [{ ...COUNTED, trials: undefined, failures: 'sound' }, batches],
  'weighted trials in groups': () => [
    { ...COUNTED, features: ['line'], group: 'heat', weights: 'twice', computed: computed({ twice: 'heat % 3' }) },
    batches,
  ],
  'trials by Firth, for a population': () => [{ ...COUNTED, penalty: 'firth', prevalence: 0.05 }, batches],

  'computed columns, a computed target and rows left out': () => [
    {
      target: 'high',
      computed: computed({ high: 'total >= 75', ratio: 'dose / age', old: 'age > 50' }),
      where: 'region != "EAST" and labour > 20',
      excludeRows: [{ column: 'copies', value: 2 }],
      features: ['ratio', 'old', 'member'],
      categorical: ['old'],
    },
  ],
  'formulas of numbers': () => [
    onlyComputed({
      f1: 'a / b + (a - (b - 1)) * -a',
      f2: 'a % b + 7 % (b + 9)',
      f3: '-a ^ 2 + 2 ^ b + (-2) ^ 3',
      f4: 'a ^ b / 1000',
      f5: 'sqrt(a) + log(a) + log10(a) + log2(a) + exp(b)',
      f6: 'round(a / 4) + round(a / 3, 1) + floor(a / 3) + ceil(a / 3)',
      f7: 'min(a, b, 1) + max(2, a) + abs(b) * sign(a)',
      f8: 'sin(a) + cos(b) + tan(a / 50)',
      f9: 'a > 1 or b < 0',
      f10: 'not (0 <= a < 5 and b)',
      f11: 'if(a > 0, b, missing(b), 3, NA)',
      f12: 'coalesce(a, b, 0) + (b in (1, 2)) + f9 * log(2)',
      f13: `if(${Array.from({ length: 70 }, (_, at) => `a < ${at / 3 - 5}, ${at % 7}`).join(', ')}, 9)`,
    }),
    facts,
  ],
  'formulas of text': () => [
    onlyComputed({
      title: 'before(after(who, ","), ".")',
      high: 'number(before(reading, "/"))',
      band: 'if(a < 0, "low", a < 5, "mid", who)',
      g1: 'contains(who, "(x)") + 2 * starts(who, "ng") + 4 * ends(who, "O")',
      g2: 'length(who) + smoker',
      ends: 'coalesce(right(who, 3), left(reading, 2))',
      g3: 'who in ("cher", "Li, Dr. Di")',
      g4: 'left(who, 1) == left(smoker, 1)',
      g5: 'missing(who)',
    }),
    facts,
  ],
  'capitals that have no one small letter': () => [
    onlyComputed({ i1: 'town == "İzmir"', i2: 'starts(town, "is")', s1: 'ends(town, "ος")' }),
    made({ town: (pick) => pick('İzmir', 'İstanbul', 'Islay', 'ΒΟΛΟΣ', 'Πύργος', 'Oslo') }),
  ],
  'formulas of dates': () => [
    onlyComputed(
      {
        stay: 'days(start, end)',
        h1: 'year(start) + quarter(start)',
        month: 'month(end)',
        h2: 'day(seen) + weekday(seen)',
        hour: 'hour(start)',
        h3: 'start > "2021-06-30"',
        h4: 'days(date(2020, b, 30), end)',
      },
      { categorical: ['month'] },
    ),
    facts,
  ],
  ...Object.fromEntries(
    Array.from({ length: 6 }, (_, seed) => [
      `random formulas ${seed}`,
      () => {
        const { model, text } = formulaCase(seed);
        return [model.options, text];
      },
    ]),
  ),
  'hostile names, levels and classes': () => [
    {
      ...RIDGE,
      lambda: 0.1,
      missing: 'fill',
      computed: computed({ [NASTY[4] + '\n']: `${backticked(NASTY[0])} == '"); quit(); ("'` }),
      where: `not contains(${backticked(NASTY[6])}, "$1")`,
      derived: [{ kind: 'cross', columns: [NASTY[0], NASTY[1]] }],
    },
    hostile,
    'a "b" [1]{2}*\'.csv',
  ],
  'a target that names an encoding': () => [
    { target: 'coding: utf-7 +AAo-1/0' },
    simple.replace(',y', ',coding: utf-7 +AAo-1/0'),
  ],
};

export const FILES = {
  'semicolons and decimal commas': () => [
    {},
    made(
      {
        a: (_, below) => `${below(9)},${below(99)}`,
        b: (_, below) => `${1 + below(9)}.${100 + below(899)},5 €`,
        c: (pick) => pick('1,5', '2', '2,0'),
      },
      90,
      { delimiter: ';' },
    ),
  ],
  'numbers as people write them': () => [
    { missing: 'fill' },
    made({
      pay: (pick, below) =>
        pick(`$${1 + below(90)},${100 + below(899)}.50`, `($${below(900)})`, '$ -', `−${below(50)}`),
      mass: (pick, below) => pick(`${below(90)} kg`, `${below(90)}.5 KG`, `${below(90)}kg`, '?'),
      rate: (pick, below) => pick(`${below(90)}%`, `${below(90)}.5%`, `0.${10 + below(80)}`),
      share: (pick, below) => pick(`${below(90)}%`, `0.${10 + below(80)}`, `0.${10 + below(80)}`),
      coded: (pick, below, row) =>
        row % 9 ? pick(below(60), `'${below(60)}'`) : pick(-999, '.', '#N/A', '.a', 'refused'),
      both: (pick, below) => `${below(9)}${pick('.', ',')}${below(9)}`,
    }),
  ],
  'cells that are kept as text for Excel': () => [
    { missing: 'fill' },
    made({
      size: (pick, below) => pick(`="${below(90)}.5"`, `="-${below(90)}"`, '=""'),
      zip: (pick) => pick('="01875"', '="90210"', `="l'Isle"`, "'Oslo'"),
    }).replaceAll(/"=""(.*?)"""(?=,)/g, '="$1"'),
  ],
  'a minus at the end': () => [
    {},
    made({ balance: (pick, below) => `${1 + below(9)}.${100 + below(899)},50${pick('-', '')}` }, 90, {
      delimiter: ';',
    }),
  ],
  'shortened currencies and invisible characters': () => [
    {},
    made({
      fee: (pick, below) => `${pick('Rs. ', 'Rs.', 'Rs ')}${below(900)}`,
      rent: (pick, below) => pick(`kr. ${below(900)}`, `${below(900)}.5 kr.`),
      pasted: (pick, below) => pick(`\u202a${below(90)}.5\u202c`, `\u200e\u2011${below(90)}`, `'${below(90)}`),
      town: (pick) => pick('Oslo', 'Oslo\u200b', '\u202aHaifa\u202c', 'Haifa'),
    }),
  ],
  'thousands among both decimal marks': () => [
    {},
    made({
      points: (pick, below) =>
        pick(`${below(900)}.5`, `${below(900)}.25`, '1,234.5', '2.345,5', '7,5', '3,456', '3.456'),
      millions: (pick, below) => pick(`${below(9e6)},5`, `${below(9e6)}.5`, '1,234,567', '2.345.678', '12,34,567'),
    }),
  ],
  'labels as people write them': () => [
    { missing: 'fill', missingCodes: [{ column: 'mood', codes: ['refused', '9'] }] },
    made({
      mood: (pick) => pick('Good', ' good ', 'GOOD.', "'bad'", 'bad', 'Refused', '9', 'n/a'),
      land: (pick) => pick('NA', 'DE', 'FR', 'NULL'),
      zip: (pick) => pick('01875', '1875', '10001'),
      box: (pick) => pick('x', 'X', '', ''),
      tick: (pick) => pick('1', ''),
      nine: (pick) => pick(1, 9, 12, 'NA'),
      y: (pick) => pick('Yes', 'Y', 'no', 'No', 'NA'),
    }),
  ],
  'no header': () => [{ target: 'column3' }, withLines(lines)],
  'repeated and blank names': () => [
    {},
    made({ id: (_, below) => below(99), ...SIMPLE, z: (_, below) => below(9) }).replace(/.*/, ',size,town,size,y'),
  ],
  'row names': () => [
    {},
    withLines(
      header,
      lines.map((line, at) => `r${at},${line}`),
    ),
  ],
  'ragged rows': () => [{}, withLines(header, lines.slice(0, 9), '1,Oslo', '', ',,', '1,Oslo,1,7', lines.slice(9))],
  inches: () => [{}, simple.replaceAll('Oslo', '5" nail')],
  'windows-1252': () => [{ encoding: 'windows-1252' }, Buffer.from(simple, 'latin1')],
  'a byte-order mark and CRLF': () => [{}, `\uFEFF${simple.replaceAll('\n', '\r\n')}`],
  'CRLF inside cells': () => [{}, simple.replaceAll('Oslo', '"Old\nOslo"').replaceAll('\n', '\r\n')],
  'a wave dash in Shift JIS': () => [
    { encoding: 'shift_jis' },
    Buffer.from(made({ 'size\x81\x7c': SIMPLE.size, age: (pick) => pick('20\x81\x6029', '30\x81\x60') }), 'latin1'),
  ],
  'Mac Cyrillic': () => [{ encoding: 'x-mac-cyrillic' }, Buffer.from(simple, 'latin1')],
  'a name that R takes for standard input': () => [{}, simple, 'stdin'],
  'UTF-16 with tabs': () => [{}, Buffer.from(`\uFEFF${simple.replaceAll(',', '\t')}`, 'utf16le')],
  'titles and units': () => [{}, withLines('The "2024 survey', '', header, '(cm),(name),(yes)', lines)],
  'a repeated header and totals': () => [
    {},
    withLines(
      header,
      lines.slice(0, 30),
      header,
      lines.slice(30),
      `${lines.reduce((sum, line) => sum + parseFloat(line), 0).toFixed(1)},Total,1`,
    ),
  ],
  'lines in quotes': () => [
    {},
    withLines([header, ...lines].map((line) => `"${line.replace('Oslo', '""Oslo, N""')}"`)),
  ],
  'a workbook': () => [
    { target: 'relapsed', computed: computed({ month: 'month(seen)' }) },
    sheet,
    'study.xlsx [Visits]',
    ['study.xlsx', workbook],
  ],
  spaces: () => [{}, simple.replaceAll(',', '  ').replaceAll('Oslo', '"Old Oslo"')],
};

/** Spark takes a row with spare separators for a ragged one, so this file is for R and Python alone. */
export const SPARE_SEPARATORS = withLines(header, lines.with(20, `${lines[20]},,`));

export const scriptCase = remembered((name) => {
  const [given, content = data, title = 'data.csv', file = [title, content]] = (FITS[name] ?? FILES[name])();
  return { model: modelFrom(content, title, given), files: [file] };
});

/** By way of its file, so that whatever a script needs has been stored. */
export function modelFrom(content, name, given) {
  const options = parseOptions({ target: 'y', folds: 0, ...given });
  const { table } = readTable(team, sourceOf(content, name), options);
  return parseModel(
    formatModel(train(team, table, options, { name, hash: '' }, undefined, { curves: false }).result.model),
  );
}

export const NAMES = Object.keys({ ...FITS, ...FILES });

const each = (message, ...names) => Object.fromEntries(names.map((name) => [name, message]));
const FIRTH = each(
  /Firth's method.*R script/,
  'Firth',
  'Firth with sampling weights',
  'trials by Firth, for a population',
);
const OWN_STRENGTHS = each(/elastic net strengths of their own.*R script/, 'an elastic net with strengths');

/** For each format, the cases that it must refuse, and what it must say. */
export const REFUSED = {
  r: each(/no lasso or elastic net for ordered classes.*ridge/, 'an ordered lasso'),
  python: {
    ...FIRTH,
    ...OWN_STRENGTHS,
    ...each(
      /no penalty for ordered classes.*R script/,
      'ordered classes with derived features',
      'ordered classes with strengths',
      'an ordered lasso',
    ),
    ...each(/ordered classes with sampling weights.*R script/, 'ordered classes with sampling weights'),
  },
  pyspark: {
    ...FIRTH,
    ...OWN_STRENGTHS,
    ...each(/no model for ordered classes.*softmax/, ...NAMES.filter((name) => name.includes('ordered'))),
    ...each(
      /plain CSV.*R or Python script/,
      'titles and units',
      'a repeated header and totals',
      'lines in quotes',
      'a workbook',
      'spaces',
    ),
  },
};
