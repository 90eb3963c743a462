// The part of some options that Improve wrote: how to tell it, how to take a step out of it, and how to undo it.
import { columnsOf, keyOf } from './derived-rules';
import { OPTIONS, REPLACEABLE } from './descriptions';
import type { Derived, Options } from './options';

export type Search = NonNullable<Options['search']>;
export type Step = Search['steps'][number];
export type StepKey = Pick<Step, 'kind' | 'columns'>;

/** Whether some terms, or only the columns and their strengths, were chosen by looking at the target. */
export const isSearched = ({ derived, search }: Pick<Options, 'derived' | 'search'>) =>
  search !== undefined || derived.some(({ searched }) => searched);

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

/** The options with the user's own features and columns again, and no penalty but what `auto` takes. The rows stay the same. */
export function beforeSearch(options: Options): Options {
  if (!isSearched(options)) return options;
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

/** What a search must note of the user's `own` options, so that it can be undone. `changed` are those that it ends with. */
export function replacedIn(own: Options, changed: Options): Pick<Search, 'replaced' | 'strengths'> {
  // `beforeSearch` resets the penalty and its strength, so they are noted even where the search kept them.
  const names = REPLACEABLE.filter((name) => name === 'penalty' || name === 'lambda' || own[name] !== changed[name]);
  const strengths = own.derived.flatMap((feature) =>
    feature.strength === undefined ? [] : [{ key: keyOf(feature), strength: feature.strength }],
  );
  return {
    replaced: Object.fromEntries(names.map((name) => [name, own[name]])),
    ...(strengths.length > 0 && { strengths }),
  };
}

/** The options with everything that the search replaced as the user had it. */
export function undoSearch(options: Options): Options {
  if (!isSearched(options)) return options;
  const before = beforeSearch(options);
  const strengths = new Map(options.search?.strengths?.map(({ key, strength }) => [key, strength]));
  const derived = before.derived.map((own) => ({ ...own, strength: strengths.get(keyOf(own)) }));
  return { ...before, ...options.search?.replaced, derived };
}

/** The record of a search, whose columns are plain text, with each of them renamed. */
export const searchWithRenamed = (search: Search, rename: (column: string) => string): Search => ({
  ...search,
  steps: search.steps.map((step) => ({ ...step, columns: step.columns.map(rename) })),
  dropped: search.dropped.map(rename),
});
