import type { Plan } from '../fit/plan';
import { withStoredFormulas } from '../formulas/stored';
import { moments } from '../kernels/moments';
import type { Predictions } from '../metrics/predictions';
import type { Collection, Model } from '../results/model';
import { versionOf } from '../results/model-version';
import { describeTarget } from '../selection/classes';
import { fileRowsOf } from '../selection/trials';
import type { Team } from '../team';
import type { InferredFit } from './covariance';
import { fitStatistics } from './fit-statistics';
import { reproductionOf } from './reproduction';
import { storedCovariance, termsOf } from './wald';

export type Data = Pick<Model['data'], 'name' | 'hash'>;

/** A fit as plain data, with Wald's intervals and no validation yet. `training` holds its own rows' predictions. */
export function modelOf(team: Team, fit: InferredFit, training: Predictions, data: Data): Model {
  const { selection, options, method, lambda } = fit.plan;
  const { target, sample } = selection;
  const file = fileRowsOf(selection);
  const read = new Set(file.inputs.flatMap((input) => input.madeOf?.sources ?? input));
  const formattedColumns = [...read].filter(({ formatted }) => formatted).map(({ name }) => name);
  const collection = collectionOf(fit.plan);
  const { design } = fit.regressors;
  const recipe = withStoredFormulas(design.recipe, file, options);
  const described = describeTarget(target);
  const termMoments = moments(team, design.matrix, sample);
  const reproduction = reproductionOf(fit.plan, recipe);
  return {
    format: 'logit-lab-model',
    version: versionOf({ recipe, target: described }),
    data: {
      ...data,
      rows: file.table.rows,
      rowsUsed: file.sample.rows.length,
      ...(formattedColumns.length > 0 && { formattedColumns }),
    },
    options,
    target: described,
    method,
    lambda,
    solver: fit.solver,
    converged: fit.outcome === 'converged',
    iterations: fit.iterations,
    intervals: fit.noInference === null ? 'wald' : null,
    fit: fitStatistics(team, fit, training),
    validation: null,
    ...(collection && { collection }),
    recipe,
    terms: termsOf(team, fit, termMoments),
    covariance: storedCovariance(team, fit, termMoments),
    ...(reproduction && { reproduction }),
  };
}

function collectionOf({
  selection: { groups, weights, weightKind },
  options: { prevalence },
}: Plan): Collection | null {
  const collection: Collection = {
    ...(groups && { groups: { column: groups.column.name, count: groups.count } }),
    ...(weights && weightKind === 'sampling' && { samplingWeights: weights.name }),
    ...(prevalence !== undefined && { prevalence }),
  };
  return Object.keys(collection).length > 0 ? collection : null;
}
