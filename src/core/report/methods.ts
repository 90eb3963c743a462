// The paragraph of methods. Each sentence follows from the model's own fields, so it holds for whatever was fitted.
import { version } from '../../../package.json';
import { degreeOf, featureColumns, pooledColumns } from '../design/features';
import { allowance } from '../explain/collection';
import { familyFor } from '../family/response';
import { count, counted, eventText, exactPercent, list, significant } from '../format';
import { groupBy } from '../math/group-by';
import { isSearched } from '../options/searched';
import type { Model } from '../results/model';
import type { Feature } from '../results/recipe';
import { paragraph, type Block, type Maybe, type Subject } from './blocks';

const MOST_NAMED = 8;

function modelled({ target, recipe, data, options }: Model): string {
  const { column, classes } = target;
  const from = `from ${counted(recipe.inputs.length, 'column')}, on ${data.rowsUsed < data.rows ? `${count(data.rowsUsed)} of ` : ''}the ${counted(data.rows, 'row')} of ${data.name}`;
  const { sharesSlopes, event } = familyFor(target);
  if (sharesSlopes)
    return `The ordered classes of ${column} (${classes.join(' < ')}) were modelled by proportional-odds logistic regression ${from}.`;
  if (event === null)
    return `The ${count(classes.length)} classes of ${column} were modelled by multinomial logistic regression ${from}, with ${classes[0]} as the baseline.`;
  if (target.family !== 'trials')
    return `The probability that ${eventText(target)}, rather than ${target.pooled ? 'any other class' : classes[0]}, was modelled by logistic regression ${from}.`;
  const trials = options.trials ?? `${column} + ${options.failures}`;
  return `The events counted in ${column}, out of ${trials} trials, were modelled by binomial logistic regression ${from}.`;
}

function preparation({ model: { options, recipe }, report, study }: Subject): Maybe[] {
  const computed = recipe.formulas?.computed.map(({ name, formula }) => `${name} = ${formula}`) ?? [];
  const inputs = new Set(recipe.inputs.map(({ name }) => name));
  const isComplete = report?.table.columns.every(({ name, missing }) => missing === 0 || !inputs.has(name));
  const missing =
    options.missing === 'fill'
      ? "A missing number was replaced by its column's median, with a term for having been missing, and a missing category was a level of its own."
      : study?.unused.incomplete !== 0 &&
        'Rows with a missing cell in any of those columns were left out (a complete-case analysis).';
  return [
    !!options.where?.trim() && `Only the rows where ${options.where} were eligible.`,
    options.excludeClasses.length > 0 && `Rows of the class ${list(options.excludeClasses)} were left out.`,
    !isComplete && missing,
    computed.length > 0 &&
      `${computed.length > 1 ? 'These columns were' : 'One column was'} computed: ${computed.join('; ')}.`,
  ];
}

function featureText(feature: Feature): string | null {
  const columns = list(featureColumns(feature));
  switch (feature.kind) {
    case 'column':
    case 'missing':
      return null;
    case 'log':
      return `the logarithm of ${columns}${feature.shift ? ` + ${feature.shift}` : ''}`;
    case 'line':
      return `${columns} held within limits`;
    case 'ramps':
      return `a piecewise linear curve of ${columns} with ${counted(feature.knots.length, 'knot')}`;
    case 'levels':
      return `${columns} with all but ${counted(feature.levels.length, 'level')} pooled`;
    case 'rules':
      return `${counted(feature.rules.length, 'rule')} on ${columns}`;
    case 'polynomial':
      return `a polynomial of degree ${feature.degree} in ${columns}`;
    case 'bins':
      return `${columns} in ${counted(feature.edges.length + 1, 'bin')}`;
    case 'spline':
      return `a natural cubic spline of ${columns} with ${counted(feature.knots.length, 'knot')}`;
    case 'cross':
      return `the interaction of ${columns}`;
    case 'products':
      return `the products of ${columns} up to degree ${degreeOf(feature)}`;
    case 'kernel':
      return `a Gaussian kernel of ${columns}, with ${counted(feature.centres.length, 'centre')} and γ = ${significant(feature.gamma)}`;
  }
}

function searchText({ recipe, options: { search } }: Model): string {
  const found = groupBy(
    recipe.features.filter(({ searched }) => searched),
    ({ kind }) => kind,
  );
  const curved = new Set([...(found.get('ramps') ?? []), ...(found.get('log') ?? [])].flatMap(featureColumns));
  const rules = found.get('rules')?.flatMap((feature) => (feature.kind === 'rules' ? feature.rules : [])) ?? [];
  const used = new Set(recipe.inputs.map(({ name }) => name));
  const dropped = search?.dropped.filter((name) => !used.has(name)) ?? [];
  const pooled = pooledColumns({ ...recipe, features: found.get('levels') ?? [] }).length;
  const parts = [
    curved.size > 0 && `curves for ${counted(curved.size, 'column')}`,
    rules.length > 0 && `${counted(rules.length, 'rule')} for steps and interactions`,
    pooled > 0 && `pooled levels for ${counted(pooled, 'column')}`,
  ].filter((part) => part !== false);
  const how = `an automatic search that looked at the outcome${search?.stages ? ' and was stopped early' : ''}`;
  return [
    `The terms were chosen by ${how}${search?.simplest ? ', as the simplest model that predicted about as well as its best' : ''}.`,
    ...(parts.length > 0 ? [`They include ${list(parts)}.`] : []),
    ...(dropped.length > 0 ? [`The search left out ${list(dropped, MOST_NAMED)}.`] : []),
  ].join(' ');
}

