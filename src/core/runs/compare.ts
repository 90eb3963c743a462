// Runs side by side, and the likelihood-ratio test of each pair in which one model lies within the other.
import { referenceOf } from '../design/features';
import { hasIndependentRows } from '../explain/collection';
import { familyFor } from '../family/response';
import { list } from '../format';
import { chiSquaredPValue } from '../math/distributions';
import { isSearched } from '../options/searched';
import { takesRate } from '../options/solver-rules';
import type { Model } from '../results/model';
import type { LikelihoodRatio } from '../results/on-request';
import type { ClassCurves, Result, Trace } from '../results/report';
import { isNested } from './nesting';
import { outcomeOf, type FitOutcome } from './outcome';

const LISTED_TERMS = 100;

export interface RunRow extends Pick<Model, 'method' | 'validation' | 'forward'> {
  id: string;
  name: string;
  pinned: boolean;
  /** Milliseconds since 1970. */
  time: number;
  target: string;
  rowsUsed: number;
  terms: number;
  aic: number | null;
  /** Unknown only while a run of the first release is being read. */
  outcome?: FitOutcome;
}

interface RunDetails {
  /** The one at which its accuracy was taken. Null where a row takes its likeliest class. */
  threshold: number | null;
  /** Null where the solver takes none, or chose its own. */
  learningRate: number | null;
  /** Gradient descent took the terms as they are. */
  unscaled: boolean;
  roc: ClassCurves['roc'] | null;
  trace: Trace | null;
}

export interface Comparison {
  runs: (RunRow & RunDetails)[];
  /** One estimate for each run, for the first terms. A term has a row for each reference that it was measured against. */
  terms: { name: string; reference: string | null; estimates: (number | null)[] }[];
  /** One for each pair of nested maximum-likelihood runs on the same rows. */
  tests: (LikelihoodRatio & { smaller: string; larger: string })[];
  /** Such as that the runs' rows or folds differ. */
  notices: string[];
}

export interface ComparedRun extends Result {
  row: RunRow;
}

function sideBySide(models: Model[]): Comparison['terms'] {
  const rows = new Map<string, Comparison['terms'][number]>();
  models.forEach(({ terms, recipe }, at) => {
    for (const term of terms) {
      const name = term.class === null ? term.name : `${term.name} (${term.class})`;
      const reference = referenceOf(recipe, term);
      const key = JSON.stringify([name, reference]);
      if (!rows.has(key)) rows.set(key, { name, reference, estimates: models.map(() => null) });
      rows.get(key)!.estimates[at] = term.estimate;
    }
  });
  return [...rows.values()];
}

/** The categories whose reference level is not the same in every model that uses them. */
function otherReferences(models: Model[]): string[] {
  const references = new Map<string, Set<string>>();
  for (const input of models.flatMap((model) => model.recipe.inputs)) {
    if (input.kind === 'category')
      references.set(input.name, (references.get(input.name) ?? new Set<string>()).add(input.levels[0]));
  }
  return [...references].filter(([, levels]) => levels.size > 1).map(([name]) => name);
}

const thresholdOf = ({ target, options }: Model) => (familyFor(target).event === null ? null : options.threshold);

/** Twice the gain in log-likelihood is chi-squared only between true maxima of one likelihood, of independent cases,
 * with terms that were chosen beforehand. */
const isMaximum = (model: Model) =>
  model.method === 'ml' &&
  !isSearched(model.options) &&
  model.converged &&
  model.options.classWeights === 'none' &&
  hasIndependentRows(model);

/** Ordered classes in another order are another model, though their rows and labels are the same. */
function likelihoodOf({ target }: Model): string {
  const { name, sharesSlopes } = familyFor(target);
  return JSON.stringify([name, sharesSlopes && target.classes]);
}

