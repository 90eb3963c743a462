// The mean prediction over the rows used when one thing about every row is changed, and its gradient in the
// coefficients. A marginal effect is the difference between two scenarios.
import { basesOf, termChosen, termValues } from '../design/basis';
import { compute, type Cells } from '../design/compute';
import type { Design } from '../design/design';
import { spreadOf, typicalRows } from '../design/inputs';
import type { LevelCells, NumberCells } from '../design/loops';
import type { FamilyName } from '../family/family';
import { familyOf } from '../family/response';
import type { TermFactor } from '../kernels/factors';
import type { Matrix, Sample } from '../kernels/matrix';
import { runPass } from '../kernels/pass';
import type { RowLoss } from '../kernels/row-loss';
import { moved } from '../math/vector';
import type { Task, Team } from '../team';

/** Half the width of a central difference, in log-odds or in a column's spreads. It leaves about eight digits. */
const STEP = 1e-4;

/** With a `side`, each row is divided by the step's width, so that the two sides differ by a derivative. */
export type Scenario =
  /** One class's log-odds, a step up or down. */
  | { kind: 'score'; output: number; side: 1 | -1 }
  /** A number, a step up or down, as `features` see it. */
  | { kind: 'step'; input: number; features: number[]; side: 1 | -1 }
  /** A number, or the position of a level, in every row. */
  | { kind: 'set'; input: number; features: number[]; value: number };

/** For each class. A gradient is empty unless it was asked for. */
export type Outcome = { mean: number; gradient: Float64Array }[];

export interface Scenarios {
  design: Design;
  cells: Cells[];
  tableRows: number;
  family: FamilyName;
  classes: number;
  /** A zero for each row of the table. */
  baselineLabels: Int32Array;
  sample: Sample;
  coefficients: Float64Array;
  gradients: boolean;
  scenarios: Scenario[];
}

export const scenarioTask: Task<Scenarios, Outcome> = {
  name: 'scenario',
  run(team, work, part) {
    const { design, sample } = work;
    const scenario = work.scenarios[part];
    const changed = (cells: Cells, { input, features }: { input: number; features: number[] }) =>
      relaid(team, work, features, input, cells);
    if (scenario.kind === 'set')
      return meanPrediction(team, work, changed(setTo(work, scenario), scenario), sample.weights);
    const weights = sample.weights?.slice() ?? new Float64Array(sample.rows.length).fill(1);
    if (scenario.kind === 'score') {
      const coefficients = work.coefficients.slice();
      coefficients[scenario.output * design.matrix.size] += scenario.side * STEP;
      for (let i = 0; i < weights.length; i++) weights[i] /= 2 * STEP;
      return meanPrediction(team, { ...work, coefficients }, design.matrix, weights);
    }
    return meanPrediction(team, work, changed(stepped(work, scenario, weights), scenario), weights);
  },
};

function setTo({ cells, tableRows }: Scenarios, { input, value }: Scenario & { kind: 'set' }): Cells {
  if ('values' in cells[input]) return { values: new Float64Array(tableRows).fill(value), fill: value };
  const { codes, positions } = cells[input] as LevelCells;
  return { codes, positions: positions.slice().fill(value) };
}

/** Also divides `weights` by each row's step. */
function stepped(
  work: Scenarios,
  { input, features, side }: Scenario & { kind: 'step' },
  weights: Float64Array,
): Cells {
  const { values, fill } = work.cells[input] as NumberCells;
  const { rows } = work.sample;
  const { scale } = spreadOf(values, typicalRows(work.sample), rows);
  // A logarithm bends ever faster towards its zero, so the step shrinks there.
  const logarithm = features.map((feature) => work.design.recipe.features[feature]).find((it) => it.kind === 'log');
  const shift = logarithm?.shift ?? Infinity;
  const moved = new Float64Array(values.length);
  for (let i = 0; i < rows.length; i++) {
    const x = Number.isNaN(values[rows[i]]) ? fill : values[rows[i]];
    const step = Math.max(STEP * Math.min(scale, x + shift), 2 * Number.EPSILON * Math.abs(x));
    moved[rows[i]] = x + side * step;
    weights[i] /= x + step - (x - step);
  }
  return { values: moved, fill };
}

