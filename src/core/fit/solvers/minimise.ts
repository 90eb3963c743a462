// Runs a solver, chosen by name, on an objective in the matrix's units.
import type { Moments } from '../../kernels/moments';
import type { SolverName } from '../../options/options';
import type { Team } from '../../team';
import type { DenseObjective, Point } from '../objective';
import { choleskyStepper } from './cholesky-stepper';
import { coordinateStepper } from './coordinate-stepper';
import { gradientDescent } from './gradient-descent';
import { lbfgs } from './lbfgs';
import { newton, type NewtonSettings, type NewtonSolution } from './newton';
import { newtonCg } from './newton-cg';
import { sag } from './sag';
import { sgd } from './sgd';
import { bearsSinglePrecision, gainsBySinglePrecision } from './single-precision';
import type { Solution, Start } from './solver';
import { inVariables, standardised, whitened } from './standardise';

const MATRIX_FREE = { 'newton-cg': newtonCg, lbfgs, gd: gradientDescent, sgd, sag };

export function runNewton(
  team: Team,
  objective: DenseObjective,
  start: Start,
  settings: NewtonSettings,
): NewtonSolution {
  const run = (on: DenseObjective, from: Start) =>
    newton(on, from, (on.l1 ? coordinateStepper : choleskyStepper)(team, on, from.curvature), settings);
  // The Hessian that it starts with foretells whether the last will bear single precision.
  const single = settings.exact && gainsBySinglePrecision(objective) && bearsSinglePrecision(team, start.curvature);
  if (!single) return run(objective, start);
  const near = run({ ...objective, evaluate: (at, curvature) => objective.evaluate(at, curvature, true) }, start);
  if (near.outcome !== 'converged' || bearsSinglePrecision(team, near.curvature)) return near;
  const end = run(objective, { at: near.at });
  return { ...end, iterations: near.iterations + end.iterations };
}

export interface Minimisation {
  solver: SolverName;
  objective: DenseObjective;
  moments: Moments;
  start: Start;
  settings: NewtonSettings;
  /** Seven digits of the table's numbers are enough. That leaves slopes of about 1e-9 on the numbers themselves. */
  rough?: boolean;
}

/** `point` is the last that was evaluated, if any was. */
export function minimise(team: Team, minimisation: Minimisation): Solution & { point?: Point } {
  const { solver, objective, moments, start, settings, rough } = minimisation;
  if (solver === 'newton') return runNewton(team, objective, start, settings);
  const { watch, until, known } = settings;
  const solve = (kept: DenseObjective) => {
    // The noise of mini-batches makes their rate small, so they would take for ever along collinear terms.
    const whiten = (solver === 'sgd' || solver === 'sag') && settings.learningRate === undefined;
    const variables = (whiten && whitened(team, kept, start.at.length)) || standardised(kept, moments, start.at.length);
    const { toStandard, fromStandard, gradient } = variables;
    let point = known?.at(-1);
    const recorded: DenseObjective = { ...kept, evaluate: (at, curvature) => (point = kept.evaluate(at, curvature)) };
    const solution = MATRIX_FREE[solver](inVariables(recorded, variables), toStandard(start.at), {
      ...settings,
      watch: watch && ((iteration, at) => watch(iteration, fromStandard(at))),
      until: until && ((iteration, at) => until(iteration, fromStandard(at))),
      known: known?.map((each) => ({ ...each, at: toStandard(each.at), gradient: gradient(each.gradient) })),
    });
    return { ...solution, at: fromStandard(solution.at), point };
  };
  return objective.keepingRows(solve, { rough });
}
