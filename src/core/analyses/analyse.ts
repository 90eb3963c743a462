// Work on a finished run that is done only on request.
import { isPenalised, type Plan } from '../fit/plan';
import type { InferredFit } from '../inference/covariance';
import { evaluate } from '../metrics/metrics';
import type { Predictions } from '../metrics/predictions';
import { thresholdFor } from '../options/in-effect';
import type { Options } from '../options/options';
import { beforeSearch, isSearched } from '../options/searched';
import { solversOf } from '../options/solver-rules';
import { makePlan } from '../planning/make-plan';
import { boundary } from '../prediction/boundary';
import { Refusal } from '../results/finding';
import type { Analyses, AnalysisRequest } from '../results/on-request';
import type { Result } from '../results/report';
import { select } from '../selection/select';
import type { Selection } from '../selection/selection';
import { fileRowsOf } from '../selection/trials';
import type { Team } from '../team';
import { chooseStrength } from '../validation/choose-strength';
import type { Fold } from '../validation/folds';
import { tracer } from '../validation/loss-curves';
import { baselines } from './baselines';
import { columnTests } from './column-tests';
import { influence } from './influence';
import { marginalEffects } from './marginal-effects';
import { replay } from './replay';
import { pageRows } from './rows';
import { worthOfScaling } from './scaling';
import { pageSteps, record, type Recording } from './solver-steps';

/** What a run keeps for that. */
export interface Trained {
  result: Result;
  selection: Selection;
  fit: InferredFit;
  /** Empty if validation was skipped: the predictions are then the fit's own. */
  folds: Fold[];
  predictions: Predictions;
  /** Those of the latest rows, where the model has forward scores. */
  later?: Predictions;
  /** The solver's steps, from the first time that they are asked for. */
  recording?: Recording;
  /** Where the terms were searched for, the plan of those that the first fold found on its own rows. */
  firstPlan?: () => Plan;
}

/** Searched terms have seen the held-out rows, so other methods get the columns as they were before the search. */
function unsearched(team: Team, plan: Plan): Plan {
  if (!isSearched(plan.options)) return plan;
  const options = beforeSearch(plan.options);
  return makePlan(team, select(fileRowsOf(plan.selection).table, options), options).plan;
}

/** `options` are the run's own, but for the threshold, which changes without a refit. */
export function analyse(
  team: Team,
  trained: Trained,
  options: Options,
  request: AnalysisRequest,
): Analyses[keyof Analyses] {
  const { result, selection, fit, folds, predictions } = trained;
  const { plan } = fit;
  const threshold = thresholdFor(options, result.model.target);
  const model = { ...result.model, options: { ...result.model.options, threshold } };

  function requireFolds(what: string): void {
    if (!folds.length) throw new Refusal(`${what} need held-out rows. ${result.report.noValidation}`);
  }

  const recording = () => (trained.recording ??= record(team, fit, model));

  switch (request.kind) {
    case 'columnTests':
      return columnTests(team, fit);
    case 'marginalEffects':
      return marginalEffects(team, fit, model);
    case 'influence':
      return influence(team, fit);
    case 'boundary':
      return boundary(team, model, selection, request.x, request.y);
    case 'solverSteps':
      return pageSteps(recording(), request.offset, request.count);
    case 'replay':
      return replay(team, recording(), model, selection, request);
    case 'scaling':
      return worthOfScaling(team, fit);
    case 'rows':
      return pageRows(team, selection, predictions, folds.length > 0, threshold, request);
    case 'path':
      if (!isPenalised(plan)) throw new Refusal('Only an L1 or L2 penalty has a path of strengths.');
      if (isSearched(options))
        throw new Refusal(
          'A search chose these terms on all the rows, so the held-out losses along a path would flatter them.',
        );
      return result.report.path ?? chooseStrength(team, plan).path;
    case 'baselines':
      requireFolds('Baselines');
      return baselines(
        team,
        unsearched(team, plan),
        folds,
        evaluate(team, predictions, model.target.classes, threshold).scores,
      );
    case 'traces': {
      requireFolds('Loss curves');
      const trace = tracer(team, trained.firstPlan?.() ?? plan, folds[0], fit);
      return request.solvers.filter((solver) => solversOf(plan.method).includes(solver)).map((solver) => trace(solver));
    }
  }
}
