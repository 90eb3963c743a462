// Models of seeded random formulas, each with new rows that have only the source columns.
import Papa from 'papaparse';
import { columnsRead } from '../../../src/core/formulas/stored';
import { random } from '../../../src/core/math/random';
import { predictRow } from '../../../src/core/prediction/row';
import { formatModel, parseModel } from '../../../src/engine/model-file';
import { tableOf } from '../../support/table';
import { fitOn } from '../../support/trained';

const SOURCES = ['a', 'b', 'Weight (kg)', 'price', 'region', 'name', 'smoker', 'seen', 'born', 'code'];

function makers(next) {
  const whole = (below) => Math.floor(next() * below);
  const pick = (values) => values[whole(values.length)];
  const two = (below, from = 0) => String(from + whole(below)).padStart(2, '0');
  const letters = () => Array.from({ length: 2 + whole(4) }, () => pick(Array.from('abcdeéø'))).join('');

  /** New rows also have levels that training never saw. */
  const row = (isNew) =>
    [
      String(whole(9) - 3),
      (20 * next() - 5).toFixed(2),
      String(50 + whole(40)),
      `$${(whole(9000) + 500).toLocaleString('en-US')}`,
      pick(['North', 'North', 'north', 'South', 'East', 'Île', ...(isNew ? ['West', 'SOUTH'] : [])]),
      `${letters()}, ${pick(['Mr', 'Mrs', 'Dr', 'Émir'])}. ${letters()}${pick(['', ' 12', ' 3.5'])}`,
      pick(['yes', 'no', 'Yes', 'no']),
      `${2020 + whole(5)}-${two(12, 1)}-${two(28, 1)}${pick([' ', 'T'])}${two(24)}:${two(60)}`,
      `${1 + whole(28)}/${1 + whole(12)}/${1950 + whole(60)}`,
      `${2020 + whole(5)}${two(12, 1)}${two(28, 1)}`,
    ].map((cell) => (next() < 0.08 ? pick(['', '', 'NA']) : cell));

  /** One of the leaves at the last depth, and otherwise most often one of the forms, with a part for each capital in braces. */
  function part(kind, depth, earlier) {
    const { leaves, forms } = GRAMMAR[kind];
    if (depth === 0 || next() < 0.15) return pick([...leaves, ...earlier[kind]]);
    return pick(forms).replaceAll(/\{(\w)\}/g, (_, inner) => part(inner, depth - 1, earlier));
  }
  return { row, part, pick };
}

const split = (text) => text.split(/;\s+/);

/** Numbers, tests, texts and dates. Engines differ in the last digit of a logarithm, so no test or rounding is made of one. */
const GRAMMAR = {
  N: {
    leaves: split('a; b; a; b; `Weight (kg)`; price; 0; 2; -1.5; hour(seen)'),
    forms:
      split(`({N} + {N}); ({N} - {N}); {N} * {N}; {N} / {N}; ({N} % {N}); ({N})^2; -({N}); abs({N}); sign({N}); sqrt({N});
      floor({N}); ceil({N}); round({N}); round({N}, 1); min({N}, {N}); max({N}, {N}, {N}); coalesce({N}, {N}); if({B}, {N}, {N});
      if({B}, {N}, NA); ({B}); length({T}); number(right({T}, 3)); year({D}); quarter({D}); month({D}); day({D}); weekday({D}); days({D}, {D})`),
  },
  F: {
    leaves: ['log(b)'],
    forms:
      split(`log({N}); log10({N}); log2({N}); log1p({N}); log({N}, {N}); sin({N}) + cos({N}); tan(min(abs({N}), 1)); {N};
      min(exp({N}), 9); min(abs(({N}) ^ ({N})), 9); min(exp(a * 200) * exp(b * 90) / exp(-a * 150), 9)`),
  },
  B: {
    leaves: split(`a > 0; smoker == "Y"; region == "north"; region in ("île", "West"); missing(b)`),
    forms:
      split(`{N} < {N}; {N} <= {N}; {N} > {N}; {N} >= {N}; {N} = {N}; {N} != {N}; -1 < {N} <= 5; {N} in (1, 2, a); ({B} and {B});
      ({B} or {B}); (not {B}); (smoker or {B}); missing({N}); missing({T}); {T} == {T}; {T} in ("mr", "émir", "South");
      contains({T}, "É"); starts({T}, "a"); ends({T}, "h"); {D} < {D}; {D} >= "2022-06-15"`),
  },
  T: {
    leaves: split(`region; name; smoker; before(after(name, ","), ".")`),
    forms:
      split(`if({B}, {T}, {T}); if({B}, "it's", {T}); if({B}, {T}, ""); coalesce({T}, "none"); before({T}, "r"); after({T}, ". ");
      after({T}, "a"); left({T}, 1); right({T}, 2)`),
  },
  D: {
    leaves: ['seen', 'born'],
    forms: split('({D} + a); min({D}, {D}); if({B}, {D}, {D}); date(2024, a, 30); coalesce({D}, code)'),
  },
};

/** `expected` is what the panel's what-if gives, from the model as a file holds it. */
export function formulaCase(seed) {
  const next = random(seed);
  const { row, part, pick } = makers(next);
  const earlier = { N: [], F: [], B: [], T: [], D: [] };
  const computed = Array.from('NBTNF', (kind, at) => {
    const name = `${kind} ${at}`;
    // A column in each keeps it from being a constant.
    const own = part(kind, 3, earlier);
    const formula = kind === 'T' ? `left(${own}, 1)` : kind === 'B' ? own : `${own} + a`;
    earlier[kind].push(`\`${name}\``);
    return { name, formula };
  });
  const training = Array.from({ length: 150 }, () => [...row(false), pick(['0', '1'])]);
  const options = {
    computed,
    features: [...computed.map(({ name }) => name), 'b', 'region'],
    categorical: seed % 3 === 0 ? ['B 1'] : [],
    penalty: 'l2',
    lambda: 0.05,
    group: false,
  };
  const text = Papa.unparse([[...SOURCES, 'y'], ...training]);
  const gaps = tableOf(text, options).columns.reduce((sum, { madeOf, missing }) => sum + (madeOf ? missing : 0), 0);
  // Incomplete rows are dropped in some cases, but only where that leaves enough.
  const missing = seed % 2 === 0 && gaps < 110 ? 'drop' : 'fill';
  const file = formatModel(fitOn(text, { ...options, missing }).model);
  const model = parseModel(file);
  const rows = Array.from({ length: 40 }, () => row(true));
  const positions = columnsRead(model.recipe).map(({ name }) => SOURCES.indexOf(name));
  const expected = rows.map((cells) =>
    predictRow(
      model,
      positions.map((at) => cells[at]),
    ),
  );
  return { model, file, text, names: SOURCES, rows, csv: Papa.unparse([SOURCES, ...rows]), expected, ordinary: 0 };
}
