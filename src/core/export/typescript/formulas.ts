// A model's computed columns in exported TypeScript. NaN is a missing number, and "" a missing text.
import { fold, type Formula, type TextOperation } from '../../formulas/formula';
import { computedInOrder, storedDefinitions } from '../../formulas/stored';
import { PLAIN_DIGITS } from '../../formulas/text';
import { shortFormula } from '../../formulas/words';
import type { Recipe, Source } from '../../results/recipe';
import { DAY_PATTERNS, ENGLISH_MONTHS } from '../../table/dates';
import { commentLine } from '../code';
import { quote } from './helpers';
import type { operationPrinter } from './operations';

const test = (parameters: string, holds: string) =>
  `(text: string${parameters}): number => (text ? Number(${holds}) : NaN)`;
const piece = (parameters: string, code: string) => `(text: string${parameters}): string => (${code}).trim()`;

/** As formulas/text.ts has them. */
const ON_TEXT: Record<TextOperation, string> = {
  among: test(', ...texts: string[]', 'texts.includes(text)'),
  same: '(text: string, other: string): number => (text && other ? Number(text === other) : NaN)',
  contains: test(', part: string', 'text.includes(part)'),
  starts: test(', part: string', 'text.startsWith(part)'),
  ends: test(', part: string', 'text.endsWith(part)'),
  before: piece(', part: string', 'text.split(part)[0] ?? ""'),
  after: piece(', part: string', 'text.split(part).slice(1).join(part)'),
  left: piece(', letters: number', 'Array.from(text).slice(0, letters).join("")'),
  right: piece(', letters: number', 'Array.from(text).slice(-letters).join("")'),
  lower: piece('', 'text.toLowerCase()'),
  length: '(text: string): number => Array.from(text).length || NaN',
  number: `(text: string): number => (${PLAIN_DIGITS}.test(text) ? Number(text) : NaN)`,
};

const TEXT_OF = `/** A level in its own spelling, any other text as it is, and "" for a missing cell. */
function textOf(cell: Cell, position: number, levels: string[]): string {
  return Number.isNaN(position) ? "" : (levels[position] ?? unquoted(String(cell)));
}`;

const DATE_OF = String.raw`const MONTHS = ${JSON.stringify(ENGLISH_MONTHS)};
const DAY_FORMS = [
${DAY_PATTERNS.map((pattern) => `  new RegExp(${quote(pattern)}, "iu"),`).join('\n')}
];
const CLOCK = /(?:(?<=\d)T|,? +)(\d\d?):([0-5]\d)(?::[0-5]\d(?:[.,]\d+)?)? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([+-])(0\d|1[0-3]):?([0-5]\d)?)?$/i;

/** The year, month and day as they are written, and the hour in UTC. All are NaN if the text is no date in a usual form. */
function dateOf(text: string, order: string): [year: number, month: number, day: number, hour: number] {
  const clock = CLOCK.exec(text);
  const [, hours = "0", minutes = "0", half, sign, zoneHours = "0", zoneMinutes = "0"] = clock ?? [];
  const written = DAY_FORMS.map((form) => form.exec(text.slice(0, clock?.index))?.groups).find(Boolean);
  if (!written || text.length < 6 || +hours > 23) return [NaN, NaN, NaN, NaN];
  const local = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  const east = (sign === "-" ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
  const hour = (Math.floor(local + (+minutes - east) / 60) + 24) % 24;
  const full = (year: number) => (year >= 100 ? year : year + (year < 50 ? 2000 : 1900));
  const { one, other, name, quarter, month, day = "1" } = written;
  const year = Number(written["year"]);
  if (name) return [full(year), MONTHS.findIndex((own) => own.startsWith(name.toLowerCase())) + 1, +day, hour];
  if (!one || !other) return [full(year), quarter ? 3 * +quarter - 2 : Number(month), +day, hour];
  if (year < 100 && (+one > 31 || order === "year-first")) return [full(+one), +other, year, hour];
  if (order === "day-first") return [full(year), +other, +one, hour];
  return order === "month-first" ? [full(year), +one, +other, hour] : [NaN, NaN, NaN, NaN];
}`;

interface Context {
  /** The code for a source's number, or for its text. */
  read: (source: Source) => string;
  operations: ReturnType<typeof operationPrinter>;
}

export interface PrintedFormulas {
  /** The statements that work out the computed inputs from `row`. */
  statements: string[];
  /** The constant that holds each computed column, by its name. */
  constants: Map<string, string>;
  declarations: string[];
}

export function printFormulas(recipe: Recipe, { read, operations }: Context): PrintedFormulas {
  const definitions = storedDefinitions(recipe);
  const statements: string[] = [];
  const constants = new Map<string, string>();
  const onText = new Set<TextOperation>();
  const sources = new Map<string, { source: Source; value: string; hour?: string }>();
  let count = 0;
  function declare(letter: string, code: string): string {
    statements.push(`const ${letter}${++count} = ${code};`);
    return `${letter}${count}`;
  }

  function readSource(source: Source) {
    const cell = declare('s', read(source));
    if (source.kind === 'number' || !source.dates) return { source, value: cell };
    const date = declare('s', `dateOf(${cell}, ${quote(source.dates)})`);
    const days = declare('s', operations.call('date', [`${date}[0]`, `${date}[1]`, `${date}[2]`]));
    // Logit Lab reads more forms, so taking this one for a missing cell might give another probability.
    statements.push(`if (${cell} && Number.isNaN(${days})) return null;`);
    return { source, value: days, hour: `${date}[3]` };
  }

  function print(part: Formula, parts: string[]): string {
    switch (part.kind) {
      case 'number':
        return String(part.value);
      case 'text':
        return quote(part.value);
      case 'missing':
        return part.type === 'text' ? '""' : 'NaN';
      case 'column':
        return constants.get(part.name) ?? sources.get(part.name)!.value;
      case 'hour':
        return sources.get(part.name)!.hour!;
      case 'onText':
        onText.add(part.operation);
        return `onText.${part.operation}(${parts.join(', ')})`;
      case 'operation':
        if (part.parts.at(-1)!.type !== 'text') return operations.call(part.operation, parts);
        if (part.operation === 'isMissing') return `Number(String(${parts[0]}) === "")`;
        if (part.operation === 'coalesce') return `(String(${parts[0]}) || ${parts[1]})`;
        return `([${parts[1]}, ${parts[2]}][${operations.call('not', [parts[0]])}] ?? "")`;
    }
  }

  for (const { name, formula: text } of computedInOrder(recipe)) {
    const { formula, sources: own } = definitions.column(name);
    for (const source of own) if (!sources.has(source.name)) sources.set(source.name, readSource(source));
    statements.push(commentLine('//', `${name} = ${shortFormula(text, 500)}`));
    // A long part gets a name, so that one which several others share is not written out for each.
    const code = fold(formula, (part, parts: string[]) => {
      const own = print(part, parts);
      return own.length > 100 && part !== formula && 'parts' in part ? declare('f', own) : own;
    });
    constants.set(name, declare('c', code));
  }

  const texts = [...sources.values()].flatMap(({ source }) => (source.kind === 'category' ? source : []));
  const members = [...onText].map((operation) => `  ${operation}: ${ON_TEXT[operation]},\n`).join('');
  const declarations = [
    texts.length > 0 ? TEXT_OF : '',
    texts.some(({ dates }) => dates) ? DATE_OF : '',
    members && `/** An empty text is a missing one. */\nconst onText = {\n${members}};`,
  ];
  return { statements, constants, declarations };
}
