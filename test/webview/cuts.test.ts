import { expect, test } from 'vitest';
import { bestThreshold, f1, outcomeAt, saving, spread, youden } from '../../webview/views/evaluation/cuts';

const events = [0.95, 0.85, 0.65, 0.25];
const others = [0.75, 0.45, 0.45, 0.35, 0.15, 0];
const thresholds = Array.from({ length: 101 }, (_, at) => at / 100);
const above = (scores) => thresholds.map((threshold) => scores.filter((score) => score > threshold).length);
const counts = {
  cuts: { thresholds, truePositives: above(events), falsePositives: above(others) },
  positives: events.length,
  negatives: others.length,
};

test('a threshold gives the confusion matrix and its rates', () => {
  expect(outcomeAt(counts, 0.4)).toEqual({
    threshold: 0.4,
    truePositives: 3,
    falsePositives: 3,
    falseNegatives: 1,
    trueNegatives: 3,
    precision: 0.5,
    recall: 0.75,
    specificity: 0.5,
    f1: 0.6,
  });
});

test('a threshold between cuts is reported as the cut whose counts are shown', () => {
  expect(outcomeAt(counts, 0.4512)).toMatchObject({ threshold: 0.45, falsePositives: 1 });
});

test('precision is undefined where nothing is predicted', () => {
  expect(outcomeAt(counts, 1)).toMatchObject({ precision: null, recall: 0, specificity: 1, f1: 0 });
});

test.each([
  ['F1', f1, 0.54],
  ["Youden's J", youden, 0.54],
  ['dear misses', saving(1, 10), 0.19],
  ['dear false alarms', saving(10, 1), 0.79],
])('the best threshold by %s lies midway between two rows', (_, merit, threshold) => {
  expect(bestThreshold(counts, merit)).toBe(threshold);
});

test('the spread counts every row once, those at 0 and on an edge too', () => {
  expect(spread(counts, 4)).toEqual({
    edges: [0, 0.25, 0.5, 0.75, 1],
    positives: [1 / 4, 0, 1 / 4, 2 / 4],
    negatives: [2 / 6, 3 / 6, 1 / 6, 0],
  });
});

test('a class with no rows has no spread', () => {
  const none = { ...counts, positives: 0, cuts: { ...counts.cuts, truePositives: above([]) } };
  expect(spread(none, 2).positives).toEqual([0, 0]);
});
