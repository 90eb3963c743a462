// The types of the options and of a change to them, and the schemas that check both. descriptions.ts says what each
// option is. Worker threads and the panel import only the types.
import * as z from 'zod/mini';
import type { CONDITION } from './derived';
import { OPTIONS, SOLVERS, STEP_KINDS, type DescribedOptions, type OptionName } from './descriptions';
import { allowsNumber, alternatives, choice, describeValues, type Field, type ValueOf, type Values } from './values';

export type Options = DescribedOptions;
export type Derived = Options['derived'][number];
export type Condition = ValueOf<typeof CONDITION>;
export type Computed = Options['computed'][number];
export type SolverName = keyof typeof SOLVERS;

type FileOptionName = {
  [Name in OptionName]: (typeof OPTIONS)[Name]['group'] extends 'file' ? Name : never;
}[OptionName];
export type FileOptions = Pick<Options, FileOptionName>;

function anySchema(values: Values): z.ZodMiniType {
  const fault = 'fault' in values && values.fault;
  if (!fault) return partsSchema(values);
  return partsSchema(values).check(
    z.refine((value) => fault(value as never) === null, { error: ({ input }) => fault(input as never)!, abort: true }),
  );
}

function partsSchema(values: Values): z.ZodMiniType {
  const error = () => `it must be ${describeValues(values)}`;
  switch (values.kind) {
    case 'number':
      return z.number({ error }).check(z.refine((value) => allowsNumber(values, value), { error, abort: true }));
    case 'text':
      return z.string({ error });
    case 'boolean':
      return z.boolean({ error });
    case 'exactly':
      return z.literal(values.value, { error });
    case 'choice':
      return z.enum(Object.keys(values.words), { error });
    case 'list':
      return z.array(anySchema(values.of), { error });
    case 'pair':
      return z.tuple([anySchema(values.of), anySchema(values.of)], { error });
    case 'record':
      return z.strictObject(shapeOf(values.fields), { error });
    case 'either': {
      // Records that have a `kind` are told apart by it, so that a fault is reported in the one that was meant.
      const kinds = values.of.flatMap((form) => (form.kind === 'record' ? (form.fields.kind?.values ?? []) : []));
      if (kinds.length === 0) return z.union(values.of.map(anySchema), { error });
      return z.discriminatedUnion('kind', values.of.map(anySchema) as [z.ZodMiniObject], {
        error: () => `the kind must be ${alternatives(kinds.map(describeValues))}`,
      });
    }
  }
}

export function fieldSchema({ values, optional, default: usual }: Field): z.ZodMiniType {
  const schema = anySchema(values);
  if (usual !== undefined) return z._default(schema, usual);
  return optional ? z.optional(schema) : schema;
}

const shapeOf = (fields: Record<string, Field>) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, fieldSchema(field)]));

/** The schema that accepts exactly these values. */
export const schemaOf = <V extends Values>(values: V) => anySchema(values) as z.ZodMiniType<ValueOf<V>>;

export const optionsSchema = schemaOf({ kind: 'record', fields: OPTIONS } as const);
export const solverSchema = schemaOf(choice(SOLVERS));

const column = z.string();

/** A change is what a control or a quick fix does to the options. It holds whatever the other options are by then. */
export const changeSchema = z.discriminatedUnion('kind', [
  /** Null restores an option's default. */
  z.object({ kind: z.literal('set'), options: z.record(z.string(), z.unknown()) }),
  z.object({ kind: z.literal('target'), column }),
  z.object({ kind: z.literal('leaveOut'), columns: z.array(column) }),
  z.object({ kind: z.literal('use'), columns: z.array(column) }),
  z.object({ kind: z.literal('readAs'), column, type: z.enum(['number', 'category']) }),
  z.object({ kind: z.literal('reference'), column, level: z.string() }),
  z.object({ kind: z.literal('missingCodes'), column, codes: z.array(z.string()) }),
  z.object({ kind: z.literal('leaveOutClass'), label: z.string() }),
  z.object({ kind: z.literal('derive'), feature: schemaOf(OPTIONS.derived.values.of) }),
  /** Takes out one of Improve's steps, or all that it did. */
  z.object({ kind: z.literal('removeStep'), step: schemaOf(STEP_KINDS), columns: z.array(column) }),
  z.object({ kind: z.literal('undoSearch') }),
  /** Adds a computed column, or edits the one that it `replaces`. A column that it stands `insteadOf` is left out. */
  z.object({
    kind: z.literal('compute'),
    name: z.string(),
    formula: z.string(),
    replaces: z.optional(column),
    insteadOf: z.optional(column),
    as: z.optional(z.enum(['target', 'category'])),
  }),
  z.object({ kind: z.literal('removeComputed'), name: z.string() }),
  /** Removes each entry that names one of these columns or classes: from one option, or else from all of them. */
  z.object({
    kind: z.literal('forget'),
    named: z.enum(['column', 'class']),
    names: z.array(z.string()),
    option: z.optional(z.string()),
  }),
]);

export type Change =
  | Exclude<z.infer<typeof changeSchema>, { kind: 'set' }>
  | { kind: 'set'; options: { [Name in keyof Options]?: Options[Name] | null } };
