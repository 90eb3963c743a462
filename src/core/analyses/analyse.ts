// Work on a finished run that is done only on request.
import { evaluate } from '../metrics/metrics';
import type { Options } from '../options/options';
import { solversOf } from '../options/solver-rules';
import { boundary } from '../prediction/boundary';
import { Refusal } from '../results/finding';
import type { Analyses, AnalysisRequest } from '../results/on-request';
import type { Team } from '../team';
import type { Trained } from '../train';
import { tracer } from '../validation/loss-curves';
import { baselines } from './baselines';
import { columnTests } from './column-tests';
import { influence } from './influence';
import { marginalEffects } from './marginal-effects';
import { pageRows } from './rows';

/** `options` are the run's own, but for the threshold, which changes without a refit. */
export function analyse(
  team: Team,
  trained: Trained,
  options: Options,
  request: AnalysisRequest,
): Analyses[keyof Analyses] {
  const { result, selection, fit, folds, predictions } = trained;
  const model = { ...result.model, options };
  function requireFolds(what: string): void {
    if (!folds.length) throw new Refusal(`${what} need held-out rows. ${result.report.noValidation}`);
  }
  switch (request.kind) {
    case 'columnTests':
      return columnTests(team, fit, selection, options);
    case 'marginalEffects':
      return marginalEffects(team, fit, selection, model);
    case 'influence':
      return influence(team, fit, selection);
    case 'boundary':
      return boundary(team, model, selection, request.x, request.y);
    case 'rows':
      return pageRows(team, selection, predictions, folds.length > 0, options.threshold, request);
    case 'baselines':
      requireFolds('Baselines');
      return baselines(
        team,
        selection,
        folds,
        options,
        evaluate(team, predictions, model.target.classes, options.threshold).scores,
      );
    case 'traces': {
      requireFolds('Loss curves');
      const trace = tracer(team, selection, fit, folds[0], options);
      return request.solvers.filter((solver) => solversOf(fit.method).includes(solver)).map((solver) => trace(solver));
    }
  }
}
