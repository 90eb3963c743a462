import { describe, expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { auc, evaluate } from '../../../src/core/metrics/metrics';
import intervals from '../../fixtures/metrics/delong.json';
import cases from '../../fixtures/metrics/expected.json';
import { team } from '../../support/team';
import { expectNear } from '../../support/trained';

const predictionsOf = ({ labels, scores, weights = null, classes = 2 }) => ({
  rows: Int32Array.from(labels, (_, i) => i),
  labels: Int32Array.from(labels),
  scores: Float64Array.from(scores),
  weights: weights && Float64Array.from(weights),
  family: classes === 2 ? 'binary' : 'softmax',
  classes,
});

const run = (input) =>
  evaluate(team, predictionsOf(input), ['a', 'b', 'c', 'd'].slice(0, input.classes ?? 2), input.threshold ?? 0.5);

describe.each(Object.entries(cases))('%s', (name, { input, ...expected }) => {
  const evaluation = run(input);

  test("equals scikit-learn's metrics and pROC's interval", () => {
    const curves = evaluation.curves.map((curve) => ({ ...curve, precisionRecall: curve.precisionRecall.slice(1) }));
    expectNear({ ...evaluation, curves }, expected, 1e-11, 1);
    expectNear(evaluation.scores.aucInterval, intervals[name] ?? null, 1e-11, 1);
    expect(auc(team, predictionsOf(input))).toBe(evaluation.scores.auc);
  });

  test('a weight of k equals k copies', () => {
    const copies = (values) =>
      values.flatMap((value, i) => Array(input.weights?.[i % input.labels.length] ?? 1).fill(value));
    expectNear(
      run({ ...input, labels: copies(input.labels), scores: copies(input.scores), weights: null }),
      evaluation,
      1e-11,
      1,
    );
  });

  if (input.classes > 2) return;
  const rows = input.scores.map((score, i) => ({ p: sigmoid(score), y: input.labels[i], w: input.weights?.[i] ?? 1 }));
  const weigh = (some, value?) => some.reduce((sum, row) => sum + row.w * (value ? value(row) : 1), 0);

  test('cuts count the rows above each threshold', () => {
    const { thresholds, truePositives, falsePositives } = evaluation.curves[0].cuts;
    expect(thresholds).toEqual(expect.arrayContaining([0, 0.001, 0.07, 0.29, 0.5, 1, input.threshold]));
    expect(thresholds).toEqual([...new Set(thresholds)].sort((a, b) => a - b));
    expect(truePositives).toEqual(thresholds.map((cut) => weigh(rows, ({ p, y }) => +(p > cut) * y)));
    expect(falsePositives).toEqual(thresholds.map((cut) => weigh(rows, ({ p, y }) => +(p > cut) * (1 - y))));
  });

  test('calibration bins are runs of the sorted rows', () => {
    const sorted = rows.toSorted((a, b) => a.p - b.p);
    for (const bin of evaluation.curves[0].calibration) {
      const taken = [];
      while (weigh(taken) < bin.count) taken.push(sorted.shift());
      const count = weigh(taken);
      const means = { predicted: weigh(taken, ({ p }) => p) / count, observed: weigh(taken, ({ y }) => y) / count };
      expectNear(bin, { ...means, count }, 1e-12, 1);
    }
    expect(sorted).toEqual([]);
  });
});

test('a large table with a rare event gives small curves and thresholds below 0.001', () => {
  const next = random(3);
  const scores = Array.from({ length: 300_000 }, () => -12 + 6 * next());
  const labels = scores.map((score) => +(next() < sigmoid(score)));
  const { scores: figures, curves, confusion } = run({ scores, labels });
  const loss = scores.reduce((sum, score, i) => sum - Math.log(sigmoid(labels[i] ? score : -score)), 0);
  expectNear(figures.logLoss, loss / scores.length, 1e-12, 1);
  expect(confusion[0][0] + confusion[1][0]).toBe(scores.length);
  expect(curves[0].roc.length).toBeLessThan(500);
  expect(curves[0].roc.at(-1)).toEqual([1, 1]);
  expect(curves[0].calibration).toHaveLength(10);
  expect(curves[0].cuts.thresholds.filter((cut) => cut < 0.001).length).toBeGreaterThan(80);
});

test('scores whose probabilities round to 0 or 1 keep their order and their loss', () => {
  const { scores } = run({ labels: [0, 1, 0, 1], scores: [-900, -800, 50, 60] });
  expect(scores).toMatchObject({ auc: 0.75, logLoss: (800 + 50) / 4 });
});

test.each([0, 1])('with only class %i there is no AUC, and all of it survives JSON', (label) => {
  const evaluation = run({ labels: [label, label], scores: [1, -1] });
  expect(evaluation.scores).toMatchObject({ auc: null, aucInterval: null, baselineLogLoss: 0, accuracy: 0.5 });
  expect(JSON.parse(JSON.stringify(evaluation))).toEqual(evaluation);
});

test('a class that never occurs is left out of the mean AUC', () => {
  const { scores, curves } = run({ classes: 3, labels: [0, 1], scores: [-1, 1, -9, -9] });
  expect([scores.auc, curves[2].auc]).toEqual([1, null]);
});
