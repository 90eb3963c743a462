// Curves on a column with one far-out cell. test/fixtures/far/make.R says how R's answers were found.
import { expect, test } from 'vitest';
import { expectNear, fitOn, fixture } from '../../support/trained';

const expected = JSON.parse(fixture('far/expected.json'));
const near = fixture('far/near.csv');
const withRow = (x, y, text = near) => `${text}${x},0,s1,${y},1\n`;
const polynomial = (degree) => ({ features: ['x', 'z'], derived: [{ kind: 'polynomial', column: 'x', degree }] });
const termZ = ({ terms }) => terms.find(({ name }) => name === 'z');

function expectFit(text, options, { z, logLikelihood, clustered }) {
  const { model } = fitOn(text, { ...options, group: false });
  expect(model).toMatchObject({ method: 'ml', converged: true });
  expectNear(termZ(model), z, 1e-6);
  expectNear(model.fit.logLikelihood, logLikelihood, 1e-7);
  if (clustered) expectNear(termZ(fitOn(text, { ...options, group: 'site' }).model).standardError, clustered, 1e-6);
}

test.each(expected.polynomials)('a polynomial of degree $degree, with a cell of $x in class $y', (found) => {
  expectFit(withRow(found.x, found.y), polynomial(found.degree), found);
});

test.each(expected.polynomials)('the same on many rows: degree $degree, $x in class $y', ({ x, y, degree, z }) => {
  const copies = 25;
  const text = near + near.slice(near.indexOf('\n') + 1).repeat(copies - 1);
  const { model } = fitOn(withRow(x, y, text), { ...polynomial(degree), group: false });
  expectNear(termZ(model), { estimate: z.estimate, standardError: z.standardError / Math.sqrt(copies) }, 1e-5);
});

test.each(expected.ordered)('ordered classes and degree $degree, with a cell of $x in the middle class', (found) => {
  expectFit(withRow(found.x, 0), { ...polynomial(found.degree), target: 'grade', ordinal: true }, found);
});

test('a spline whose lowest knot is a far-out cell', () => {
  const { x, y } = expected.spline;
  expectFit(withRow(x, y), { features: ['x', 'z'], derived: [{ kind: 'spline', column: 'x' }] }, expected.spline);
});
