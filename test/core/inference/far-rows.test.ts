import { expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { threeClasses, withFarCell } from '../../support/far-cells';
import { field, tableFrom } from '../../support/simulated';
import { expectNear, fitOn, fixture } from '../../support/trained';

// The ends are from R's uniroot, on the deviance of Newton's refits.
test('a profile interval ends at the wall that a far-out row makes', () => {
  const { model } = fitOn(withFarCell(2000, 1e6), { intervals: 'profile' });
  expectNear(model.terms[2].interval, [7.959072e-7, 0.1816722], 2e-3);
});

test('such an end is on the side of 0 that the p-value says', () => {
  const far = [0, 2].map((y) => ({ b: 1e8, y }));
  const { model } = fitOn(threeClasses(far), { intervals: 'profile' });
  expectNear(model.terms[1].interval, [-0.30695908, 4.7254837e-9], 2e-3);
  expect(model.terms[1].pValue).toBeGreaterThan(0.05);
});

// From Newton's steps in R, and the groups' sums of scores times the inverse information.
test.each([3e4, 1e5])('clustered standard errors keep their digits in a cubic with one cell of %d', (far) => {
  const next = random(5);
  const text = tableFrom(120, (row) => {
    const x = 4 * next() - 2;
    const y = Number(next() < sigmoid(x));
    return { x: row ? x.toFixed(3) : far, site: `s${row % 40}`, y: row ? y : 0 };
  });
  const { model } = fitOn(text, { group: 'site', derived: [{ kind: 'polynomial', column: 'x', degree: 3 }] });
  expectNear(field(model, 'standardError'), [0.30425625, 0.50515714, 0.22832458, 0.22066097], 1e-5);
});

const expected = JSON.parse(fixture('far/expected.json'));

function upperEnd(text, label) {
  const { terms } = fitOn(text, { intervals: 'profile' }).model;
  return terms.find((term) => term.class === label && term.name === 'x').interval?.[1];
}

test('an end is found where a skewed column bends the deviance sharply', () => {
  expectNear(upperEnd(fixture('far/skewed.csv'), 'f'), expected.skewedEnd, 2e-3);
});

test.each(['1e9', '1e12'])('an end is found where cells of %s make other classes’ slopes follow', (far) => {
  expectNear(upperEnd(fixture('far/tied.csv').replaceAll('1e+06', far), 'c'), expected.tiedEnd, 1e-4);
});