function terms({ model, report }: Subject): Maybe[] {
  const own = model.recipe.features.flatMap((feature) => (feature.searched ? [] : (featureText(feature) ?? [])));
  return [
    own.length > 0 && `The model included ${list(own, MOST_NAMED)}.`,
    isSearched(model.options) && searchText(model),
    report?.improvement?.helped === false &&
      'An automatic search for better terms found none that helped beyond chance.',
  ];
}

function penaltyText({ model: { method, lambda, options, recipe }, study }: Subject): string {
  const name = { l1: 'a lasso (L1)', l2: 'a ridge (L2)' }[method as string] ?? 'an elastic-net';
  const strength = `λ = ${significant(lambda!)}${method === 'elasticnet' ? `, of which L1 had a share of ${options.l1Ratio}` : ''}`;
  const rule =
    options.lambda === '1se' ? 'the strongest within one standard error of the lowest' : 'the one with the lowest';
  const hasKernel = recipe.features.some(({ kind }) => kind === 'kernel');
  const scale =
    options.scaling === 'none'
      ? " on terms in the data's own units"
      : !study ||
          hasKernel ||
          recipe.features.some(({ kind }) => kind === 'ramps' || kind === 'rules' || kind === 'levels')
        ? ''
        : ` on standardised ${study.scalesIndicators ? 'terms' : 'numbers and unscaled 0/1 terms'}`;
  return [
    `${name} penalty${scale} (${strength})`,
    recipe.features.some((feature) => feature.strength !== undefined) && ', multiplied by a factor for each feature',
    typeof options.lambda !== 'number' && `. The strength was ${rule} cross-validated log loss`,
  ]
    .filter(Boolean)
    .join('');
}

function estimation(subject: Subject): Maybe[] {
  const { method, converged, terms, iterations } = subject.model;
  const how =
    method === 'ml'
      ? 'by maximum likelihood'
      : method === 'firth'
        ? "by Firth's penalised likelihood, and the intercept was then refitted by maximum likelihood"
        : `under ${penaltyText(subject)}`;
  return [
    `${subject.study?.separated ? 'Since the classes were separated, the' : 'The'} ${count(terms.length)} coefficients were estimated ${how}.`,
    !converged && `The fit had not converged after ${counted(iterations, 'iteration')}.`,
  ];
}

function weights({ options, collection }: Model): Maybe[] {
  return [
    options.weights !== undefined &&
      (collection?.samplingWeights === undefined
        ? `Each row counted as often as ${options.weights} says (frequency weights).`
        : `Rows were weighted by the sampling weights ${options.weights}.`),
    options.classWeights === 'balanced' &&
      'The classes were weighted equally, so the probabilities are not calibrated.',
    collection?.prevalence !== undefined &&
      `The intercept was corrected, and the validation weighted, to a population with ${exactPercent(collection.prevalence)} events.`,
  ];
}

function inference({ model, report, study }: Subject): Maybe[] {
  const allowed = allowance(model);
  const kind =
    model.intervals === 'profile'
      ? 'profile-likelihood 95% confidence intervals and likelihood-ratio'
      : 'Wald 95% confidence intervals and';
  const sandwich =
    model.method === 'firth' ? 'the larger of the sandwich and the model-based estimates' : 'sandwich estimates';
  return [
    model.intervals
      ? `Odds ratios are given with ${kind} two-sided p-values.`
      : (report?.noInference ?? 'No confidence intervals or p-values are given.'),
    study?.unadjusted.some(Boolean) &&
      'Unadjusted odds ratios come from a model of each column alone, on the same rows and with no L1 or L2 penalty.',
    allowed &&
      (model.intervals ?? study?.unadjusted.some(Boolean)) &&
      `Standard errors ${allowed}, and are ${sandwich}.`,
  ];
}

function validation({ validation, forward, collection, options, lambda }: Model): Maybe[] {
  if (!validation) return ['The model was not validated on held-out rows.'];
  const searched = isSearched(options);
  const { folds, optimistic } = validation;
  const isWhole = folds > 1 && !(searched && folds < options.folds);
  const design = isWhole ? `by ${folds}-fold cross-validation` : `on ${counted(folds, 'random split')}`;
  const split = collection?.groups
    ? `holding out whole groups of ${collection.groups.column}`
    : 'stratified by the outcome';
  return [
    `Performance was estimated ${design}, ${split} (seed ${options.seed}).`,
    searched &&
      !optimistic &&
      'The whole search was repeated without each set of held-out rows, so it does not flatter the scores.',
    optimistic &&
      `The ${searched ? 'terms may have been' : 'strength was'} chosen on the same folds, so the scores are slightly optimistic.`,
    !searched &&
      options.nested &&
      lambda !== null &&
      typeof options.lambda !== 'number' &&
      'The strength was chosen again within each fold.',
    forward &&
      `The model was also fitted on the earliest ${counted(forward.rowsFitted, 'row')} by ${forward.column}, and judged on the ${count(forward.rowsJudged)} from ${forward.from} on.`,
  ];
}

export function methods(subject: Subject): Block[] {
  const { model } = subject;
  return paragraph(
    modelled(model),
    ...preparation(subject),
    ...terms(subject),
    ...estimation(subject),
    ...weights(model),
    ...inference(subject),
    ...validation(model),
    `The report was written by Logit Lab ${version}.`,
  );
}
