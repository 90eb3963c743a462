// A pair is a row and a class that is not its own, numbered position × classes + rival. Its vector is
//   a = (e_own − e_rival) ⊗ x, without the baseline's block, scaled to length 1,
// so a·β is how far β prefers the row's own class. The scaling makes a far-out row count like any other.
import { allValues, valueAt } from '../../kernels/factors';
import { scoreRows } from '../../kernels/rows';
import { sharedIntegers } from '../../math/shared';
import type { Team } from '../../team';
import { countCoefficients, type Problem } from '../problem';

export interface Pairs {
  problem: Problem;
  /** ‖x‖ at each position of the sample. */
  lengths: Float64Array;
  /** 1 for each pair that is still in question. */
  open: Uint8Array;
}

export function allPairs(team: Team, problem: Problem): Pairs {
  const { matrix, labels, classes } = problem;
  const { rows } = problem.sample;
  const lengths = new Float64Array(rows.length).fill(1);
  for (const { values: given, centre, scale } of matrix.numbers) {
    team.checkpoint();
    const values = allValues(given);
    for (let i = 0; i < rows.length; i++) {
      const x = (values[rows[i]] - centre) / scale;
      lengths[i] += x * x;
    }
  }
  for (const { codes, terms } of matrix.categories) {
    for (let i = 0; i < rows.length; i++) if (terms[codes[rows[i]] + 1] >= 0) lengths[i]++;
  }
  const open = new Uint8Array(rows.length * classes).fill(1);
  for (let i = 0; i < rows.length; i++) {
    lengths[i] = Math.sqrt(lengths[i]);
    open[i * classes + labels[rows[i]]] = 0;
  }
  return { problem, lengths, open };
}

/** ‖e_own − e_rival‖. */
const spread = (own: number, rival: number) => (own && rival ? Math.SQRT2 : 1);

export function pairVector({ problem, lengths }: Pairs, pair: number): Float64Array {
  const { matrix, sample, labels, classes } = problem;
  const position = Math.floor(pair / classes);
  const row = sample.rows[position];
  const own = labels[row];
  const rival = pair % classes;
  const vector = new Float64Array(countCoefficients(problem));
  for (const label of [own, rival]) {
    if (label === 0) continue;
    const unit = (label === own ? 1 : -1) / (lengths[position] * spread(own, rival));
    const offset = (label - 1) * matrix.size;
    vector[offset] = unit;
    for (const { term, values, centre, scale } of matrix.numbers) {
      vector[offset + term] = (unit * (valueAt(values, row) - centre)) / scale;
    }
    for (const { codes, terms } of matrix.categories) {
      const term = terms[codes[row] + 1];
      if (term >= 0) vector[offset + term] = unit;
    }
  }
  return vector;
}

/** The sum of the open pairs' vectors. */
export function pairSum(team: Team, { problem, lengths, open }: Pairs): Float64Array {
  const { matrix, labels, classes } = problem;
  const { rows } = problem.sample;
  const sum = new Float64Array(countCoefficients(problem));
  const shares = new Float64Array(rows.length);
  for (let label = 1; label < classes; label++) {
    const offset = (label - 1) * matrix.size;
    for (let i = 0; i < rows.length; i++) {
      const own = labels[rows[i]];
      let share = -open[i * classes + label] / spread(own, label);
      if (own === label)
        for (let rival = 0; rival < classes; rival++) share += open[i * classes + rival] / spread(own, rival);
      shares[i] = share / lengths[i];
      sum[offset] += shares[i];
    }
    for (const { term, values: given, centre, scale } of matrix.numbers) {
      team.checkpoint();
      const values = allValues(given);
      let total = 0;
      for (let i = 0; i < rows.length; i++) total += shares[i] * (values[rows[i]] - centre);
      sum[offset + term] = total / scale;
    }
    for (const { codes, terms } of matrix.categories) {
      for (let i = 0; i < rows.length; i++) {
        const term = terms[codes[rows[i]] + 1];
        if (term >= 0) sum[offset + term] += shares[i];
      }
    }
  }
  return sum;
}

/** a·direction for the pairs at some rising positions, as [index × classes + rival]. It is 0 for a closed pair. */
export function pairMargins(team: Team, pairs: Pairs, positions: Int32Array, direction: Float64Array): Float64Array {
  const { problem, lengths, open } = pairs;
  const { matrix, sample, labels, classes } = problem;
  const count = positions.length;
  const rows = sharedIntegers(count);
  for (let i = 0; i < count; i++) rows[i] = sample.rows[positions[i]];
  const scores = scoreRows(team, matrix, rows, direction);
  const margins = new Float64Array(count * classes);
  for (let i = 0; i < count; i++) {
    const own = labels[rows[i]];
    const ownScore = own ? scores[(own - 1) * count + i] : 0;
    for (let rival = 0; rival < classes; rival++) {
      if (!open[positions[i] * classes + rival]) continue;
      const lead = ownScore - (rival ? scores[(rival - 1) * count + i] : 0);
      margins[i * classes + rival] = lead / (lengths[positions[i]] * spread(own, rival));
    }
  }
  return margins;
}
