import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { separationSearch } from '../../../src/core/fit/separation/separation';
import { keepTerms } from '../../../src/core/kernels/matrix';
import { makeProblem } from '../../support/problems';
import { team } from '../../support/team';

/** Numbers take the terms from 1, and then each category's levels after its first. */
function problemOf({ numbers = [], categories = [], labels }) {
  let size = 1;
  const matrix = {
    numbers: numbers.map((values) => ({ term: size++, values: Float64Array.from(values), centre: 0.3, scale: 1.7 })),
    categories: categories.map((codes) => ({
      codes: Int32Array.from(codes),
      terms: Int32Array.from({ length: Math.max(...codes) + 2 }, (_, slot) => (slot < 2 ? -1 : size++)),
    })),
    size,
  };
  const sample = { rows: Int32Array.from(labels.keys()), weights: null, total: labels.length };
  const classes = Math.max(...labels) + 1;
  return { matrix, sample, labels: Int32Array.from(labels), family: classes === 2 ? 'binary' : 'softmax', classes };
}

const searchOf = (problem, explain) =>
  separationSearch(team, problem, { design: { matrix: problem.matrix }, rebasing: [] }, explain);
const search = (problem, explain) =>
  searchOf(problem, explain).inSingleColumns() ?? searchOf(problem, explain).exactly();
const findSeparation = (problem) => search(problem, true);
const isSeparated = (problem) => search(problem, false) !== null;

describe("against scipy's linear programme", () => {
  const cases = readFileSync(new URL('../../fixtures/separation/problems.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const expected = cases.map(({ separatedRows }) => separatedRows > 0);

  test('the verdict is the same', () => {
    expect(cases.map((data) => isSeparated(problemOf(data)))).toEqual(expected);
    expect(cases.map((data) => findSeparation(problemOf(data)) !== null)).toEqual(expected);
  });

  test('the exact method needs no help from the single-column tests', () => {
    expect(cases.map((data) => searchOf(problemOf(data), true).exactly() !== null)).toEqual(expected);
  });

  test('the columns named separate, none can be spared, and no more rows are claimed than are separated', () => {
    let wholeDesigns = 0;
    for (const data of cases) {
      const problem = problemOf(data);
      const [cause] = findSeparation(problem)?.causes ?? [];
      if (cause?.kind !== 'joint') continue;
      const { numbers, categories } = problem.matrix;
      const all = [...numbers.map(({ term }) => [term]), ...categories.map(({ terms }) => Array.from(terms.slice(2)))];
      const named = all.filter((terms) => terms.some((term) => cause.terms.includes(term)));
      const separates = (columns) =>
        isSeparated({ ...problem, matrix: keepTerms(problem.matrix, [0, ...columns.flat()]) });
      expect(separates(named)).toBe(true);
      for (const spare of named) expect(separates(named.filter((terms) => terms !== spare))).toBe(false);
      expect(cause.rows).toBeLessThanOrEqual(data.separatedRows);
      if (named.length < all.length) continue;
      wholeDesigns++;
      expect([cause.rows, cause.complete]).toEqual([data.separatedRows, data.complete]);
    }
    expect(wholeDesigns).toBeGreaterThan(10);
  });
});

test.each([
  [
    'a gap in a number',
    { numbers: [[1, 2, 4, 5]], labels: [1, 1, 0, 0] },
    { complete: true, below: { classes: [1], greatest: 2, rows: 2 }, above: { classes: [0], least: 4, rows: 2 } },
  ],
  [
    'a threshold with ties on it',
    { numbers: [[0, 0, 0, 1, 1]], labels: [0, 1, 0, 1, 1] },
    { complete: false, below: { rows: 0 }, above: { classes: [1], least: 1, rows: 2 } },
  ],
  [
    'one class apart from two',
    { numbers: [[1, 2, 3, 4, 9, 8]], labels: [0, 2, 0, 2, 1, 1] },
    { complete: false, below: { classes: [0, 2], rows: 4 }, above: { classes: [1], rows: 2 } },
  ],
  [
    'a reference level of one class',
    { categories: [[1, 0, 0, 1, 2, 2]], labels: [0, 1, 1, 1, 0, 1] },
    { complete: false, levels: [{ term: null, row: 1, rows: 2, absent: [0] }] },
  ],
  [
    'a level that lacks one of three classes',
    { categories: [[0, 0, 0, 1, 1]], labels: [0, 1, 2, 0, 1] },
    { complete: false, levels: [{ term: 1, row: 3, rows: 2, absent: [2] }] },
  ],
])('%s', (_, data, cause) => {
  expect(findSeparation(problemOf(data)).causes).toMatchObject([cause]);
});

describe.each([2, 3])('with %i classes and thousands of rows', (classes) => {
  const make = () => makeProblem({ rows: 4000, numbers: 12, classes, skip: 0.1 });

  test.each([1e6, 1e9, -1e9, 1e15])('a value of %d is no separation', (value) => {
    const problem = make();
    problem.matrix.numbers[2].values[problem.sample.rows[7]] = value;
    expect(findSeparation(problem)).toBeNull();
  });

  test.each([5, 1e9])('three columns together are found among the rest, beside a value of %d', (value) => {
    const problem = make();
    const [a, b, c] = [1, 4, 9].map((column) => problem.matrix.numbers[column]);
    problem.matrix.numbers[2].values[problem.sample.rows[7]] = value;
    problem.labels = problem.labels.map((label, row) =>
      3 * a.values[row] + b.values[row] - c.values[row] > 9 ? 0 : Math.max(label, 1),
    );
    const [cause] = findSeparation(problem).causes;
    expect(cause).toMatchObject({ kind: 'joint', complete: classes === 2, rows: problem.sample.rows.length });
    expect(new Set(cause.terms)).toEqual(new Set([a.term, b.term, c.term]));
  });
});

test('one row a hair over the line is overlap', () => {
  const numbers = [
    [0, 1, 0, 1, 2, 0.5],
    [0, 0, 1, 1, 2, 0.5],
  ];
  const labels = [0, 1, 1, 1, 1, 0];
  const shifted = (by) => problemOf({ numbers: [numbers[0], numbers[1].with(5, 0.5 + by)], labels });
  expect([-1e-6, 0, 1e-6].map((by) => isSeparated(shifted(by)))).toEqual([true, true, false]);
});
