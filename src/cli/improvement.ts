// What Improve did, as lines and as JSON.
import { stepsOfRun } from '../core/explain/steps';
import { count, counted, significant } from '../core/format';
import type { Candidate } from '../core/results/improvement';
import type { Result } from '../core/results/report';
import { tabulate } from './terminal';

const LISTED_STEPS = 12;

const inWords = ({ logLoss, terms, columns }: Candidate) =>
  `held-out log loss ${significant(logLoss, 4)}, with ${counted(terms, 'term')} of ${counted(columns, 'column')}`;

export function improvementLines(result: Result): string[][] {
  const { improvement } = result.report;
  if (!improvement?.helped) return [];
  const { plain, best, simplest } = improvement;
  const steps = stepsOfRun(result);
  const rows = steps
    .slice(0, LISTED_STEPS)
    .map(({ title, gain }) => [gain === null ? '' : significant(-gain, 2), title]);
  const hint = result.model.options.search?.simplest ? '' : ' Add --simplest to take it.';
  return [
    [
      `Plain model: ${inWords(plain)}.`,
      `Most accurate: ${inWords(best)}.`,
      ...(simplest ? [`Simplest that is about as good: ${inWords(simplest)}.${hint}`] : []),
    ],
    [
      ...tabulate(['log loss', 'what helped'], rows, 2),
      ...(steps.length > rows.length ? [`And ${count(steps.length - rows.length)} more. --json lists all.`] : []),
    ],
  ];
}

export function improvementJson(result: Result) {
  const { simplest, ...improvement } = result.report.improvement!;
  return {
    steps: stepsOfRun(result).map(({ kind, columns, title, gain }) => ({ kind, columns, title, gain })),
    improvement: {
      ...improvement,
      simplest: simplest && { logLoss: simplest.logLoss, terms: simplest.terms, columns: simplest.columns },
    },
  };
}
