// What each change does to the options. Leaving out a column or a class removes nothing that was set for it: that lies
// dormant, and holds again once the column or class is back.
import { withRenamed } from '../formulas/parse';
import { withColumnsRenamed } from './column-names';
import { columnsOf, keyOf, readsAs } from './derived-rules';
import { DESCRIPTIONS, type Description, type OptionName } from './descriptions';
import { TARGET_FORMS, withoutEvent } from './in-effect';
import type { Change, Derived, Options } from './options';
import { parseOptions } from './parse';
import { searchWithRenamed, stepKey, undoSearch, withoutSteps, type StepKey } from './searched';
import { namesIn, type Named } from './values';

/** New values, not yet checked. Null restores an option's default. */
type Edits = { [Name in OptionName]?: unknown };

function without(list: string[], names: string[]): string[] {
  const unwanted = new Set(names);
  return list.filter((name) => !unwanted.has(name));
}

const union = (list: string[], names: string[]) => [...new Set([...list, ...names])];

/** In the `chosen` options, a list loses the items that name one of `names`, and any other value that does is unset. */
function forget(
  options: Options,
  named: Named,
  names: string[],
  chosen: (name: OptionName, description: Description) => boolean,
): Edits {
  const unwanted = new Set(names);
  const edits: Edits = {};
  for (const [name, description] of DESCRIPTIONS.filter((entry) => chosen(...entry))) {
    const { values } = description;
    const value = options[name];
    const stays = (part: unknown) => !namesIn(values, part, named).some((found) => unwanted.has(found));
    if (!stays(value)) edits[name] = Array.isArray(value) ? value.filter((item) => stays([item])) : null;
  }
  return edits;
}

/** What cannot hold beside the edits gives way to them. */
function displaced(options: Options, edits: Edits): Edits {
  const sets = (name: OptionName) => edits[name] !== undefined && edits[name] !== null;
  const forms = TARGET_FORMS.map(({ option }) => option);
  return {
    ...(forms.some(sets) && Object.fromEntries(forms.map((name) => [name, null]))),
    ...(sets('ordinal') && withoutEvent(options)),
    ...((sets('trials') || sets('failures')) && { excludeClasses: null }),
    ...(sets('prevalence') && { classWeights: null }),
  };
}

function set(options: Options, edits: Edits): Edits {
  // A threshold that names no event was set for whichever class was the event until now.
  const newEvent = 'positive' in edits && (edits.positive ?? undefined) !== options.positive;
  return {
    ...displaced(options, edits),
    ...(newEvent && options.thresholdEvent === undefined && { threshold: null }),
    ...('threshold' in edits && { thresholdEvent: null }),
    ...edits,
  };
}

function setTarget(options: Options, column: string): Edits {
  const classes = DESCRIPTIONS.flatMap(([name, { values }]) => namesIn(values, options[name], 'class'));
  return {
    ...forget(options, 'class', classes, () => true),
    ...forget(options, 'column', [column], (_, { barsTarget }) => barsTarget === true),
    target: column,
    // These all speak of the target that was.
    ordinal: null,
    trials: null,
    failures: null,
    prevalence: null,
    threshold: null,
    thresholdEvent: null,
  };
}

/** Whether a feature still makes sense once a column is of this type. */
function canRead(feature: Derived, column: string, type: 'number' | 'category'): boolean {
  if (feature.kind === 'rules') return feature.rules.flat().every((it) => it.column !== column || readsAs(it) === type);
  return feature.kind === 'cross' || !columnsOf(feature).includes(column) || readsAs(feature) === type;
}

function removeStep({ derived, search }: Options, step: StepKey): Edits {
  const others = search?.steps.filter((other) => stepKey(other) !== stepKey(step)) ?? [];
  return {
    derived: withoutSteps(derived, [step]),
    search: { ...search, steps: [...others, { ...step, removed: true }] },
  };
}

