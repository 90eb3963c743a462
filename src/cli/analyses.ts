// The analyses that `train` runs on request, and their tables.
import { hasIndependentRows } from '../core/explain/collection';
import { percent, pValue, significant } from '../core/format';
import type { Model } from '../core/results/model';
import type { Analyses } from '../core/results/on-request';
import { figure } from './summary';
import { tabulate } from './terminal';

export const ANALYSES = [
  {
    kind: 'columnTests',
    flag: '--column-tests',
    description: "a test of each column: by likelihood ratio, or Wald's with groups or sampling weights",
  },
  { kind: 'marginalEffects', flag: '--marginal-effects', description: 'average changes in probability' },
  { kind: 'influence', flag: '--influence', description: "the most influential rows, by Cook's distance" },
  { kind: 'baselines', flag: '--baselines', description: 'other classifiers on the same folds' },
  {
    kind: 'solverSteps',
    flag: '--solver-steps',
    description: 'the loss and the coefficients at each iteration of the solver',
  },
] as const;

export type Done = Partial<Pick<Analyses, (typeof ANALYSES)[number]['kind']>>;

export function analysisLines(
  model: Model,
  { columnTests = [], marginalEffects = [], influence = [], baselines = [], solverSteps: steps }: Done,
): string[][] {
  const section = (title: string, header: string[], rows: string[][], labels?: number) =>
    rows.length === 0 ? [] : [title, ...tabulate(header, rows, labels)];
  return [
    section(
      hasIndependentRows(model) ? 'Likelihood-ratio tests' : 'Wald tests',
      ['column', 'chi-squared', 'df', 'p'],
      columnTests.map((test) => [
        test.column,
        figure(test.chiSquared),
        String(test.degreesOfFreedom),
        pValue(test.pValue),
      ]),
    ),
    section(
      'Average marginal effects',
      ['class', 'term', 'change in probability', 'std. error'],
      marginalEffects.map((row) => [row.class, row.name, figure(row.effect), figure(row.standardError)]),
      2,
    ),
    section(
      'Most influential rows',
      ['line', 'class', "Cook's distance", 'leverage', 'probability'],
      influence.map((row) => [
        String(row.line + 1),
        row.actual,
        ...[row.cooksDistance, row.leverage, row.probability].map((x) => significant(x)),
      ]),
      2,
    ),
    section(
      'Baselines, held out',
      ['model', 'AUC', 'accuracy', 'log loss'],
      baselines.map((row) => [row.name, figure(row.auc, 3), percent(row.accuracy), figure(row.logLoss, 3)]),
    ),
    section(
      `Steps, ${steps?.standardised ? 'on standardised terms' : "in the file's units"}`,
      ['iteration', 'loss', ...(steps?.names ?? [])],
      (steps?.steps ?? []).map(({ iteration, loss, coefficients }) => [
        String(iteration),
        ...[loss, ...coefficients].map((value) => significant(value, 6)),
      ]),
    ),
  ];
}
