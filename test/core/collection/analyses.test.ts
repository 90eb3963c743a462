import { expect, test } from 'vitest';
import { trained } from '../analyses/data';
import { expectNear, fixture } from '../../support/trained';

const onVisits = (options) =>
  trained(
    { target: 'y', features: ['age', 'dose', 'arm'], group: false, ...options },
    fixture('collection/visits.csv'),
  );

test("with sampling weights, Cook's distances are those of R's weighted glm", () => {
  const { influence } = JSON.parse(fixture('collection/expected.json'));
  const found = onVisits({ weights: 'w' }).ask('influence').slice(0, 5);
  for (const name of ['line', 'cooksDistance', 'leverage'])
    expectNear(
      found.map((row) => row[name]),
      influence[name],
      1e-6,
    );
});

test('under a prevalence, every baseline is fitted for the population', () => {
  const baselines = onVisits({ prevalence: 0.03, folds: 5 }).ask('baselines');
  // So rare an event is never the likelier class with columns as weak as these.
  expect(baselines.map(({ accuracy }) => accuracy)).toEqual(Array(4).fill(expect.closeTo(0.97, 2)));
});
