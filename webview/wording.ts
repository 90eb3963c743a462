// What the panel calls things.
import { eventOf } from '../src/core/family/response';
import { count, counted, significant, span } from '../src/core/format';
import { OPTIONS } from '../src/core/options/descriptions';
import type { HitScore } from '../src/core/results/headline';
import type { Model } from '../src/core/results/model';
import type { ColumnSummary, Trace } from '../src/core/results/report';
import type { FitOutcome } from '../src/core/runs/outcome';

export const SOLVERS = OPTIONS.solver.values.words;

/** What follows a solver's name. */
export const OUTCOMES: Record<Trace['outcome'], string> = {
  running: 'is still running',
  converged: 'converged',
  stopped: 'stopped short',
  diverged: 'diverged',
};

/** What is said of a fit wherever it is named. One that converged needs no word. */
export const UNFINISHED_FITS: Record<FitOutcome, string | null> = {
  converged: null,
  stopped: 'not converged',
  diverged: 'diverged',
};

/** Null where accuracy is that of the likeliest class. */
export const movedThreshold = ({ target, options }: Pick<Model, 'target' | 'options'>) =>
  eventOf(target) !== null && options.threshold !== 0.5 ? options.threshold : null;

/** What one prediction is about. */
export const casesOf = ({ family }: Model['target']) => (family === 'trials' ? 'trials' : 'rows');

/** "Accuracy", or "Accuracy at 0.300". */
export const atThresholdText = (name: string, threshold: number | null) =>
  threshold === null || threshold === 0.5 ? name : `${name} at ${significant(threshold)}`;

/** "Accuracy at 0.300", or "Average precision", which has no threshold. `of` goes before it, as in "Test accuracy". */
export function hitName({ kind, name }: HitScore, threshold: number | null, of?: string): string {
  const title = of ? `${of} ${name}` : name[0].toUpperCase() + name.slice(1);
  return atThresholdText(title, kind === 'accuracy' ? threshold : null);
}

/** Nothing short of a perfect ranking reads as 1. */
export const aucText = (auc: number) => (auc > 0.999 && auc < 1 ? Math.min(auc, 0.9999).toFixed(4) : auc.toFixed(3));

/** A figure that may not apply. */
export const figure = (value: number | null | undefined, format: (value: number) => string = significant) =>
  value === null || value === undefined ? '–' : format(value);

/** A value of the user's own, with the digits that tell it from its neighbours and no trailing zeros. */
export const plain = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));

/** For a computed number, whose last digits nobody wrote. */
export const rounded = (value: number) => plain(Number.isInteger(value) ? value : Number(value.toPrecision(5)));

/** What a column holds: "18 to 79 · 21 missing". */
export function reading({ histogram, levels, missing, kind }: ColumnSummary, write = plain): string {
  const values = histogram
    ? span([histogram.minimum, histogram.maximum], write)
    : levels
      ? counted(levels.total, 'level')
      : kind;
  return missing ? `${values} · ${count(missing)} missing` : values;
}
