// Work on a finished run that is done only on request.
import type { Analyses, AnalysisRequest } from './analysis';
import { boundary } from './prediction/boundary';
import { baselines } from './evaluate/analyses/baselines';
import { columnTests } from './evaluate/analyses/column-tests';
import { evaluate } from './evaluate/metrics/metrics';
import { influence } from './evaluate/analyses/influence';
import { marginalEffects } from './evaluate/analyses/marginal-effects';
import { pageRows } from './evaluate/analyses/rows';
import { tracer } from './evaluate/trace';
import { Refusal } from './finding';
import type { Options } from './options';
import { solversOf } from './solvers';
import type { Team } from './team';
import type { Trained } from './train';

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
