// A computed column in SQL, as the steps that read its sources and work out its formula. NULL is a missing value.
import { fold, partsInOrder, type Formula, type TextOperation } from '../../formulas/formula';
import { storedDefinitions } from '../../formulas/stored';
import { Refusal } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Input, Source } from '../../results/recipe';
import { resultReader, sourceReader } from './cells';
import { sqlDate } from './dates';
import { literal, type Dialect } from './dialects';
import { among, BLANKS, DIGITS, type SqlColumn } from './numbers';
import { asFlag, sqlOperations, type Share } from './operations';
import { countNames, NAMES_AT_ONCE, stepMaker, type Reader } from './steps';

/** Longer code gets a name, since a parser allows few brackets within brackets. */
const LONGEST_UNNAMED = 300;

/** SQLite lowers only ASCII letters, so the `others` that could match a constant are lowered one by one. */
function textOperations(dialect: Dialect, share: Share, others: string[]) {
  const test = (condition: string) => asFlag(dialect, condition);
  const piece = (code: string) => `NULLIF(${dialect.trim('BOTH', code, BLANKS)}, '')`;
  const has = (text: string, part: string) => `REPLACE(${text}, ${part}, '') <> ${text}`;
  const last = (text: string, letters: string) =>
    `CASE WHEN LENGTH(${text}) <= ${letters} THEN ${text} ELSE SUBSTR(${text}, LENGTH(${text}) - ${letters} + 1) END`;
  const lowered = (code: string, letter: string) =>
    share(`REPLACE(${code}, ${dialect.text(letter.toUpperCase())}, ${dialect.text(letter)})`);

  function number(text: string): string {
    const unsigned = share(`SUBSTR(${text}, CASE WHEN ${text} LIKE '-%' OR ${text} LIKE '+%' THEN 2 ELSE 1 END)`);
    const isPlain = `${dialect.trim('BOTH', unsigned, DIGITS)} IN ('', '.') AND ${unsigned} NOT IN ('', '.')`;
    return dialect.asNumber(`CASE WHEN ${isPlain} AND LENGTH(${text}) < 100 THEN ${text} END`);
  }

  return {
    same: (text, other) => test(`${text} = ${other}`),
    contains: (text, part) => test(has(text, part)),
    starts: (text, part) => test(`SUBSTR(${text}, 1, LENGTH(${part})) = ${part}`),
    ends: (text, part) => test(`${last(text, `LENGTH(${part})`)} = ${part}`),
    before: (text, part) =>
      piece(
        `CASE WHEN ${has(text, part)} THEN SUBSTR(${text}, 1, ${dialect.lettersBefore(text, part)}) ELSE ${text} END`,
      ),
    after: (text, part) =>
      piece(
        `CASE WHEN ${has(text, part)} THEN SUBSTR(${text}, ${dialect.lettersBefore(text, part)} + LENGTH(${part}) + 1) END`,
      ),
    left: (text, letters) => piece(`SUBSTR(${text}, 1, ${letters})`),
    right: (text, letters) => piece(last(text, letters)),
    lower: (text) => piece(others.reduce(lowered, `LOWER(${text})`)),
    length: (text) => dialect.asNumber(`LENGTH(${text})`),
    number,
  } satisfies Record<Exclude<TextOperation, 'among'>, (text: string, other: string) => string>;
}

function lettersBeyondAscii(formula: Formula): string[] {
  const texts = partsInOrder(formula).flatMap((part) => (part.kind === 'text' ? part.value : []));
  const letters = new Set(texts.join('').match(/(?![a-z])\p{Ll}/gu));
  return [...letters].filter((letter) => letter.toUpperCase().toLowerCase() === letter);
}

/** How the model's computed input is read. */
export function computedReader(source: Omit<SqlColumn, 'column'>, model: Model, input: Input, floor: number): Reader {
  const { steps, value: column, unread } = formulaReader(source, model, input.name);
  const result = resultReader({ ...source, column }, model, input, floor);
  const reader: Reader = {
    computed: true,
    steps: [...steps, ...result.steps],
    value:
      unread.length === 0
        ? result.value
        : `CASE WHEN NOT (${[...new Set(unread)].join(' OR ')}) THEN ${result.value} END`,
  };
  if (countNames(reader) <= NAMES_AT_ONCE && reader.steps.length <= source.dialect.mostSteps) return reader;
  throw new Refusal(
    `The formula of ${input.name} has too many steps for ${source.dialect.engines}. Export the model as TypeScript.`,
  );
}

/**
 * `unread` are conditions under which a cell has a form that SQL does not read. Logit Lab might, so the row must then
 * have no probability, and not that of a missing cell.
 */
function formulaReader(
  { dialect, name: nameOf }: Omit<SqlColumn, 'column'>,
  model: Model,
  name: string,
): Reader & { unread: string[] } {
  const definitions = storedDefinitions(model.recipe);
  const { sources, earlier } = definitions.column(name);
  const { steps, share, add } = stepMaker((position) => nameOf(`part${position}_`));
  const operations = sqlOperations(dialect, share);
  const columns = new Map<string, { value: string; hour?: () => string }>();
  const unread: string[] = [];

  function read(source: Source, position: number) {
    const own = { dialect, column: dialect.name(source.name), name: (label: string) => nameOf(`${label}${position}_`) };
    const reader = sourceReader(own, model, source);
    add(reader.steps);
    const cell = share(reader.value);
    if (source.kind === 'number' || !source.dates) return { value: cell };
    const date = sqlDate(dialect, share, cell, source.dates);
    const isUnread = (value: string) => unread.push(`${cell} IS NOT NULL AND ${value} IS NULL`);
    isUnread(date.days);
    function hour(): string {
      const value = share(date.hour());
      isUnread(value);
      return value;
    }
    return { value: date.days, hour };
  }

  function print(formula: Formula): string {
    const onText = textOperations(dialect, share, lettersBeyondAscii(formula));
    return fold(formula, (part, parts: string[]) => {
      if (part.kind === 'number') return dialect.asNumber(literal(part.value));
      if (part.kind === 'text') return dialect.text(part.value);
      if (part.kind === 'missing') return part.type === 'text' ? dialect.asText('NULL') : dialect.asNumber('NULL');
      if (part.kind === 'column') return columns.get(part.name)!.value;
      if (part.kind === 'hour') return columns.get(part.name)!.hour!();
      const code = part.kind === 'operation' ? operations[part.operation](...parts) : printOnText(part, parts);
      return code.length > LONGEST_UNNAMED ? share(code) : code;
    });

    function printOnText({ operation, parts }: Extract<Formula, { kind: 'onText' }>, [text, other]: string[]): string {
      const constants = parts.slice(1).flatMap((part) => ('value' in part ? String(part.value) : []));
      if (operation === 'among') return asFlag(dialect, among(dialect, share(text), constants));
      // A number of letters must be an integer.
      return onText[operation](share(text), parts.at(1)?.kind === 'number' ? constants[0] : other);
    }
  }

  sources.forEach((source, position) => columns.set(source.name, read(source, position)));
  for (const own of [...earlier, name]) columns.set(own, { value: share(print(definitions.column(own).formula)) });
  return { steps, value: columns.get(name)!.value, unread };
}
