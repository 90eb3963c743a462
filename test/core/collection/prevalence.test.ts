import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { team } from '../../support/team';
import { expectNear, trainOn } from '../../support/trained';

/** Events are 5% of the population, and all but a tenth of the other rows were thinned out. */
function thinned(rows) {
  const next = random(4);
  return tableFrom(rows, () => {
    for (;;) {
      const x = normalOf(next)();
      const y = Number(next() < sigmoid(x - 3.37));
      if (y || next() < 0.1) return { x: x.toFixed(3), y };
    }
  });
}
const logit = (share) => Math.log(share / (1 - share));

test('the intercept moves by the difference of the log-odds, and nothing else does', () => {
  const [plain, moved] = [{}, { prevalence: 0.05 }].map(
    (options) => trainOn(thinned(4000), { intervals: 'profile', ...options }).model,
  );
  const shift = logit(0.05) - logit(plain.target.counts[1] / 4000);
  expectNear(
    [moved.terms[0].estimate, ...moved.terms[0].interval],
    [plain.terms[0].estimate, ...plain.terms[0].interval].map((value) => value + shift),
    1e-12,
  );
  expect(moved.terms[1]).toEqual(plain.terms[1]);
  expect(moved.terms[0].estimate).toBeCloseTo(-3.37, 1);
  expectNear(moved.validation.aucInterval, plain.validation.aucInterval, 1e-12);
});

test('held-out rows are weighed as in the population, and are calibrated there', () => {
  const trained = trainOn(thinned(4000), { prevalence: 0.05 });
  expect(trained.model.validation.baselineAccuracy).toBeCloseTo(0.95, 12);
  const { calibration } = trained.report.evaluation.curves[0];
  expect(calibration.reduce((sum, { predicted, count }) => sum + predicted * count, 0) / 4000).toBeCloseTo(0.05, 2);
  const [own, majority] = analyse(team, trained, trained.model.options, { kind: 'baselines' });
  expect(own.logLoss).toBe(trained.model.validation.logLoss);
  expect(majority.logLoss).toBeCloseTo(trained.model.validation.baselineLogLoss, 4);
  expect(findingsOf(trained, 'imbalance')[0].fixes.map(({ title }) => title)).toEqual(['Set the threshold to 0.05']);
});