function likelihoodRatio(smaller: ComparedRun, larger: ComparedRun): Comparison['tests'] {
  const degreesOfFreedom = larger.model.terms.length - smaller.model.terms.length;
  const comparable =
    degreesOfFreedom > 0 &&
    isMaximum(smaller.model) &&
    isMaximum(larger.model) &&
    likelihoodOf(smaller.model) === likelihoodOf(larger.model) &&
    smaller.model.data.hash === larger.model.data.hash &&
    smaller.report.rowsKey === larger.report.rowsKey;
  if (!comparable || !isNested(smaller.model, larger.model)) return [];
  const chiSquared = Math.max(0, 2 * (larger.model.fit.logLikelihood - smaller.model.fit.logLikelihood));
  const pValue = chiSquaredPValue(chiSquared, degreesOfFreedom);
  return [{ smaller: smaller.row.id, larger: larger.row.id, chiSquared, degreesOfFreedom, pValue }];
}

function notices(runs: ComparedRun[]): string[] {
  const differ = (key: (run: ComparedRun) => unknown) => new Set(runs.map(key)).size > 1;
  if (differ(({ model }) => model.target.column)) {
    return ['These runs predict different columns, so their scores cannot be compared.'];
  }
  const found: string[] = [];
  if (differ(({ model }) => model.data.hash)) found.push('The file was edited between these runs.');
  if (differ(({ model }) => likelihoodOf(model))) {
    found.push(
      `These runs model ${runs[0].model.target.column} in different ways, so their coefficients mean different things. ` +
        'Neither model lies within the other, so they have no likelihood-ratio test, and AIC is not shown.',
    );
  } else if (differ(({ model }) => JSON.stringify(model.target.classes))) {
    found.push('These runs have different event classes or baselines, so their coefficients mean different things.');
  }
  if (differ(({ report }) => report.rowsKey)) {
    found.push('These runs used different rows, labels or weights, so their scores are not on the same folds.');
  } else if (
    differ(({ model }) => `${model.options.seed} ${model.validation?.folds} ${model.collection?.groups?.column}`)
  ) {
    found.push('These runs were validated on different folds, so a small difference in their scores may be chance.');
  }
  if (new Set(runs.flatMap(({ model }) => thresholdOf(model) ?? [])).size > 1) {
    found.push(
      'These runs have different thresholds, so their accuracies are not alike. AUC and log loss need no threshold.',
    );
  }
  if (differ(({ model }) => model.collection?.prevalence)) {
    found.push(
      "These runs take the event's true share to be different, so their log losses and accuracies are not alike.",
    );
  }
  if (!runs.every(({ model }) => hasIndependentRows(model))) {
    found.push(
      'Likelihood-ratio tests and AIC need independent rows, so a run with groups or sampling weights has neither. Use its tests of columns.',
    );
  }
  if (runs.some(({ model }) => isSearched(model.options))) {
    found.push('Terms that a search chose have no likelihood-ratio test and no AIC. Go by the held-out scores.');
  }
  if (runs.some(({ model }) => model.forward?.drift)) {
    found.push(
      'These are the scores on random folds. The data drift over time, so they overstate how a run does on later rows.',
    );
  }
  const columns = otherReferences(runs.map((run) => run.model));
  if (columns.length > 0) {
    found.push(
      `These runs have different reference levels of ${list(columns)}, so those coefficients and the intercepts mean different things.`,
    );
  }
  return found;
}

function detailsOf({ model, report: { evaluation, trace } }: Result): RunDetails {
  const threshold = thresholdOf(model);
  return {
    threshold,
    learningRate: trace && takesRate(trace.solver) ? (model.options.learningRate ?? null) : null,
    unscaled: model.options.scaling === 'none',
    roc: evaluation && threshold !== null ? evaluation.curves[0].roc : null,
    trace,
  };
}

export function compareRuns(runs: ComparedRun[]): Comparison {
  const terms = sideBySide(runs.map((run) => run.model));
  const cut = terms.length > LISTED_TERMS ? [`Only the first ${LISTED_TERMS} terms are listed.`] : [];
  const alike = new Set(runs.map(({ model }) => likelihoodOf(model))).size <= 1;
  return {
    runs: runs.map((run) => ({
      ...run.row,
      aic: alike ? run.row.aic : null,
      outcome: outcomeOf(run),
      ...detailsOf(run),
    })),
    terms: terms.slice(0, LISTED_TERMS),
    tests: runs.flatMap((smaller) => runs.flatMap((larger) => likelihoodRatio(smaller, larger))),
    notices: [...notices(runs), ...cut],
  };
}
