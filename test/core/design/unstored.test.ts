// Ramps, rules and capped lines are computed as a tile is loaded. They must equal the expressions that prediction evaluates.
import { expect, test } from 'vitest';
import { basesOf, termValues } from '../../../src/core/design/basis';
import { compute } from '../../../src/core/design/compute';
import { learnDesign } from '../../../src/core/design/learn';
import { unitsOf } from '../../../src/core/fit/units';
import { allValues } from '../../../src/core/kernels/factors';
import { keepingRows } from '../../../src/core/kernels/kept-rows';
import { runPass } from '../../../src/core/kernels/pass';
import { scoreRows } from '../../../src/core/kernels/rows';
import { pickRows } from '../../../src/core/kernels/sample';
import { parseOptions } from '../../../src/core/options/parse';
import { select } from '../../../src/core/selection/select';
import { searchedCase } from '../../support/pieces';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';

const { text, options: given } = searchedCase(6001, { ramps: 40, rules: 60 });
const options = parseOptions(given);
const selection = select(tableOf(text, options), options);
const whole = learnDesign(team, selection, selection.sample, options);
const rowsWhere = (keeps) => pickRows(selection.sample, selection.sample.rows.filter(keeps));
const fold = rowsWhere((row) => row % 5 > 0);

/** Each term's value in the file's units. */
function byExpressions({ recipe, inputs }, rows) {
  const cells = inputs.map((input) => input.cells);
  const all = compute(team, basesOf(recipe).flatMap(termValues), cells, rows);
  const terms = Array.from({ length: all.length / rows.length }, (_, j) =>
    all.subarray(j * rows.length, (j + 1) * rows.length),
  );
  return [new Float64Array(rows.length).fill(1), ...terms];
}

const furthest = (values, wanted) => wanted.reduce((most, value, i) => Math.max(most, Math.abs(value - values[i])), 0);

test.each([
  ['all the rows', whole, selection.sample],
  ['rows that lie far apart', whole, rowsWhere((row) => row % 97 === 3)],
  ["a fold's design", learnDesign(team, selection, fold, options, whole), rowsWhere((row) => row % 5 === 0)],
])('the kernels give each term its expression, on %s', (_, design, { rows }) => {
  const { matrix, terms } = design;
  const { centres, scales } = unitsOf(matrix);
  byExpressions(design, rows).forEach((wanted, j) => {
    const loaded = scoreRows(team, matrix, rows, new Float64Array(matrix.size).with(j, scales[j]));
    const values = loaded.map((value) => value + centres[j]);
    expect(furthest(values, wanted), terms[j].name).toBeLessThan(1e-13);
  });
});

test.each([false, true])('rows that stay loaded have the same terms, where rough is %s', (rough) => {
  const { matrix } = whole;
  const { centres, scales } = unitsOf(matrix);
  const means = byExpressions(whole, fold.rows).map(
    (values, j) => (values.reduce((sum, value) => sum + value) / values.length - centres[j]) / scales[j],
  );
  const pass = { matrix, sample: fold, loss: { kind: 'moments' }, coefficients: new Float64Array(matrix.size) };
  keepingRows(team, { matrix, labels: selection.target.labels, samples: [fold], rough }, ([kept]) => {
    expect([kept.length > 1, kept[0].cellStride < kept[0].stride]).toEqual([true, rough]);
    expect(furthest(runPass(team, { ...pass, kept, alone: true }).gradient, means)).toBeLessThan(rough ? 1e-7 : 1e-12);
  });
});

test('loops outside the kernels read the same terms', () => {
  const wanted = byExpressions(whole, selection.sample.rows);
  for (const { term, values } of whole.matrix.numbers)
    expect(furthest(allValues(values), wanted[term]), whole.terms[term].name).toBeLessThan(1e-13);
});

test('only logarithms and the terms for missing cells are stored', () => {
  const { matrix, terms, recipe } = whole;
  const stored = matrix.numbers.filter(({ values }) => !Array.isArray(values));
  const own = stored.filter(({ values }) => !selection.inputs.some((column) => column.values === values));
  const kinds = new Set(own.map(({ term }) => recipe.features[terms[term].feature].kind));
  expect([...kinds]).toEqual(['log', 'missing']);
});
