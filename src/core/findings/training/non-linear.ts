// A score test for steps along each number column. In quantile bin b, with U_b = Σ(y − p) and W_b = Σp(1 − p), the
// log-odds are off by about U_b / W_b. What a straight line leaves of Σ U_b² / W_b is χ² if the column is linear,
// and divided by ΣW it is the mean squared bend, which does not grow with the number of rows.
import { quantiles } from '../../design/quantiles';
import { familyOf } from '../../family/response';
import type { Fit } from '../../fit/fit';
import { isPenalised } from '../../fit/plan';
import { allValues } from '../../kernels/factors';
import type { NumberTerm, Sample } from '../../kernels/matrix';
import { scoreRows } from '../../kernels/rows';
import { thinSample } from '../../kernels/sample';
import { chiSquaredPValue } from '../../math/distributions';
import { sum } from '../../math/vector';
import type { Finding, Fix } from '../../results/finding';
import { areIndependent } from '../../selection/cases';
import type { Team } from '../../team';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';

const BINS = 8;
/** In log-odds, as a root mean square: odds that are typically off by a fifth. */
const CLEAR_BEND = 0.18;
/** The chance of any false alarm on a table. */
const FALSE_ALARM = 0.001;
const PROBED_CELLS = 300_000;
/** Neighbouring rows are quicker to read. */
const RUN = 8;
const QUANTILE_ROWS = 500;
const FRACTIONS = Array.from({ length: BINS - 1 }, (_, bin) => (bin + 1) / BINS);

interface Residuals {
  errors: Float64Array;
  variances: Float64Array;
}

/** For each bin: U, W, and the sum of the term's values, weighted as W is. */
type Sums = Record<'u' | 'w' | 'x', Float64Array>;

/** One for each reported class, against the rest. */
function residuals(team: Team, fit: Fit, { rows, weights }: Sample): Residuals[] {
  const { labels, counts } = fit.plan.selection.target;
  const family = familyOf(fit.problem);
  const scores = scoreRows(team, fit.regressors.design.matrix, rows, fit.coefficients);
  // Class weights shift each class's log-odds by a known amount.
  if (fit.plan.options.classWeights === 'balanced')
    scores.forEach((score, i) => (scores[i] = score + Math.log(counts[1 + Math.floor(i / rows.length)] / counts[0])));
  const all = family.reported.map(() => ({
    errors: new Float64Array(rows.length),
    variances: new Float64Array(rows.length),
  }));
  const p = new Float64Array(counts.length);
  for (let i = 0; i < rows.length; i++) {
    family.probabilities({ scores, rows: rows.length }, i, p);
    const weight = weights ? weights[i] : 1;
    for (let k = 0; k < all.length; k++) {
      const label = family.reported[k];
      all[k].errors[i] = weight * (Number(labels[rows[i]] === label) - p[label]);
      all[k].variances[i] = weight * p[label] * (1 - p[label]);
    }
  }
  return all;
}

// Each of the next two is only a loop. With more around it, V8 would have to compile it twice.

/** Tied edges leave bins empty. */
function placeInBins(values: Float64Array, rows: Int32Array, edges: Float64Array, bins: Uint8Array): void {
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    let bin = 0;
    for (let step = BINS >> 1; step > 0; step >>= 1) bin += step * +(value > edges[bin + step - 1]);
    bins[i] = bin;
  }
}

function addByBin(
  sums: Sums,
  bins: Uint8Array,
  own: Residuals,
  values: Float64Array,
  rows: Int32Array,
  term: NumberTerm,
) {
  for (let i = 0; i < rows.length; i++) {
    const bin = bins[i];
    const variance = own.variances[i];
    sums.u[bin] += own.errors[i];
    sums.w[bin] += variance;
    sums.x[bin] += (variance * (values[rows[i]] - term.centre)) / term.scale;
  }
}

/** Where rows are not independent, U varies more than W says: so many times, going by each group's own part of it. */
function inflationOf(groups: Int32Array, bins: Uint8Array, { errors, variances }: Residuals): number {
  const parts = new Map<number, number>();
  errors.forEach((error, i) =>
    parts.set(BINS * groups[i] + bins[i], (parts.get(BINS * groups[i] + bins[i]) ?? 0) + error),
  );
  return Math.max(1, sum(Array.from(parts.values(), (part) => part ** 2)) / sum(variances));
}

