// Naive Bayes with scikit-learn's defaults: GaussianNB for numbers, times CategoricalNB for categories.
import type { Cells } from '../design/compute';
import type { LevelCells, NumberCells } from '../design/loops';
import { classTotals, familyOf, type Response } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { sum } from '../math/vector';
import type { Team } from '../team';

/** This share of the largest column variance is added to every variance. */
const VARIANCE_SMOOTHING = 1e-9;
/** Added to the count of every level in every class. */
const LEVEL_SMOOTHING = 1;

/** The log-odds of `rows` against class 0, as [(class − 1) × rows.length + position]. */
export function naiveBayes(team: Team, cells: Cells[], training: Response, rows: Int32Array): Float64Array {
  const { sample, classes } = training;
  const counts = classTotals(training);
  // A class that these rows lack is all but ruled out, and its loss stays finite.
  const joint = Array.from(counts, (count) =>
    new Float64Array(rows.length).fill(Math.log(count / sample.total || Number.EPSILON)),
  );

  const numbers = cells
    .filter((column) => 'values' in column)
    .map((column) => {
      team.checkpoint();
      return { column, ...learnGaussians(column, training, counts) };
    });
  const floor = VARIANCE_SMOOTHING * numbers.reduce((most, { overall }) => Math.max(most, overall), 0);
  for (const { column, means, variances, overall } of numbers) {
    team.checkpoint();
    if (overall > 0) joint.forEach((sums, k) => addGaussian(sums, column, rows, means[k], variances[k] + floor));
  }
  for (const column of cells.filter((column) => 'codes' in column)) {
    team.checkpoint();
    addLevels(joint, column, training, counts, rows);
  }

  const scores = new Float64Array(familyOf(training).outputs * rows.length);
  for (let k = 1; k < classes; k++) {
    for (let i = 0; i < rows.length; i++) scores[(k - 1) * rows.length + i] = joint[k][i] - joint[0][i];
  }
  return scores;
}

const weightAt = ({ weights }: Sample, i: number): number => (weights === null ? 1 : weights[i]);
const valueAt = ({ values, fill }: NumberCells, row: number): number =>
  Number.isNaN(values[row]) ? fill : values[row];

/** Each class's mean and 1/n variance, and the variance over all classes. */
function learnGaussians(column: NumberCells, { sample, labels }: Response, counts: Float64Array) {
  const { rows, total } = sample;
  // Sums are taken from one of the values, so that a column such as 1e12 ± 1 keeps its digits.
  const origin = valueAt(column, rows[0]);
  const sums = new Float64Array(counts.length);
  for (let i = 0; i < rows.length; i++) {
    sums[labels[rows[i]]] += weightAt(sample, i) * (valueAt(column, rows[i]) - origin);
  }
  const mean = origin + sum(sums) / total;
  const means = sums.map((own, k) => (counts[k] > 0 ? origin + own / counts[k] : mean));
  const squares = new Float64Array(counts.length);
  for (let i = 0; i < rows.length; i++) {
    const distance = valueAt(column, rows[i]) - means[labels[rows[i]]];
    squares[labels[rows[i]]] += weightAt(sample, i) * distance * distance;
  }
  const overall = squares.reduce((all, square, k) => all + square + counts[k] * (means[k] - mean) ** 2, 0) / total;
  return { means, variances: squares.map((square, k) => (counts[k] > 0 ? square / counts[k] : overall)), overall };
}

function addGaussian(sums: Float64Array, column: NumberCells, rows: Int32Array, mean: number, variance: number): void {
  const logDeviation = Math.log(variance) / 2;
  for (let i = 0; i < rows.length; i++) {
    const distance = valueAt(column, rows[i]) - mean;
    sums[i] -= logDeviation + (distance * distance) / (2 * variance);
  }
}

/** A level that training never saw says nothing about the class. */
function addLevels(
  joint: Float64Array[],
  column: LevelCells,
  training: Response,
  counts: Float64Array,
  rows: Int32Array,
) {
  const { codes, positions } = column;
  const { sample, labels } = training;
  const levels = positions.reduce((most, position) => Math.max(most, position + 1), 0);
  const table = new Float64Array(joint.length * levels).fill(LEVEL_SMOOTHING);
  for (let i = 0; i < sample.rows.length; i++) {
    const row = sample.rows[i];
    table[labels[row] * levels + positions[codes[row] + 1]] += weightAt(sample, i);
  }
  joint.forEach((sums, k) => {
    const whole = counts[k] + LEVEL_SMOOTHING * levels;
    const logShares = table.subarray(k * levels, (k + 1) * levels).map((count) => Math.log(count / whole));
    for (let i = 0; i < rows.length; i++) {
      const level = positions[codes[rows[i]] + 1];
      if (level >= 0) sums[i] += logShares[level];
    }
  });
}
