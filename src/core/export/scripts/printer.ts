// What the scripts of all languages share: literals, the brackets that operators need, helper functions, and long lines.
import { commentLine } from '../code';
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

const ESCAPES = new Map(Object.entries({ '"': '\\"', '\\': '\\\\', '\n': '\\n', '\t': '\\t' }));

/** R and Python write a text alike. Whatever cannot be seen is escaped. */
export function quote(text: string): string {
  const escape = (character: string) => {
    const digits = character.codePointAt(0)!.toString(16);
    return (
      ESCAPES.get(character) ?? (digits.length > 4 ? `\\U${digits.padStart(8, '0')}` : `\\u${digits.padStart(4, '0')}`)
    );
  };
  return `"${text.replaceAll(/["\\]|(?! )[\p{C}\p{Z}]/gu, escape)}"`;
}

/** A long run of digits would be an integer to Python, and too large for pandas or Spark. */
export const literal = (value: Level): string =>
  typeof value === 'string'
    ? quote(value)
    : Math.abs(value) >= 2 ** 31 && Number.isInteger(value)
      ? value.toExponential()
      : String(value);

export const comment = (text: string): string => commentLine('#', text);

const WIDTH = 110;

/** Breaks a line of code after a comma or an operator, where brackets are open. */
function wrapped(line: string): string {
  if (line.length <= WIDTH || /^\s*#/.test(line)) return line;
  const indent = ' '.repeat(line.search(/\S/) + 4);
  const pieces: { text: string; depth: number }[] = [{ text: '', depth: 0 }];
  let depth = 0;
  for (const [token] of line.matchAll(/"(?:[^"\\]|\\.)*"|'[^']*'|, | [+&|*] |[^]/g)) {
    depth += +/^[([{]/.test(token) - +/^[)\]}]/.test(token);
    pieces.at(-1)!.text += token;
    if (depth > 0 && /^(?:,| .) $/.test(token)) pieces.push({ text: '', depth });
  }
  const lines = [''];
  pieces.forEach(({ text, depth: own }, at) => {
    // What follows in deeper brackets stays with this piece, if a line has room for it all.
    let whole = text.length;
    for (let next = at + 1; pieces[next]?.depth > own && whole <= WIDTH; next++) whole += pieces[next].text.length;
    const length = whole + indent.length <= WIDTH ? whole : text.length;
    if (at > 0 && lines.at(-1)!.length + length > WIDTH) lines.push(indent);
    lines[lines.length - 1] += text;
  });
  return lines.map((own) => own.trimEnd()).join('\n');
}

/** A line, some lines, or nothing. */
export type Lines = string | false | null | undefined | Lines[];

/** Paragraphs of code, with a blank line between them. */
export function scriptOf(paragraphs: Lines[]): string {
  const linesOf = (lines: Lines): string[] =>
    Array.isArray(lines) ? lines.flatMap(linesOf) : lines ? lines.split('\n') : [];
  return `${paragraphs
    .map((lines) => linesOf(lines).map(wrapped).join('\n'))
    .filter(Boolean)
    .join('\n\n')}\n`;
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

/** The first two lines are ours alone, since Python would obey a `coding:` in them. */
export const opening = (heading: string, needs: string, use: string): Lines => [
  comment(`Repeats a fit that Logit Lab made. It needs ${needs}.`),
  comment(use),
  comment(heading),
];

export const IN_FOLDER =
  'Run it in the folder of the data file. It stops if its rows or estimates are not those of that fit.';
export const OTHER_ESTIMATES = quote("These are not Logit Lab's estimates.");
export const OTHER_ROWS = quote('These are not the rows that Logit Lab used.');
export const CHECK = comment("Logit Lab's estimates, and to how many decimals these must agree with them.");
/** What a spreadsheet made of a line of a CSV, as table/wrapped-lines.ts has it. */
export const WRAPPED_LINE = quote('^"((?:[^"]|"")*)"[,;\t]*$');

/** The encodings whose standard names mean less, or nothing, to iconv, Python and Java. */
const ENCODINGS = new Map(
  Object.entries({
    gbk: 'gb18030',
    shift_jis: 'cp932',
    'euc-kr': 'cp949',
    big5: 'big5-hkscs',
    'windows-874': 'cp874',
    'iso-8859-8-i': 'iso-8859-8',
  }),
);

export const encodingName = (encoding: string): string => ENCODINGS.get(encoding) ?? encoding;