/** The size of the bend, or 0 unless its p-value is below `level`. */
function bend({ u, w, x }: Sums, inflation: number, level: number): number {
  // The χ² law fails in a bin that is nearly all of one class, unless it holds several surprises.
  const bins = Array.from(w.keys()).filter((bin) => w[bin] >= 1 || (w[bin] > 0 && Math.abs(u[bin]) >= 3));
  if (bins.length < 3) return 0;
  // A little more information in each bin keeps such a one from swamping the sum.
  for (const bin of bins) [x[bin], w[bin]] = [x[bin] / w[bin], w[bin] + 1];
  const overBins = (part: (bin: number) => number) => sum(bins.map(part));
  const information = overBins((bin) => w[bin]);
  const middle = overBins((bin) => w[bin] * x[bin]) / information;
  const line =
    overBins((bin) => u[bin]) ** 2 / information +
    overBins((bin) => u[bin] * (x[bin] - middle)) ** 2 / overBins((bin) => w[bin] * (x[bin] - middle) ** 2);
  const statistic = (overBins((bin) => u[bin] ** 2 / w[bin]) - line) / inflation;
  const freedom = bins.length - 2;
  return statistic > freedom && chiSquaredPValue(statistic, freedom) < level
    ? Math.sqrt((inflation * (statistic - freedom)) / information)
    : 0;
}

function fixes(column: string, [least, greatest]: [number, number], typical: number): Fix[] {
  const skewed = least >= 0 && greatest - typical > 4 * (typical - least);
  const spline = { kind: 'spline', column, degreesOfFreedom: 4 } as const;
  return [
    { title: `Fit ${column} with a spline`, change: { kind: 'derive', feature: spline } },
    skewed
      ? { title: `Use the logarithm of ${column}`, change: { kind: 'derive', feature: { kind: 'log', column } } }
      : {
          title: `Add the square of ${column}`,
          change: { kind: 'derive', feature: { kind: 'polynomial', column, degree: 2 } },
        },
  ];
}

export function nonLinear({ team, selection, options, fit, separation }: Evidence): Finding[] {
  if (!fit || separation?.causes.some(({ complete }) => complete)) return [];
  const { recipe, terms, matrix } = fit.regressors.design;
  const plain = matrix.numbers.flatMap((number) => {
    const feature = recipe.features[terms[number.term].feature!];
    return feature.kind === 'column' && !feature.searched && !terms[number.term].indicator
      ? [{ number, name: feature.column }]
      : [];
  });
  // Too strong a penalty bends the residuals of a straight effect.
  if (fit.outcome !== 'converged' || (isPenalised(fit.plan) && options.lambda !== 'cv') || !plain.length) return [];
  const tests = plain.length * familyOf(fit.problem).reported.length;
  const probe = thinSample(selection.sample, Math.min(20_000, Math.max(1000, Math.round(PROBED_CELLS / tests))), RUN);
  const few = thinSample(probe, QUANTILE_ROWS);
  const all = residuals(team, fit, probe);
  const groups = areIndependent(selection) ? null : probe.rows.map((row) => selection.groups?.codes[row] ?? row);
  const bins = new Uint8Array(probe.rows.length);
  return plain
    .map(({ number, name }) => {
      team.checkpoint();
      const values = allValues(number.values);
      const edges = Float64Array.from(quantiles(team, values, few, FRACTIONS), ({ lower }) => lower);
      placeInBins(values, probe.rows, edges, bins);
      const sizes = all.map((own) => {
        const sums = { u: new Float64Array(BINS), w: new Float64Array(BINS), x: new Float64Array(BINS) };
        addByBin(sums, bins, own, values, probe.rows, number);
        return bend(sums, groups ? inflationOf(groups, bins, own) : 1, FALSE_ALARM / tests);
      });
      return { name, centre: number.centre, size: Math.max(...sizes) };
    })
    .filter(({ size }) => size >= CLEAR_BEND)
    .sort((a, b) => b.size - a.size)
    .map(({ name, centre }) => ({
      code: 'non-linear',
      severity: 'info',
      message: `The effect of ${name} on the log-odds is not a straight line. A curve would fit better.`,
      more: 'Also not linear in the log-odds',
      ...onHeaders(selection.table, [name]),
      fixes: fixes(name, selection.ranges.get(name)!, centre),
    }));
}
