import { expect, test } from 'vitest';
import { analyse } from '../../../src/core/analyses/analyse';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { field, findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { team } from '../../support/team';
import { expectNear, fixture, trainOn } from '../../support/trained';

const r = JSON.parse(fixture('collection/expected.json'));
const visits = fixture('collection/visits.csv');
const exclude = ['w', 'grade'];

test("a repeated id is the group, with sandwich's standard errors and Wald's tests of columns", () => {
  const trained = trainOn(visits, { exclude });
  const { model } = trained;
  expect(model).toMatchObject({ collection: { groups: { column: 'patient_id', count: 60 } }, fit: { aic: null } });
  for (const name of ['estimate', 'standardError']) expectNear(field(model, name), r.clustered[name], 1e-6);
  expectNear(
    analyse(team, trained, model.options, { kind: 'columnTests' }).map(({ chiSquared }) => chiSquared),
    r.clustered.wald,
    1e-6,
  );
  expect(findingsOf(trained, 'groups')).toMatchObject([{ message: expect.stringContaining('same patient_id') }]);
});

test.each([
  ['sampling', { group: false, exclude: ['patient_id', 'grade'] }],
  ['both', { exclude: ['grade'] }],
])("weights that are not whole give sandwich's standard errors, whatever their scale: %s", (name, options) => {
  const scaled = visits.replace(/([\d.]+)(,[01],"\w+")$/gm, (_, w, rest) => `${w / 1e6}${rest}`);
  const [given, small] = [visits, scaled].map((text) => trainOn(text, { ...options, weights: 'w' }).model);
  for (const model of [given, small])
    for (const key of ['estimate', 'standardError']) expectNear(field(model, key), r[name][key], 1e-6);
  expect(small.validation.logLoss).toBeCloseTo(given.validation.logLoss, 9);
});

test.each([{}, { penalty: 'l1' }, { penalty: 'l2', nested: true }])(
  'no group is on both sides of a fold, with %o',
  (options) => {
    const { folds, selection } = trainOn(visits, { exclude, ...options });
    const groupsOf = ({ rows }) => new Set(Array.from(rows, (row) => selection.groups.column.values[row]));
    expect(folds.map(({ heldOut }) => groupsOf(heldOut).size)).toEqual([12, 12, 12, 12, 12]);
    for (const { training, heldOut } of folds)
      expect([...groupsOf(heldOut)].filter((id) => groupsOf(training).has(id))).toEqual([]);
  },
);

test('several repeated ids, or one that is asked for, are no group, and a finding offers each', () => {
  const clicks = tableFrom(900, (row) => ({
    user_id: row % 41,
    ad_id: row % 23,
    x: (row * 7) % 13,
    y: Number((row * row) % 7 < 2),
  }));
  const trained = trainOn(clicks);
  expect(trained.model.collection).toBeUndefined();
  const [{ fixes }] = findingsOf(trained, 'groups');
  expect(fixes.map(({ title }) => title)).toEqual(['Group the rows by user_id', 'Group the rows by ad_id']);
  expect(trainOn(clicks, applyChange(trained.model.options, fixes[1].change)).model.collection.groups.count).toBe(23);
  expect(trainOn(visits, { exclude, include: ['patient_id'] }).model.terms[1].name).toBe('patient_id');
});

test('one group is refused, few are doubted, and a blank cell is a group of its own', () => {
  const sites = (site) =>
    tableFrom(120, (row) => ({ site: site(row), x: (row * 7) % 13, y: Number((row * row) % 7 < 2) }));
  expect(() =>
    trainOn(
      sites(() => 'a'),
      { group: 'site' },
    ),
  ).toThrow('site has one value');
  const { model, report } = trainOn(
    sites((row) => (row < 3 ? '' : `s${row % 6}`)),
    { group: 'site' },
  );
  expect([model.data.rowsUsed, model.collection.groups.count]).toEqual([120, 9]);
  expect(report.findings.map(({ message }) => message).join()).toMatch(/only 9 groups.*3 rows have no site/);
});

test('profile intervals are withheld with the reason, and matched sets are noticed', () => {
  const profiled = trainOn(visits, { exclude, intervals: 'profile' });
  expect(profiled.model.intervals).toBe('wald');
  expect(findingsOf(profiled, 'skipped')[0].message).toMatch(/independent cases/);
  expect(findingsOf(profiled, 'matched-sets')).toEqual([]);

  const sets = tableFrom(150, (row) => ({ set: Math.floor(row / 3), x: (row * 7) % 13, y: Number(row % 3 === 0) }));
  expect(findingsOf(trainOn(sets, { group: 'set' }), 'matched-sets')).toHaveLength(1);
});

/** How often, in 400 tables, the 95% interval of the slope holds the true one. Its standard error is about 0.011. */
function coverage(makeTable, options, truth) {
  const next = random(14);
  const runs = Array.from(
    { length: 400 },
    () => trainOn(makeTable(next, normalOf(next)), { folds: 0, ...options }).model.terms[1].interval,
  );
  return runs.filter(([low, high]) => low <= truth && truth <= high).length / runs.length;
}

test('on clustered data 95% intervals cover about 95% of the time, and far less without the groups', () => {
  // Rows of a group share their uniform draw seven times in ten, which leaves each row's own probability as it is.
  function clustered(next, normal) {
    const groups = Array.from({ length: 80 }, () => [normal().toFixed(3), next()]);
    return tableFrom(480, (row) => {
      const [x, shared] = groups[row % 80];
      return { id: row % 80, x, y: Number((next() < 0.7 ? shared : next()) < sigmoid(0.5 * x)) };
    });
  }
  expect(Math.abs(coverage(clustered, {}, 0.5) - 0.95)).toBeLessThan(0.03);
  expect(coverage(clustered, { group: false, exclude: ['id'] }, 0.5)).toBeLessThan(0.8);
});

test('so they do under sampling weights, where some kinds of row were drawn more often', () => {
  const surveyed = (next, normal) =>
    tableFrom(600, () => {
      for (;;) {
        const x = normal();
        const y = Number(next() < sigmoid(0.5 * x - 1));
        const chance = y && x > 0 ? 0.9 : 0.22;
        if (next() < chance) return { x: x.toFixed(3), w: 1000 / chance, y };
      }
    });
  expect(Math.abs(coverage(surveyed, { weights: 'w' }, 0.5) - 0.95)).toBeLessThan(0.03);
});

test("copies of a row within its group leave the AUC's interval as it was", () => {
  const next = random(3);
  const people = Array.from({ length: 400 }, () => next()).map((x) => ({ x: x.toFixed(4), y: Number(next() < x) }));
  const interval = (copies) =>
    trainOn(
      tableFrom(400 * copies, (row) => ({ person: row % 400, ...people[row % 400] })),
      { group: 'person' },
    ).model.validation.aucInterval;
  expectNear(interval(9), interval(2), 1e-6);
});

test('what the rows of a group share is not taken for a curve, and a true curve is still found', () => {
  const curved = (bend) => {
    const next = random(3);
    const lines = Array.from({ length: 300 }, (_, id) => {
      const [x, own] = [4 * next() - 2, 8 * next() - 4];
      const p = sigmoid(own + bend * (x ** 2 - 1));
      return Array.from({ length: 20 }, () => `${id},${x.toFixed(3)},${Number(next() < p)}\n`).join('');
    });
    return findingsOf(trainOn(`patient_id,x,y\n${lines.join('')}`), 'non-linear').length;
  };
  expect([curved(0), curved(1.5)]).toEqual([0, 1]);
});
