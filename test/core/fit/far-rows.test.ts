import { expect, test } from 'vitest';
import { threeClasses, withFarCell } from '../../support/far-cells';
import { expectNear, fitOn } from '../../support/trained';

// The slope of b and its standard error, from 200 of Newton's steps in R.
test.each([
  [2000, -1e6, -1.029642e-5, 0.00016707185],
  [2000, -1e12, -2.4112087e-11, 1.6707992e-7],
  [2000, 1e20, 0.085488152, 0.048947798],
  [2000, -3.4e38, -2.5059728e-37, 9.0611807e-21],
  [2000, 3.4e38, 0.085488152, 0.048947798],
  [40_000, -1e6, -7.1744331e-6, 3.6088714e-5],
  [40_000, -1e12, -2.099079e-11, 3.6076442e-8],
  [40_000, 1e20, 0.09245284, 0.010990442],
  [40_000, -3.4e38, -2.4141699e-37, 1.9565198e-21],
  [40_000, 3.4e38, 0.09245284, 0.010990442],
])('on %d rows, one cell of %s leaves the slope and its standard error exact', (rows, far, estimate, standardError) => {
  // Some of these cells would be read as fill values.
  const { model } = fitOn(withFarCell(rows, far), { missingCodes: [{ column: 'b', codes: [] }] });
  expect(model).toMatchObject({ method: 'ml', converged: true });
  expectNear(model.terms[2], { estimate, standardError }, 1e-5);
});

// From Newton's steps in R, with class 1 as the baseline, where nothing cancels.
test.each([1e9, 1e10])('a cell of %s that ties two classes’ slopes leaves their standard errors exact', (b) => {
  const { model } = fitOn(threeClasses([{ b, y: 1 }]));
  expect(model.converged).toBe(true);
  expectNear(model.terms[1], { estimate: 0.28119948, standardError: 0.10205017 }, 1e-5);
});