/** A factor with one column's cells changed. A step keeps its own, since a slope is that between the steps. */
function withCells(factor: TermFactor, before: Cells, after: Cells): TermFactor {
  if (factor.kind === 'line') return factor.source === before ? { ...factor, source: after as NumberCells } : factor;
  if (factor.kind === 'step' || !('codes' in before) || factor.source.codes !== before.codes) return factor;
  // Every code now stands for one level.
  const [level] = (after as LevelCells).positions;
  return { ...factor, holds: factor.holds.slice().fill(factor.holds[before.positions.indexOf(level)]) };
}

/** The design's matrix, with the terms of some features computed from other cells of one input. */
function relaid(team: Team, work: Scenarios, features: number[], input: number, changed: Cells): Matrix {
  const { design, tableRows } = work;
  const cells = work.cells.with(input, changed);
  const { matrix, terms } = design;
  const bases = basesOf(design.recipe);
  const stays = (term: number) => term < 0 || !features.includes(terms[term].feature!);
  const numbers = matrix.numbers.filter(({ term }) => stays(term));
  const categories = matrix.categories.filter((category) => category.terms.every(stays));
  for (const feature of features) {
    const basis = bases[feature];
    if (basis.level) {
      const places = new Int32Array(basis.size + 2).fill(-1);
      terms.forEach((term, place) => {
        if (term.feature === feature) places[term.index - basis.first + 2] = place;
      });
      categories.push({ codes: new Int32Array(compute(team, [termChosen(basis)], cells, tableRows)), terms: places });
    } else {
      let computed: Float64Array | undefined;
      for (const number of matrix.numbers.filter(({ term }) => terms[term].feature === feature)) {
        if (Array.isArray(number.values)) {
          numbers.push({ ...number, values: number.values.map((it) => withCells(it, work.cells[input], changed)) });
          continue;
        }
        computed ??= compute(team, termValues(basis), cells, tableRows);
        const start = (terms[number.term].index - basis.first) * tableRows;
        numbers.push({ ...number, values: computed.subarray(start, start + tableRows) });
      }
    }
  }
  return { size: matrix.size, numbers: numbers.sort((a, b) => a.term - b.term), categories };
}

/**
 * If every row were of the baseline class, the loss's slope in class k's intercept would be the mean of pₖ. So the
 * Hessian's row for that intercept is that mean's gradient, and one pass gives both.
 */
function meanPrediction(team: Team, work: Scenarios, matrix: Matrix, weights: Sample['weights']): Outcome {
  const { coefficients, baselineLabels: labels } = work;
  const family = familyOf(work);
  const { size } = matrix;
  const sample = { ...work.sample, weights };

  /** `own` are the coefficients from `first` on, and the mean is that of the output whose intercept is at `intercept` in them. */
  function meanOf(loss: RowLoss, own: Float64Array, first: number, intercept: number): Outcome[number] {
    const direction = work.gradients ? new Float64Array(own.length).with(intercept, 1) : undefined;
    const { gradient, curvature } = runPass(team, { matrix, sample, loss, coefficients: own, curvature: direction });
    const whole = new Float64Array(work.gradients ? coefficients.length : 0);
    if (work.gradients) whole.set(curvature, first);
    return { mean: gradient[intercept], gradient: whole };
  }
  const less = (a: Outcome[number], b: Outcome[number]) => ({
    mean: a.mean - b.mean,
    gradient: moved(a.gradient, -1, b.gradient),
  });
  // Only differences between scenarios are used, and both sides have the same weights, so 1 − p may lack its 1.
  const none = { mean: 0, gradient: new Float64Array(work.gradients ? coefficients.length : 0) };

  const starts = Array.from({ length: family.outputs }, (_, output) => output * size);
  if (family.sharesSlopes) {
    // Each output is by itself a two-class model of the classes above a cut, and a class lies between two cuts.
    const above = starts.map((start) =>
      meanOf({ kind: 'logistic', labels }, coefficients.subarray(start, start + size), start, 0),
    );
    return [none, ...above].map((upper, label) => less(upper, above[label] ?? none));
  }
  const others = starts.map((start) => meanOf(family.rowLoss(labels), coefficients, 0, start));
  return [others.reduce(less, none), ...others];
}
