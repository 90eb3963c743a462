// How exported SQL reads a column's cells as prediction does: fills, missing words, and other spellings of a level.
import { groupBy } from '../math/group-by';
import type { CategoryInput, NumberInput } from '../results/recipe';
import { MISSING_WORDS } from '../table/cells';
import { labelKey } from '../table/labels';
import { literal, type Choice, type Dialect } from './sql-dialects';

export interface SqlCell {
  /** The condition under which the row can be scored, or null if it always can. `value` assumes it. */
  usable: string | null;
  /** A number's value, or for a category the entry of `byLevel` at its level, and 0 for an unseen one. */
  value(byLevel: number[]): string;
}

function textsOf(dialect: Dialect, name: string) {
  const column = dialect.name(name);
  const text = `TRIM(COALESCE(${dialect.asText(column)}, ''))`;
  const lower = `LOWER(${text})`;
  const among = (subject: string, texts: string[]) =>
    `${subject} IN (${texts.map((it) => dialect.text(it)).join(', ')})`;
  return { column, text, lower, among };
}

const either = (conditions: (string | false)[]) => `(${conditions.filter(Boolean).join(' OR ')})`;

const ZERO = literal(0);

export const choose = (dialect: Dialect, subject: string, choices: Choice[], otherwise = ZERO): string =>
  choices.length === 0 ? otherwise : dialect.choose(subject, choices, otherwise);

const matters = ([, value]: Choice) => value !== 0;

/** The number must be above `floor`, to have a logarithm. */
export function numberCell(dialect: Dialect, { name, fill }: NumberInput, floor: number): SqlCell {
  const { column, lower, among } = textsOf(dialect, name);
  const number = dialect.asNumber(column);
  const present = dialect.isNumber(column);
  const valid = floor > -Infinity ? `${present} AND ${number} > ${literal(floor)}` : present;
  if (fill === null) return { usable: valid, value: () => number };
  return {
    usable: either([valid, among(lower, [...MISSING_WORDS, '.'])]),
    value: () => `CASE WHEN ${present} THEN ${number} ELSE ${literal(fill)} END`,
  };
}

/** A category whose levels are numbers. */
export function codeCell(dialect: Dialect, { name, levels, fill, unseen }: CategoryInput): SqlCell {
  const { column, lower, among } = textsOf(dialect, name);
  const number = dialect.asNumber(column);
  const present = dialect.isNumber(column);
  const missing = among(lower, [...MISSING_WORDS, '.']);
  const codes = levels.flatMap((level, position) =>
    Number.isFinite(Number(level)) ? [{ code: literal(Number(level)), position }] : [],
  );
  const known = `${present} AND ${number} IN (${codes.map(({ code }) => code).join(', ')})`;
  return {
    usable: unseen === 'unscored' ? either([known, fill !== null && missing]) : fill === null ? `NOT ${missing}` : null,
    value(byLevel) {
      const choices = codes.map(({ code, position }): Choice => [code, byLevel[position]]).filter(matters);
      const filled = fill === null ? '' : ` WHEN ${missing} THEN ${literal(byLevel[levels.indexOf(fill)])}`;
      return `CASE WHEN ${present} THEN ${choose(dialect, number, choices)}${filled} ELSE ${ZERO} END`;
    },
  };
}

export function categoryCell(dialect: Dialect, input: CategoryInput, mergeSpellings: boolean): SqlCell {
  const { levels, fill, unseen } = input;
  const { text, lower, among } = textsOf(dialect, input.name);
  const lowered = mergeSpellings ? lowerSpellings(levels) : new Map<string, number>();
  for (const word of MISSING_WORDS) {
    if (fill === null) lowered.delete(word);
    else lowered.set(word, levels.indexOf(fill));
  }
  // Engines differ in how they lower letters beyond ASCII, so such a level is first matched as it is written.
  const exact = [...levels.keys()].filter(
    (position) => /\P{ASCII}/u.test(levels[position]) || lowered.get(levels[position].toLowerCase()) !== position,
  );
  const isExact =
    exact.length > 0 &&
    among(
      text,
      exact.map((position) => levels[position]),
    );
  const known = () => either([isExact, lowered.size > 0 && among(lower, [...lowered.keys()])]);
  return {
    usable:
      unseen === 'unscored' ? known() : fill === null ? either([isExact, `NOT ${among(lower, MISSING_WORDS)}`]) : null,
    value(byLevel) {
      const choice = (spelling: string, position: number): Choice => [dialect.text(spelling), byLevel[position]];
      const loose = [...lowered].map(([spelling, position]) => choice(spelling, position)).filter(matters);
      const strict = exact.map((position) => choice(levels[position], position));
      return choose(dialect, text, strict, choose(dialect, lower, loose));
    },
  };
}

const lowerAscii = (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** What LOWER may make of each level's spellings. SQLite's lowers only ASCII, so the usual others are listed too. */
function lowerSpellings(levels: string[]): Map<string, number> {
  const spellings = new Map<string, number>();
  for (const [key, [position, ...others]] of groupBy([...levels.keys()], (at) => labelKey(levels[at]))) {
    if (others.length > 0) continue;
    const level = levels[position];
    const capitalised = key.replace(/^./u, (letter) => letter.toUpperCase());
    const forms = [key, key.toUpperCase(), capitalised, level.replace(/\.$/, ''), key.normalize('NFD')].map(lowerAscii);
    for (const form of forms.flatMap((bare) => [bare, `${bare}.`])) {
      if (labelKey(form) === key) spellings.set(form, position);
    }
  }
  return spellings;
}
