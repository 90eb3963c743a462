// Runs side by side, and the likelihood-ratio test of each pair in which one model lies within the other.
import { chiSquaredPValue } from '../math/distributions';
import type { Model, Term } from '../results/model';
import type { LikelihoodRatio } from '../results/on-request';
import type { ClassCurves, Result, Trace } from '../results/report';
import { isNested } from './nesting';

const LISTED_TERMS = 100;

export interface RunRow extends Pick<Model, 'method' | 'validation'> {
  id: string;
  name: string;
  pinned: boolean;
  /** Milliseconds since 1970. */
  time: number;
  target: string;
  rowsUsed: number;
  terms: number;
  aic: number | null;
}

export interface Comparison {
  runs: (RunRow & { roc: ClassCurves['roc'] | null; trace: Trace | null })[];
  /** One estimate for each run, for the first terms. */
  terms: { name: string; estimates: (number | null)[] }[];
  /** One for each pair of nested maximum-likelihood runs on the same rows. */
  tests: (LikelihoodRatio & { smaller: string; larger: string })[];
  /** Such as that the runs' rows or folds differ. */
  notices: string[];
}

export interface ComparedRun extends Result {
  row: RunRow;
}

const label = (term: Term) => (term.class === null ? term.name : `${term.name} (${term.class})`);

function sideBySide(models: Model[]): { terms: Comparison['terms']; total: number } {
  const estimates = models.map((model) => new Map(model.terms.map((term) => [label(term), term.estimate])));
  const names = [...new Set(estimates.flatMap((byName) => [...byName.keys()]))];
  const row = (name: string) => ({ name, estimates: estimates.map((byName) => byName.get(name) ?? null) });
  return { terms: names.slice(0, LISTED_TERMS).map(row), total: names.length };
}

/** Twice the gain in log-likelihood is chi-squared only between true maxima of one likelihood. */
const isMaximum = ({ method, converged, options }: Model) =>
  method === 'ml' && converged && options.classWeights === 'none';

function likelihoodRatio(smaller: ComparedRun, larger: ComparedRun): Comparison['tests'] {
  const degreesOfFreedom = larger.model.terms.length - smaller.model.terms.length;
  const comparable =
    degreesOfFreedom > 0 &&
    isMaximum(smaller.model) &&
    isMaximum(larger.model) &&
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
  if (differ(({ model }) => JSON.stringify(model.target.classes))) {
    found.push('These runs have different event classes or baselines, so their coefficients mean different things.');
  }
  if (differ(({ report }) => report.rowsKey)) {
    found.push('These runs used different rows, labels or weights, so their scores are not on the same folds.');
  } else if (differ(({ model }) => `${model.options.seed} ${model.validation?.folds}`)) {
    found.push('These runs were validated on different folds, so a small difference in their scores may be chance.');
  }
  if (differ(({ model }) => model.options.threshold))
    found.push("Each accuracy is at its own run's threshold, and these differ.");
  return found;
}

export function compareRuns(runs: ComparedRun[]): Comparison {
  const { terms, total } = sideBySide(runs.map((run) => run.model));
  return {
    runs: runs.map(({ row, report: { evaluation, trace } }) => ({
      ...row,
      roc: evaluation?.curves.length === 1 ? evaluation.curves[0].roc : null,
      trace,
    })),
    terms,
    tests: runs.flatMap((smaller) => runs.flatMap((larger) => likelihoodRatio(smaller, larger))),
    notices: [...notices(runs), ...(total > terms.length ? [`Only the first ${terms.length} terms are listed.`] : [])],
  };
}
