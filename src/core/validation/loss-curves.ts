// Loss curves: a solver's way from its start on the first fold's training rows, scored on its held-out rows.
import { descentOf, isByTheBook } from '../fit/descent';
import { fitRows, type Fit } from '../fit/fit';
import { hessianWork, makeObjective, slopeOf, valueOf, type Objective } from '../fit/objective';
import { withOwnSolver, type Plan } from '../fit/plan';
import { coefficientsAt, countGaps, problemOf } from '../fit/problem';
import { inOriginalTerms } from '../fit/rebasing';
import { objectiveOf } from '../fit/task';
import { moments } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import { dot } from '../math/vector';
import type { SolverName } from '../options/options';
import type { Trace, TracePoint } from '../results/report';
import type { Team } from '../team';
import type { Fold } from './folds';
import { leadingTerms } from './leading-terms';
import { heldOutDesign, solverVectorWithAverages } from './unseen-levels';

const MOST_ROWS = 50_000;
/** Neighbouring rows are quicker to read. */
const RUN = 100;
const DRAWN_TERMS = 12;
/** Every iteration is drawn up to 100, and then one in each 1% of the way. */
const SPACING = 1.01;
const MILLISECONDS_BETWEEN_UPDATES = 50;

/** Where a Hessian takes more work than this, the fit made most of its way by L-BFGS, and that is the curve to draw. */
const DEAR_HESSIAN = 2e8;

export function solverToDraw({ plan, solver, problem }: Fit): SolverName {
  const share = Math.min(1, MOST_ROWS / problem.sample.rows.length);
  const dear = !plan.asked && plan.method === 'ml' && share * hessianWork(problem) > DEAR_HESSIAN;
  return dear ? 'lbfgs' : solver;
}

/** Returns a function that traces one solver on the same rows, by the plan. `nearby` only shortens the way. */
export function tracer(team: Team, given: Plan, fold: Fold, nearby?: Fit) {
  // A fold that is separated keeps the plan's own method, and its curve shows that there is no optimum.
  const plan = { ...given, asked: null, ifSeparated: null };
  const { selection, options } = plan;
  const share = Math.min(1, MOST_ROWS / selection.sample.rows.length);
  const [training, heldOut] = [fold.training, fold.heldOut].map((all) =>
    thinSample(all, Math.ceil(share * all.rows.length), RUN),
  );

  const best = fitRows(team, plan, { fold: training, nearby });
  const { design, rebasing } = best.regressors;
  const { objective } = isByTheBook(given) ? descentOf(team, best) : objectiveOf(team, best);
  const scoring = heldOutDesign(team, design, training);
  const judge = makeObjective(team, problemOf(scoring.matrix, heldOut, selection.target, options));
  const slopesAt = (at: Float64Array) => inOriginalTerms(rebasing, coefficientsAt(best.problem, at));
  const gaps = countGaps(best.problem);
  function ownVector(at: Float64Array): Float64Array {
    const vector = at.slice();
    vector.set(inOriginalTerms(rebasing, at.subarray(0, at.length - gaps)));
    return vector;
  }
  const slopes = slopesAt(best.optimum);
  const drawn = leadingTerms(
    design,
    selection.target,
    moments(team, design.matrix, best.problem.sample),
    slopes,
    slopes,
    DRAWN_TERMS,
  );
  const optimum = { loss: valueOf(objective, objective.evaluate(best.optimum)), coefficients: drawn.read(slopes) };

  function measure(at: Float64Array, heldOutLoss: Objective): Omit<TracePoint, 'iteration' | 'seconds'> {
    const point = objective.evaluate(at);
    const slope = slopeOf(objective, point);
    return {
      loss: valueOf(objective, point),
      heldOutLoss: heldOutLoss.evaluate(solverVectorWithAverages(scoring, ownVector(at), gaps)).loss,
      gradientNorm: Math.sqrt(dot(slope, slope)),
      coefficients: drawn.read(slopesAt(at)),
    };
  }

  return (solver: SolverName, onUpdate?: (trace: Trace) => void): Trace =>
    judge.keepingRows((keptJudge) => {
      const trace: Trace = {
        solver,
        outcome: 'running',
        sampled: share < 1 ? training.rows.length + heldOut.rows.length : null,
        terms: drawn.names,
        points: [],
        optimum: best.outcome === 'converged' ? optimum : null,
      };
      // The clock starts with the solver, and stands still while a point is measured.
      let [started, updated] = [0, performance.now()];
      function record(iteration: number, at: Float64Array): void {
        const paused = performance.now();
        started ||= paused;
        trace.points.push({ iteration, seconds: (paused - started) / 1000, ...measure(at, keptJudge) });
        if (paused - updated > MILLISECONDS_BETWEEN_UPDATES) {
          onUpdate?.(trace);
          updated = paused;
        }
        started += performance.now() - paused;
      }
      const latest = () => trace.points.at(-1)?.iteration ?? -1;
      const watch = (iteration: number, at: Float64Array) => iteration >= latest() * SPACING && record(iteration, at);
      const end = fitRows(team, withOwnSolver(plan, solver), { fold: training, nearby: best, watch });
      if (end.iterations > latest() && end.outcome !== 'diverged') record(end.iterations, end.optimum);

      const points = trace.points.filter((point) =>
        Number.isFinite(point.loss + point.heldOutLoss + point.gradientNorm),
      );
      return { ...trace, points, outcome: end.outcome };
    });
}
