// The part of some options that Improve wrote: how to tell it, how to take a step out of it, and how to undo it.
import { columnsOf } from './derived-rules';
import { OPTIONS } from './descriptions';
import type { Derived, Options } from './options';

export type Search = NonNullable<Options['search']>;
export type Step = Search['steps'][number];
export type StepKey = Pick<Step, 'kind' | 'columns'>;

/** Whether some terms were chosen by looking at the target. */
export const isSearched = ({ derived }: Pick<Options, 'derived'>) => derived.some(({ searched }) => searched);

export const stepKey = ({ kind, columns }: StepKey) => JSON.stringify([kind, columns.toSorted()]);

/** The step that a searched feature belongs to. A column's plain term belongs to none. */
export function stepOf(feature: Derived): StepKey | null {
  if (!feature.searched) return null;
  const kind = feature.kind === 'log' || feature.kind === 'ramps' ? 'curve' : feature.kind;
  return kind === 'curve' || kind === 'rules' || kind === 'levels' ? { kind, columns: columnsOf(feature) } : null;
}

/** A logarithm that is taken out leaves the column's own term, with the same strength. */
export function withoutSteps(derived: Derived[], steps: StepKey[]): Derived[] {
  const unwanted = new Set(steps.map(stepKey));
  return derived.flatMap((feature): Derived[] => {
    const step = stepOf(feature);
    if (!step || !unwanted.has(stepKey(step))) return [feature];
    return feature.kind === 'log'
      ? [{ kind: 'line', column: feature.column, strength: feature.strength, searched: true }]
      : [];
  });
}

/** The options with the user's own features and columns again, and no penalty but what `auto` takes. */
export function beforeSearch(options: Options): Options {
  if (!isSearched(options) && !options.search) return options;
  const dropped = new Set(options.search?.dropped);
  return {
    ...options,
    derived: options.derived.filter(({ searched }) => !searched).map((own) => ({ ...own, strength: undefined })),
    exclude: options.exclude.filter((name) => !dropped.has(name)),
    penalty: OPTIONS.penalty.default as Options['penalty'],
    lambda: OPTIONS.lambda.default as Options['lambda'],
    search: undefined,
  };
}
