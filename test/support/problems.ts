import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';

/** A seeded problem, with its design also written out as plain rows for naive reference loops. */
export function makeProblem({
  seed = 1,
  rows = 300,
  numbers = 5,
  levels = [3, 4],
  classes = 2,
  weighted = false,
  skip = 0,
}) {
  const next = random(seed);
  const normal = () => Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next());
  let size = 1;
  const categories = levels.map((count) => ({
    codes: Int32Array.from({ length: rows }, () => Math.floor(next() * count)),
    terms: Int32Array.from({ length: count + 1 }, (_, i) => (i < 2 ? -1 : size++)),
  }));
  const common = Float64Array.from({ length: rows }, normal);
  const columns = Array.from({ length: numbers }, (_, j) => ({
    term: size++,
    values: common.map((shared) => 3 + (j + 1) * (normal() + shared)),
    centre: 3.2,
    scale: j + 1,
    reach: 10,
  }));
  const x = Array.from({ length: rows }, (_, i) => {
    const row = new Float64Array(size);
    row[0] = 1;
    for (const { codes, terms } of categories) if (terms[codes[i] + 1] > 0) row[terms[codes[i] + 1]] = 1;
    for (const { term, values, centre, scale } of columns) row[term] = (values[i] - centre) / scale;
    return row;
  });
  const truth = Array.from({ length: size }, () => normal() / Math.sqrt(size));
  const labels = Int32Array.from(x, (row) =>
    next() < sigmoid(row.reduce((z, value, j) => z + value * truth[j], 0)) ? 1 + Math.floor(next() * (classes - 1)) : 0,
  );
  const used = Int32Array.from(x.keys()).filter(() => next() >= skip);
  const weights = weighted ? Float64Array.from(used, () => 1 + Math.floor(next() * 3)) : null;
  const sample = { rows: used, weights, total: weights ? weights.reduce((a, b) => a + b) : used.length };
  return {
    matrix: { size, numbers: columns, categories },
    sample,
    labels,
    family: classes === 2 ? 'binary' : 'softmax',
    classes,
    x,
    normal,
  };
}
