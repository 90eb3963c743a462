// Loss curves: a solver's way from zero on the first fold's training rows, scored on its held-out rows.
import { learnDesign } from '../design/learn';
import type { Fit } from '../fit/fit';
import { fitFirth, fitMaximumLikelihood, fitPenalised } from '../fit/methods';
import { minimise } from '../fit/minimise';
import { makeObjective, slopeOf, valueOf } from '../fit/objective';
import { againstBaseline } from '../fit/penalty';
import { fittingOf, problemOf } from '../fit/problem';
import { dropRedundant } from '../fit/redundancy';
import { fromZero, limit } from '../fit/resolve';
import { isSeparated } from '../fit/separation/separation';
import { keepingRows } from '../kernels/kept-rows';
import { thinSample } from '../kernels/sample';
import { dot } from '../math/vector';
import type { Options, SolverName } from '../options/options';
import type { Trace } from '../results/report';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import type { Fold } from './folds';
import { leadingTerms } from './leading-terms';
import { heldOutDesign, withAverages } from './unseen-levels';

const MOST_ROWS = 50_000;
/** Neighbouring rows are quicker to read. */
const RUN = 100;
const DRAWN_TERMS = 12;
/** Every iteration is drawn up to 100, and then one in each 1% of the way. */
const SPACING = 1.01;
const MILLISECONDS_BETWEEN_UPDATES = 50;

/** Returns a function that traces one solver on the same rows, with the fit's penalty. */
export function tracer(team: Team, selection: Selection, whole: Fit, fold: Fold, options: Options) {
  const { target } = selection;
  const { method, lambda, l1Ratio } = whole;
  const share = Math.min(1, MOST_ROWS / selection.sample.rows.length);
  const [training, heldOut] = [fold.training, fold.heldOut].map((all) =>
    thinSample(all, Math.ceil(share * all.rows.length), RUN),
  );
  const learned = learnDesign(team, selection, training, options);
  const own = lambda === null ? dropRedundant(team, learned, training).design : learned;
  const fitting = fittingOf({ ...selection, sample: training }, own, method, options, whole);
  const { design, problem } = fitting;
  const scoring = heldOutDesign(team, design, training);
  const judge = makeObjective(team, problemOf(scoring.matrix, heldOut, target, options));
  const best =
    lambda !== null
      ? fitPenalised(team, fitting, { method, lambda, l1Ratio })
      : method === 'firth'
        ? fitFirth(team, fitting)
        : fitMaximumLikelihood(team, fitting, () => (isSeparated(team, problem) ? { causes: [] } : null));

  return (solver: SolverName, onUpdate?: (trace: Trace) => void): Trace => {
    const run = limit(fromZero(team, best, solver, options), true, best.separation !== null);
    const { objective } = run;
    const slopes = againstBaseline(best.optimum, problem);
    const drawn = leadingTerms(design, target, run.moments, slopes, slopes, DRAWN_TERMS);
    const optimum = { loss: valueOf(objective, objective.evaluate(best.optimum)), coefficients: drawn.read(slopes) };
    const trace: Trace = {
      solver,
      outcome: 'running',
      sampled: share < 1 ? training.rows.length + heldOut.rows.length : null,
      terms: drawn.names,
      points: [],
      optimum: best.outcome === 'converged' ? optimum : null,
    };

    // The clock stands still while a point is measured.
    let started = performance.now();
    let updated = started;
    function record(iteration: number, at: Float64Array): void {
      const paused = performance.now();
      const point = objective.evaluate(at);
      const slope = slopeOf(objective, point);
      trace.points.push({
        iteration,
        seconds: (paused - started) / 1000,
        loss: valueOf(objective, point),
        heldOutLoss: judge.evaluate(withAverages(scoring, at)).loss,
        gradientNorm: Math.sqrt(dot(slope, slope)),
        coefficients: drawn.read(againstBaseline(at, problem)),
      });
      if (paused - updated > MILLISECONDS_BETWEEN_UPDATES) {
        onUpdate?.(trace);
        updated = paused;
      }
      started += performance.now() - paused;
    }
    const latest = () => trace.points.at(-1)?.iteration ?? -1;
    const watch = (iteration: number, at: Float64Array) => iteration >= latest() * SPACING && record(iteration, at);
    const end = keepingRows(team, [judge], () => minimise(team, { ...run, settings: { ...run.settings, watch } }));
    if (end.iterations > latest() && end.outcome !== 'diverged') record(end.iterations, end.at);
    const points = trace.points.filter((point) => Number.isFinite(point.loss + point.heldOutLoss + point.gradientNorm));
    return { ...trace, points, outcome: best.separation && end.outcome === 'converged' ? 'stopped' : end.outcome };
  };
}
