// Prints a value in any of the languages, with the brackets that its operators need, and notes the helpers that it calls.
import { literal } from './lines';
import type { Call, Level, Value } from './values';

/** From the loosest. Tests are bracketed inside `&` and `|`, which Python binds more tightly than R does. */
const OPERATORS = {
  or: ['|', 1],
  and: ['&', 1],
  less: ['<', 2],
  atMost: ['<=', 2],
  greater: ['>', 2],
  atLeast: ['>=', 2],
  equal: ['==', 2],
  unequal: ['!=', 2],
  add: ['+', 3],
  subtract: ['-', 3],
  multiply: ['*', 4],
  divide: ['/', 4],
  power: ['**', 6],
} as const;
type Operator = keyof typeof OPERATORS;
/** The binding of a name, a call or anything in brackets. */
const ATOM = 7;

/**
 * In a template, `$1` is the second part, and `@1` is that part as a whole column, in brackets if a method would need
 * them. `$$` is a dollar sign. One that is given in a list must itself be bracketed inside an operator.
 */
export type Template = string | [loose: string];

export interface Language {
  calls: Record<Exclude<Call, Operator>, Template | ((parts: Value[]) => Template)> &
    Partial<Record<Operator, Template>>;
  /** The functions that templates and other helpers may call, by name. A script gets those that it uses. */
  helpers: Map<string, string>;
  power: string;
  missing: string;
  list: (items: string[]) => string;
  column: (name: string) => string;
  cell: (cell: Extract<Value, { kind: 'cell' }>) => string;
  /** A constant in every row. */
  repeated: (code: string, type: Value['type']) => string;
}

export function printerFor(language: Language) {
  const used = new Set<string>();

  /** Notes the helpers that this code of our own calls. It must hold none of the user's text. */
  function use(code: string): string {
    for (const [, name] of code.matchAll(/(?<![\w.])(\w+)\(/g)) {
      if (used.has(name) || !language.helpers.has(name)) continue;
      used.add(name);
      use(language.helpers.get(name)!);
    }
    return code;
  }

  const list = (items: Level[]) => language.list(items.map(literal));

  function within(value: Value, least: number, asColumn = false): string {
    const [code, binding] = printed(value);
    if (asColumn && value.kind === 'constant') return language.repeated(code, value.type);
    return binding < least ? `(${code})` : code;
  }

  function printed(value: Value): [code: string, binding: number] {
    if (value.kind === 'list') return [list(value.items), ATOM];
    if (value.kind === 'column') return [language.column(value.name), ATOM];
    if (value.kind === 'cell') return [language.cell(value), ATOM];
    if (value.kind === 'constant') {
      const code = value.value === null ? language.missing : literal(value.value);
      return [code, code[0] === '-' ? OPERATORS.power[1] - 1 : ATOM];
    }
    const { name, parts } = value;
    const given = (language.calls as Partial<Record<Call, Language['calls']['abs']>>)[name];
    if (given === undefined) return joined(name as Operator, parts);
    const template = typeof given === 'function' ? given(parts) : given;
    const code = use(String(template)).replaceAll(/([$@])([\d$])/g, (_, mark: string, at: string) =>
      at === '$' ? at : mark === '@' ? within(parts[+at], ATOM, true) : within(parts[+at], 0),
    );
    return [code, Array.isArray(template) ? 0 : ATOM];
  }

  function joined(name: Operator, [a, b]: Value[]): [string, number] {
    const [sign, binding] = OPERATORS[name];
    const chains = binding === 1 ? a.kind === 'call' && a.name === name : binding === 3 || binding === 4;
    const least = binding === 1 ? ATOM : binding + 1;
    const sides = [within(a, chains ? binding : least, b.kind === 'constant'), within(b, least)];
    return [sides.join(name === 'power' ? language.power : ` ${sign} `), binding];
  }

  return {
    use,
    list,
    /** A whole column, even if it is a constant. */
    print: (value: Value) => within(value, 0, true),
    operand: (value: Value) => within(value, ATOM, true),
    /** Whether its code is a name or a call. */
    isAtom: (value: Value) => printed(value)[1] === ATOM,
    /** Those that the code so far has used. */
    helpers: () => [...language.helpers].flatMap(([name, code]) => (used.has(name) ? code : [])),
  };
}

export type Printer = ReturnType<typeof printerFor>;

/** Each is found by the name that it defines. */
export const helpersOf = (definitions: string[]): Map<string, string> =>
  new Map(definitions.map((code) => [/^(?:def )?(\w+)(?: <-|\()/m.exec(code)![1], code]));
