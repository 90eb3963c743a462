// Chooses a penalty's strength by cross-validation along its path.
import type { Design } from '../design/design';
import { learnDesign } from '../design/learn';
import type { Problem } from '../fit/fit';
import { makeObjective } from '../fit/objective';
import { strengths, walkPath } from '../fit/path';
import { againstBaseline, penalise, type Penalised } from '../fit/penalty';
import { problemOf } from '../fit/problem';
import { keepingRows } from '../kernels/kept-rows';
import { sharedIntegers } from '../math/shared';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Path } from '../results/report';
import type { Selection } from '../selection/selection';
import type { Task, Team } from '../team';
import { makeFolds, type Fold } from './folds';
import { leadingTerms } from './leading-terms';
import { heldOutDesign, withAverages, type HeldOutDesign } from './unseen-levels';

interface Walk {
  penalised: Penalised;
  /** Null for the path on all rows. */
  heldOut: { design: HeldOutDesign; problem: Problem } | null;
}

interface PathsInput {
  walks: Walk[];
  path: Parameters<typeof walkPath>[2];
  /** How many strengths are still worth fitting. All paths are cut to the shortest, whichever thread finds it. */
  length: Int32Array;
}

const DEFAULT_FOLDS = 5;
const DRAWN_TERMS = 30;
/** On this many held-out rows, a loss that has risen by 1% from its lowest will not come down again. */
const RELIABLE_ROWS = 2000;

export const pathTask: Task<PathsInput, { steps: Float64Array[]; losses: number[] }> = {
  name: 'path',
  run(team, { walks, path, length }, part) {
    const { penalised, heldOut } = walks[part];
    return keepingRows(team, heldOut ? [penalised.problem, heldOut.problem] : [penalised.problem], () =>
      walk(team, walks[part], path, length),
    );
  },
};

function walk(team: Team, { penalised, heldOut }: Walk, path: PathsInput['path'], length: Int32Array) {
  const judge = heldOut && makeObjective(team, heldOut.problem);
  const steps: Float64Array[] = [];
  const losses: number[] = [];
  let before = 0;
  for (const { at, explained, converged } of walkPath(team, penalised, path)) {
    steps.push(at);
    if (judge) losses.push(judge.evaluate(withAverages(heldOut.design, at)).loss);
    // As glmnet does, stop when nothing is left to explain, or a weaker penalty explains no more.
    const saturated = explained > 0.999 || (explained > before && explained - before < 1e-5 * explained);
    const overfitted =
      judge && judge.sample.rows.length >= RELIABLE_ROWS && losses.at(-1)! > 1.01 * Math.min(...losses);
    if (steps.length >= 5 && (saturated || overfitted || !converged)) lower(length, steps.length);
    if (steps.length >= Atomics.load(length, 0)) break;
    before = explained;
  }
  return { steps, losses };
}

function lower(cell: Int32Array, value: number): void {
  for (let seen = Atomics.load(cell, 0); value < seen;) seen = Atomics.compareExchange(cell, 0, seen, value);
}

export interface Choice {
  lambda: number;
  /** The path's fit on all rows at that strength. */
  at: Float64Array;
  path: Path;
  /** Each fold's fit at that strength. */
  folds: (Fold & { design: HeldOutDesign; coefficients: Float64Array })[];
}

function summarise(losses: number[][], totals: number[], length: number) {
  const total = totals.reduce((sum, weight) => sum + weight);
  const average = (value: (fold: number) => number) =>
    totals.reduce((sum, weight, fold) => sum + weight * value(fold), 0) / total;
  const heldOutLoss = Array.from({ length }, (_, i) => average((fold) => losses[fold][i]));
  const standardError = heldOutLoss.map((mean, i) =>
    Math.sqrt(average((fold) => (losses[fold][i] - mean) ** 2) / (totals.length - 1)),
  );
  const best = heldOutLoss.indexOf(Math.min(...heldOutLoss));
  const oneStandardError = heldOutLoss.findIndex((loss) => loss <= heldOutLoss[best] + standardError[best]);
  return { heldOutLoss, standardError, best, oneStandardError };
}

export function chooseStrength(
  team: Team,
  selection: Selection,
  { design, problem }: { design: Design; problem: Problem },
  l1Ratio: number,
  options: Options,
): Choice {
  const { target } = selection;
  const folds = makeFolds(selection, { ...options, folds: options.folds || DEFAULT_FOLDS });
  if (folds.some(({ heldOut }) => heldOut.total === 0)) {
    throw new Refusal(
      `${target.column.name} has too few rows in each class to choose a penalty's strength: set "lambda".`,
    );
  }
  const walks = folds.map(({ training, heldOut }) => {
    const own = learnDesign(team, selection, training, options);
    const scoring = heldOutDesign(team, own, training);
    return {
      penalised: penalise(team, problemOf(own.matrix, training, target, options), own),
      heldOut: { design: scoring, problem: problemOf(scoring.matrix, heldOut, target, options) },
    };
  });
  const penalised = penalise(team, problem, design);
  const lambdas = strengths(team, penalised, l1Ratio);
  const length = sharedIntegers(1).fill(lambdas.length);
  const path = { lambdas, l1Ratio, tolerance: options.tolerance };
  const results = team.map(
    pathTask,
    { walks: [...walks, { penalised, heldOut: null }], path, length },
    walks.length + 1,
  );

  const steps = results[walks.length].steps.slice(0, length[0]);
  const curve = summarise(
    results.map(({ losses }) => losses),
    folds.map(({ heldOut }) => heldOut.total),
    steps.length,
  );
  const chosen = options.lambda === '1se' ? curve.oneStandardError : curve.best;
  const slopes = steps.map((at) => againstBaseline(at, problem));
  const drawn = leadingTerms(
    design,
    target,
    penalised.moments,
    slopes[curve.best],
    slopes[slopes.length - 1],
    DRAWN_TERMS,
  );
  const values = slopes.map(drawn.read);
  return {
    lambda: lambdas[chosen],
    at: steps[chosen],
    path: {
      ...curve,
      lambdas: lambdas.slice(0, steps.length),
      nonZero: slopes.map((at) =>
        at.reduce((count, value, i) => count + Number(value !== 0 && i % design.matrix.size > 0), 0),
      ),
      terms: drawn.names.map((name, j) => ({ name, coefficients: values.map((step) => step[j]) })),
    },
    folds: folds.map((fold, i) => ({
      ...fold,
      design: walks[i].heldOut.design,
      coefficients: againstBaseline(results[i].steps[chosen], walks[i].penalised.problem),
    })),
  };
}
