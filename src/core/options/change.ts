// A change is what a control or a quick fix does to the options. It holds whatever the other options are by then.
import * as z from 'zod';
import { derivedColumns } from './named-columns';
import { derivedSchema, type Options } from './options';
import { parseOptions } from './parse';

export const changeSchema = z.discriminatedUnion('kind', [
  /** Null restores an option's default. */
  z.object({ kind: z.literal('set'), options: z.record(z.string(), z.unknown()) }),
  z.object({ kind: z.literal('target'), column: z.string() }),
  z.object({ kind: z.literal('leaveOut'), columns: z.array(z.string()) }),
  z.object({ kind: z.literal('use'), columns: z.array(z.string()) }),
  z.object({ kind: z.literal('readAs'), column: z.string(), type: z.enum(['number', 'category']) }),
  z.object({ kind: z.literal('reference'), column: z.string(), level: z.string() }),
  z.object({ kind: z.literal('leaveOutClass'), label: z.string() }),
  z.object({ kind: z.literal('derive'), feature: derivedSchema }),
]);

export type Change =
  | Exclude<z.infer<typeof changeSchema>, { kind: 'set' }>
  | { kind: 'set'; options: { [Name in keyof Options]?: Options[Name] | null } };

function without(list: string[], names: string[]): string[] {
  const unwanted = new Set(names);
  return list.filter((name) => !unwanted.has(name));
}

const union = (list: string[], names: string[]) => [...new Set([...list, ...names])];

function underived({ derived }: Options, names: string[]): Options['derived'] {
  return derived.filter((feature) => !derivedColumns(feature).some((name) => names.includes(name)));
}

function changed(options: Options, change: Change): { [Name in keyof Options]?: unknown } {
  const { features, include, exclude, categorical, numeric } = options;
  const otherReferences = (column: string) => options.references.filter((entry) => entry.column !== column);
  switch (change.kind) {
    case 'set':
      // A threshold is a probability of one event, and would be wrong for another.
      return 'positive' in change.options && (change.options.positive ?? undefined) !== options.positive
        ? { threshold: null, ...change.options }
        : change.options;
    case 'target':
      return {
        target: change.column,
        positive: null,
        threshold: null,
        excludeClasses: [],
        features: features && without(features, [change.column]),
        include: without(include, [change.column]),
        weights: options.weights === change.column ? null : options.weights,
        derived: underived(options, [change.column]),
      };
    case 'leaveOut':
      return {
        exclude: union(exclude, change.columns),
        include: without(include, change.columns),
        derived: underived(options, change.columns),
      };
    case 'use':
      return {
        exclude: without(exclude, change.columns),
        ...(features ? { features: union(features, change.columns) } : { include: union(include, change.columns) }),
      };
    case 'readAs':
      return {
        categorical: (change.type === 'category' ? union : without)(categorical, [change.column]),
        numeric: (change.type === 'number' ? union : without)(numeric, [change.column]),
        references: otherReferences(change.column),
        derived: underived(options, [change.column]),
      };
    case 'reference':
      return { references: [...otherReferences(change.column), { column: change.column, level: change.level }] };
    case 'leaveOutClass':
      return {
        excludeClasses: union(options.excludeClasses, [change.label]),
        ...(options.positive === change.label && { positive: null, threshold: null }),
      };
    case 'derive': {
      const added = JSON.stringify(change.feature);
      return { derived: [...options.derived.filter((d) => JSON.stringify(d) !== added), change.feature] };
    }
  }
}

/** Refuses a change that makes the options invalid. */
export function applyChange(options: Options, change: Change): Options {
  const entries = Object.entries({ ...options, ...changed(options, change) });
  return parseOptions(Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined)));
}