/** Every option and every formula follows the column to its new name. */
function renameComputed(options: Options, old: string, name: string): Options {
  const follow = (formula: string) => withRenamed(formula, old, name);
  const rename = (own: string) => (own === old ? name : own);
  return {
    ...withColumnsRenamed(options, rename),
    search: options.search && searchWithRenamed(options.search, rename),
    computed: options.computed.map((column) => ({
      name: column.name === old ? name : column.name,
      formula: follow(column.formula),
    })),
    where: options.where && follow(options.where),
  };
}

function compute(given: Options, change: Extract<Change, { kind: 'compute' }>): Edits {
  const { name, formula, replaces = name, insteadOf } = change;
  const options = replaces === name ? given : renameComputed(given, replaces, name);
  const { computed, features, categorical, exclude } = options;
  const position = computed.findIndex((column) => column.name === name);
  if (position >= 0) return { ...options, computed: computed.with(position, { name, formula }) };
  return {
    computed: [...computed, { name, formula }],
    ...(features && { features: union(features, [name]) }),
    ...(insteadOf !== undefined && { exclude: union(exclude, [insteadOf]) }),
    ...(change.as === 'category' && { categorical: union(categorical, [name]) }),
    ...(change.as === 'target' && { features, ...setTarget(options, name) }),
  };
}

function removeComputed(options: Options, name: string): Edits {
  const position = options.computed.findLastIndex((column) => column.name === name);
  return {
    ...forget(options, 'column', [name], () => true),
    // A target that is gone is refused, which asks for another.
    target: options.target,
    computed: options.computed.filter((_, at) => at !== position),
  };
}

function editsOf(options: Options, change: Change): Edits {
  const { features, include, exclude, categorical, numeric, derived } = options;
  const otherReferences = (column: string) => options.references.filter((entry) => entry.column !== column);
  switch (change.kind) {
    case 'set':
      return set(options, change.options);
    case 'target':
      // What a search found, it found for the target that was.
      return { ...undoSearch(options), ...setTarget(undoSearch(options), change.column) };
    case 'leaveOut':
      return { exclude: union(exclude, change.columns), include: without(include, change.columns) };
    case 'use':
      return {
        exclude: without(exclude, change.columns),
        ...(features ? { features: union(features, change.columns) } : { include: union(include, change.columns) }),
      };
    case 'readAs': {
      // Only a category has a reference and levels, and only numbers have a curve. A cross takes either.
      const { column } = change;
      const others = derived.filter((feature) => canRead(feature, column, change.type));
      return change.type === 'category'
        ? { categorical: union(categorical, [column]), numeric: without(numeric, [column]), derived: others }
        : {
            numeric: union(numeric, [column]),
            categorical: without(categorical, [column]),
            references: otherReferences(column),
            derived: others,
          };
    }
    case 'reference':
      return { references: [...otherReferences(change.column), { column: change.column, level: change.level }] };
    case 'missingCodes': {
      const { column, codes } = change;
      return { missingCodes: [...options.missingCodes.filter((entry) => entry.column !== column), { column, codes }] };
    }
    case 'leaveOutClass':
      return {
        excludeClasses: union(options.excludeClasses, [change.label]),
        thresholdEvent: options.thresholdEvent ?? (options.positive === change.label ? change.label : null),
      };
    case 'derive':
      return { derived: [...derived.filter((feature) => keyOf(feature) !== keyOf(change.feature)), change.feature] };
    case 'removeStep':
      return removeStep(options, { kind: change.step, columns: change.columns });
    case 'undoSearch':
      return undoSearch(options);
    case 'compute':
      return change.as === 'target'
        ? { ...undoSearch(options), ...compute(undoSearch(options), change) }
        : compute(options, change);
    case 'removeComputed':
      return removeComputed(options, change.name);
    case 'forget':
      return set(
        options,
        forget(options, change.named, change.names, (name) => name === (change.option ?? name)),
      );
  }
}

/** Refuses a change that makes the options invalid. */
export function applyChange(options: Options, change: Change): Options {
  const entries = Object.entries({ ...options, ...editsOf(options, change) });
  return parseOptions(Object.fromEntries(entries.filter(([, value]) => value !== null && value !== undefined)));
}
