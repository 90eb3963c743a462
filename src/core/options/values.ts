// The values that an option may take, as plain data. The schema, the flags and the panel's fields are all made from them.

/** What a text may stand for in the user's file. */
export type Named = 'column' | 'class';

/** `least` and `most` are allowed, and `above` and `below` are not. */
export interface Numbers {
  kind: 'number';
  whole?: boolean;
  least?: number;
  above?: number;
  most?: number;
  below?: number;
}

/** Says what is wrong with a value whose parts are each allowed, or gives null. */
type Fault = (value: never) => string | null;

export type Values =
  | Numbers
  | { kind: 'text'; names?: Named }
  | { kind: 'boolean' }
  | { kind: 'exactly'; value: string | number | boolean }
  /** `words` has what people read for each choice. */
  | { kind: 'choice'; words: Record<string, string> }
  | { kind: 'list'; of: Values; fault?: Fault }
  | { kind: 'pair'; of: Values }
  | { kind: 'record'; fields: Record<string, Field>; fault?: Fault }
  | { kind: 'either'; of: readonly Values[] };

/** An option, or a part of one. It must be given, unless it has a default or is optional. */
export interface Field {
  values: Values;
  default?: unknown;
  optional?: true;
}

// prettier-ignore
export type ValueOf<V> =
  V extends Numbers ? number
  : V extends { kind: 'text' } ? string
  : V extends { kind: 'boolean' } ? boolean
  : V extends { kind: 'exactly'; value: infer Value } ? Value
  : V extends { kind: 'choice'; words: infer Words } ? keyof Words
  : V extends { kind: 'list'; of: infer Item } ? ValueOf<Item>[]
  : V extends { kind: 'pair'; of: infer Item } ? [ValueOf<Item>, ValueOf<Item>]
  : V extends { kind: 'record'; fields: infer Fields } ? RecordOf<Fields>
  : V extends { kind: 'either'; of: readonly (infer One)[] } ? ValueOf<One>
  : never;

type FieldValue<F> = F extends { values: infer V } ? ValueOf<V> : never;
type OptionalNames<Fields> = {
  [Name in keyof Fields]: Fields[Name] extends { optional: true } ? Name : never;
}[keyof Fields];

/** The type of a record, once its defaults are filled in. */
export type RecordOf<Fields> = { [Name in Exclude<keyof Fields, OptionalNames<Fields>>]: FieldValue<Fields[Name]> } & {
  [Name in OptionalNames<Fields>]?: FieldValue<Fields[Name]>;
};

export const TEXT = { kind: 'text' } as const;
export const COLUMN = { kind: 'text', names: 'column' } as const;
export const CLASS = { kind: 'text', names: 'class' } as const;
export const BOOLEAN = { kind: 'boolean' } as const;
export const POSITIVE: Numbers = { kind: 'number', above: 0 };
export const FRACTION: Numbers = { kind: 'number', least: 0, most: 1 };

export const whole = (least?: number, most?: number): Numbers => ({ kind: 'number', whole: true, least, most });
export const exactly = <const V extends string | number | boolean>(value: V) => ({ kind: 'exactly', value }) as const;
export const choice = <W extends Record<string, string>>(words: W) => ({ kind: 'choice', words }) as const;
export const listOf = <V extends Values>(of: V) => ({ kind: 'list', of }) as const;
export const pairOf = <V extends Values>(of: V) => ({ kind: 'pair', of }) as const;
export const record = <const F extends Record<string, Field>>(fields: F) => ({ kind: 'record', fields }) as const;
export const either = <V extends Values[]>(...of: V) => ({ kind: 'either', of }) as const;
export const checked = <V extends Values>(values: V, fault: (value: ValueOf<V>) => string | null): V => ({
  ...values,
  fault,
});

/** The forms that a value may take: several for `either`, and otherwise one. */
export const formsOf = (values: Values): readonly Values[] => (values.kind === 'either' ? values.of : [values]);

export function allowsNumber(values: Values, value: number): boolean {
  return formsOf(values).some((form) => {
    if (form.kind !== 'number') return form.kind === 'exactly' && form.value === value;
    const { least = -Infinity, above = -Infinity, most = Infinity, below = Infinity } = form;
    return (
      (form.whole ? Number.isSafeInteger : Number.isFinite)(value) &&
      value >= least &&
      value > above &&
      value <= most &&
      value < below
    );
  });
}

/** "a, b or c". */
export const alternatives = (texts: string[]) =>
  texts.length === 1 ? texts[0] : new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(texts);

/** What is allowed, in words that can follow "Enter" or "must be". */
export function describeValues(values: Values): string {
  switch (values.kind) {
    case 'number': {
      const bounds = [
        ['above', values.above],
        ['from', values.least],
        ['to', values.most],
        ['and below', values.below],
      ];
      const stated = bounds.filter(([, bound]) => bound !== undefined).flat();
      return [values.whole ? 'a whole number' : 'a number', ...stated].join(' ');
    }
    case 'text':
      return values.names ? `the name of a ${values.names}, as text` : 'text';
    case 'boolean':
      return 'true or false';
    case 'exactly':
      return JSON.stringify(values.value);
    case 'choice':
      return alternatives(Object.keys(values.words).map((name) => JSON.stringify(name)));
    case 'list':
      return 'a list';
    case 'pair':
      return 'a list of two';
    case 'record':
      return `an object with ${Object.keys(values.fields).join(' and ')}`;
    case 'either':
      return values.of.map(describeValues).join(', or ');
  }
}

/** The columns, or the classes, that a value names. */
export function namesIn(values: Values, value: unknown, named: Named): string[] {
  switch (values.kind) {
    case 'text':
      return values.names === named && typeof value === 'string' ? [value] : [];
    case 'list':
    case 'pair':
      return Array.isArray(value) ? value.flatMap((item) => namesIn(values.of, item, named)) : [];
    case 'record': {
      const given = (value ?? {}) as Record<string, unknown>;
      return Object.entries(values.fields).flatMap(([name, field]) => namesIn(field.values, given[name], named));
    }
    case 'either':
      return [...new Set(values.of.flatMap((form) => namesIn(form, value, named)))];
    default:
      return [];
  }
}
