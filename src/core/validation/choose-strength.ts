// Chooses a penalty's strength by cross-validation along its path.
import type { Design } from '../design/design';
import { familyFor } from '../family/response';
import { designOn } from '../fit/fit';
import { gradientWork } from '../fit/objective';
import { strengths } from '../fit/path';
import { penalise, type Penalised } from '../fit/penalty';
import { quickestSolver, type Plan } from '../fit/plan';
import { coefficientsAt, problemOf, type Problem } from '../fit/problem';
import type { Sample } from '../kernels/matrix';
import type { SolverName } from '../options/options';
import { Refusal } from '../results/finding';
import type { Path } from '../results/report';
import { casesByClass } from '../selection/cases';
import type { Target } from '../selection/selection';
import type { Team } from '../team';
import { makeFolds, type Fold } from './folds';
import { leadingTerms } from './leading-terms';
import { heldOutDesign, type HeldOutDesign } from './unseen-levels';
import { fitTogether, walkTogether, type Pace, type Walked } from './walks';

export interface FoldFit {
  design: HeldOutDesign;
  coefficients: Float64Array;
}

export interface Choice {
  lambda: number;
  /** The path's fit on all the rows at that strength. */
  at: Float64Array;
  path: Path;
  folds: Fold[];
  /** Each fold's fit at that strength. */
  fits: FoldFit[];
}

const DEFAULT_FOLDS = 5;
const DRAWN_TERMS = 30;
/** Where a gradient takes less work than this, a long path takes no time worth saving. */
const CHEAP_GRADIENT = 6e4;
/** On fewer rows, L1's held-out loss may rise by chance and come down again. */
const RELIABLE_ROWS = 2000;

/** Held-out rows of each class, past which more folds would find the same of a ridge's few strengths. */
const PLENTY_HELD_OUT = 10_000;

/** Not with groups or weights, which leave fewer independent rows, nor for `1se`, which needs the error of all folds. */
function isOneFoldEnough({ selection, options, l1Ratio }: Plan, { heldOut }: Fold): boolean {
  if (l1Ratio > 0 || options.lambda === '1se' || selection.groups || heldOut.weights) return false;
  return Math.min(...casesByClass({ ...selection, sample: heldOut })) >= PLENTY_HELD_OUT;
}

/** Along a ridge's path, L-BFGS is quicker than Newton's method from this many coefficients, though not for one fit. */
const NEWTON_PATH_COEFFICIENTS = 100;

function solverOfPath(plan: Plan, { problem, outputs }: Penalised): SolverName {
  const large = outputs * problem.matrix.size > NEWTON_PATH_COEFFICIENTS && gradientWork(problem) > CHEAP_GRADIENT;
  return plan.l1Ratio === 0 && large ? 'lbfgs' : quickestSolver(plan);
}

/** How many strengths there are, and how they are walked. */
function paceOf(plan: Plan, problem: Problem): Omit<Pace, 'keepsAll'> & { count: number } {
  const newton = quickestSolver(plan) === 'newton';
  // Ridge's curve is smooth, so a few strengths find its lowest, and a small rise shows that it is past.
  if (plan.l1Ratio === 0 && (!newton || gradientWork(problem) > CHEAP_GRADIENT))
    return { count: 17, first: 6, later: 2, rise: 0.002, beyond: 1 };
  const end = {
    rise:
      problem.sample.rows.length < RELIABLE_ROWS ? Infinity : gradientWork(problem) > CHEAP_GRADIENT ? 0.0005 : 0.01,
    beyond: newton ? 10 : 5,
  };
  // Without a Hessian to carry along, each strength costs a whole fit.
  return newton ? { count: 100, first: 36, later: 9, ...end } : { count: 50, first: 10, later: 4, ...end };
}

/** On all the rows, or within one fold's. */
export function chooseStrength(team: Team, plan: Plan, within?: Sample): Choice {
  const { selection, options, l1Ratio } = plan;
  const { target } = selection;
  const sample = within ?? selection.sample;
  const split = (rows: Sample) =>
    makeFolds({ ...selection, sample: rows }, { ...options, folds: options.folds || DEFAULT_FOLDS });
  const folds = split(sample);
  if (folds.some(({ heldOut }) => heldOut.total === 0)) {
    const few = selection.groups
      ? `${selection.groups.column.name} has too few groups with each class of ${target.column.name}`
      : `${target.column.name} has too few rows in each class`;
    throw new Refusal(`${few} to choose a penalty's strength. Give the strength, λ, as a number.`);
  }

  const penalisedOn = (design: Design, rows: Sample) =>
    penalise(team, problemOf(design.matrix, rows, target, options), design, plan.scalesIndicators);
  const prepared = folds.map(({ training }) => {
    const design = designOn(team, plan, training);
    return { penalised: penalisedOn(design, training), scoring: heldOutDesign(team, design, training) };
  });
  // The fold that chooses alone is judged in parts, whose losses give the standard error.
  const judges = isOneFoldEnough(plan, folds[0])
    ? [split(folds[0].heldOut).map(({ heldOut }) => heldOut)]
    : folds.map(({ heldOut }) => [heldOut]);
  const walks = judges.map((samples, i) => {
    const { penalised, scoring } = prepared[i];
    const parts = samples.map((rows) => problemOf(scoring.matrix, rows, target, options));
    return { penalised, heldOut: { design: scoring, parts } };
  });
  const design = within ? designOn(team, plan, within) : plan.design;
  const whole = penalisedOn(design, sample);

  const pace = { ...paceOf(plan, whole.problem), keepsAll: options.lambda === '1se' };
  const lambdas = strengths(team, whole, l1Ratio, pace.count);
  const stretch = { lambdas, l1Ratio, solver: solverOfPath(plan, whole), tolerance: options.tolerance };
  const weights = judges.flat().map(({ total }) => total);
  const walked = walkTogether(team, [...walks, { penalised: whole, heldOut: null }], weights, stretch, pace);

  const path = describePath(design, target, whole, lambdas, walked);
  const chosen = options.lambda === '1se' ? path.oneStandardError : path.best;
  const others = prepared.slice(walks.length).map(({ penalised }) => penalised);
  const optima = walked.folds
    .map((own) => own.get(chosen)!)
    .concat(fitTogether(team, others, { ...stretch, lambdas: [lambdas[chosen]] }));
  const fits = prepared.map(({ penalised, scoring }, i) => ({
    design: scoring,
    coefficients: coefficientsAt(penalised.problem, optima[i]),
  }));
  return { lambda: lambdas[chosen], at: walked.whole[chosen], path, folds, fits };
}

function describePath(design: Design, target: Target, whole: Penalised, lambdas: number[], walked: Walked): Path {
  const { heldOutLoss, standardError } = walked;
  const best = heldOutLoss.indexOf(Math.min(...heldOutLoss));
  const slopes = walked.whole.map((at) => coefficientsAt(whole.problem, at));
  const drawn = leadingTerms(design, target, whole.moments, slopes[best], slopes.at(-1)!, DRAWN_TERMS);
  const values = slopes.map(drawn.read);
  const { size } = design.matrix;
  const counted = familyFor(target).vectors * size;
  return {
    lambdas: lambdas.slice(0, slopes.length),
    heldOutLoss,
    standardError,
    best,
    oneStandardError: heldOutLoss.findIndex((loss) => loss <= heldOutLoss[best] + standardError[best]),
    nonZero: slopes.map((at) =>
      at.reduce((count, value, i) => count + Number(value !== 0 && i % size > 0 && i < counted), 0),
    ),
    terms: drawn.names.map((name, j) => ({ name, coefficients: values.map((step) => step[j]) })),
  };
}
