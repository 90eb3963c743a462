import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { explainColumn, explainTerm } from '../../../src/core/explain/explain';
import { change, changeBetween } from '../../../src/core/explain/words';
import { csvOf } from '../../support/csv';
import { fitOn } from '../../support/trained';

/** Groups of 100 rows, each with its number of events, so that every odds ratio can be worked out by hand. */
function grouped(groups, options = {}) {
  const names = Object.keys(groups[0][0]);
  const columns = Object.fromEntries(names.map((name) => [name, (i) => groups[Math.floor(i / 100)][0][name]]));
  const y = (i) => (i % 100 < groups[Math.floor(i / 100)][1] ? 'yes' : 'no');
  return fitOn(csvOf({ ...columns, y }, 100 * groups.length), { target: 'y', ...options }).model;
}

/** The odds are 1/4, 1 and 4. */
const rising = (...values) => values.map((x, i) => [{ x }, [20, 50, 80][i]]);
const said = (model, term = 1) => explainTerm(model, model.terms.at(term));

test.each([
  [rising(0, 1), {}, 'For x = 1 rather than 0, the odds that y = yes are 4.00 times as high.'],
  [rising('b', 'a'), {}, 'For x = b rather than a, the odds that y = yes are 75% lower.'],
  [rising(3, 5, 7), {}, 'For each increase of 1 in x, the odds that y = yes are 2.00 times as high.'],
  [rising(20_000, 24_000, 28_000), {}, 'For each increase of 1,000 in x, the odds that y = yes are 41% higher.'],
  [rising(0.009, 0.005, 0.001), {}, 'For each increase of 0.001 in x, the odds that y = yes are 29% lower.'],
  [
    rising(1, 2, 4),
    { derived: [{ kind: 'log', column: 'x' }] },
    'For each doubling of x, the odds that y = yes are 4.00 times as high.',
  ],
  [
    rising(1, 2, 6),
    { derived: [{ kind: 'bins', column: 'x', count: 3 }] },
    'For x above 1 and up to 2, rather than 1 or less, the odds that y = yes are 4.00 times as high.',
  ],
  [
    rising(1, 2, 6),
    { derived: [{ kind: 'spline', column: 'x', degreesOfFreedom: 2 }] },
    'For x = 1 rather than 2, along a smooth curve, the odds that y = yes are 75% lower.',
  ],
])('%j %j', (groups, options, sentence) => expect(said(grouped(groups, options))[0]).toBe(sentence));

test("the interval is Woolf's, and the effect per standard deviation follows", () => {
  // exp(log 4 ± 1.96 √(1/20 + 1/80 + 1/50 + 1/50)), and 4^√(2/3)
  expect(said(grouped(rising(0, 1)))[1]).toBe('The 95% interval is 2.14 to 7.49 times as high.');
  expect(said(grouped(rising(0, 1, 2)))[2]).toMatch(/deviation of x \(0.81\d\), the odds are 3.1\d times as high/);
  expect(
    said(
      grouped([
        [{ x: 0 }, 50],
        [{ x: 1 }, 52],
      ]),
    )[1],
  ).toContain('includes no effect');
});

test('the intercept is a probability, with a warning where 0 never occurs', () => {
  expect(said(grouped(rising('a', 'b')), 0)[0]).toBe(
    'With every category at its reference level, the probability that y = yes is 20%.',
  );
  expect(said(grouped(rising(3, 5, 7)), 0).at(-1)).toContain('0 is outside the range of x');
});

test('a cross is a ratio of odds ratios, and its columns say where their own effects hold', () => {
  const cells = [
    ['a', 0, 50],
    ['a', 1, 50],
    ['b', 0, 20],
    ['b', 1, 80],
  ];
  const model = grouped(
    cells.map(([g, x, events]) => [{ g, x }, events]),
    { derived: [{ kind: 'cross', columns: ['x', 'g'] }] },
  );
  expect(said(model)[0]).toBe('For g = b rather than a, the odds that y = yes are 75% lower where x = 0.');
  expect(said(model, -1)[0]).toContain(
    'For g = b rather than a, the odds ratio for x = 1 rather than 0 is 16.0 times as high.',
  );
});

test.each([
  [rising(0, 1), { penalty: 'l1', lambda: 1 }, /shrank x to exactly zero/],
  [rising(0, 1), { penalty: 'l2', lambda: 0.1 }, /no interval/],
  [
    [
      [{ x: 0 }, 0],
      [{ x: 1 }, 100],
    ],
    { penalty: 'none' },
    /did not converge/,
  ],
  [
    [
      [{ x: 0 }, 0],
      [{ x: 1 }, 100],
    ],
    {},
    /profile interval.*Firth/,
  ],
  [rising(0, 1, 2), { kernel: {}, lambda: 0.1 }, /one of 3 kernel terms/],
  [rising(0, 3, 4), { derived: [{ kind: 'polynomial', column: 'x' }] }, /bends the curve of x: it raises the odds/],
])('the kind of fit is said: %#', (groups, options, words) => {
  expect(said(grouped(groups, options), -1).join(' ')).toMatch(words);
});

test('softmax names both classes', () => {
  const { model } = fitOn(readFileSync('media/samples/three-classes.csv'), { target: 'commute' });
  expect(said(model, -1)[0]).toMatch(
    /^For parking = Paid rather than Free, the odds that commute = Car rather than Bike are \d+% lower/,
  );
});

test('a column is explained by its role', () => {
  const { model, report } = fitOn(readFileSync('media/samples/collinear.csv'), {
    target: 'sold_quickly',
    exclude: ['roof_age'],
  });
  const about = (name) =>
    explainColumn(
      model,
      name,
      report.columns.find((column) => column.name === name),
    ).join(' ');
  expect(about('sold_quickly')).toContain('probability that sold_quickly = yes');
  expect(about('roof_age')).toContain('not in the model');
  expect(about('total_fees')).toContain('exact combination');
  expect(about('rooms')).toMatch(/collinear with floor_area_m2.*VIF 12.7.*association/);
});

test.each([
  [change(0), 'unchanged'],
  [change(-Math.log(250)), '1/250 as high'],
  [change(800), 'over a million times as high'],
  [changeBetween(Math.log(0.5), Math.log(0.9)), '10% to 50% lower'],
  [changeBetween(Math.log(1.121), Math.log(1.124)), '12.1% to 12.4% higher'],
  [changeBetween(Math.log(0.001), Math.log(0.5)), '50% lower to 1/1,000 as high'],
  [changeBetween(Math.log(0.9), Math.log(1.2)), '10% lower to 20% higher'],
])('%s', (text, expected) => expect(text).toBe(expected));

test('a zero in a fit that did not converge is not put down to the penalty', () => {
  const model = { ...grouped(rising(0, 1), { penalty: 'l1', lambda: 1 }), converged: false };
  expect(said(model).join(' ')).toContain('did not converge');
  expect(said(model).join(' ')).not.toContain('shrank');
});
