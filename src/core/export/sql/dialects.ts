// What differs between the engines that exported SQL runs on.
import { Refusal } from '../../results/finding';
import { lambdas, withClauses, type Naming } from './steps';

export type Choice = [match: string, value: number];

export interface Dialect {
  /** For the opening comment. */
  engines: string;
  name(text: string): string;
  text(text: string): string;
  asText(column: string): string;
  asNumber(column: string): string;
  /** Takes any of `characters` off one end of a text, or both. */
  trim(side: 'LEADING' | 'TRAILING' | 'BOTH', subject: string, characters: string): string;
  /** How many letters come before the first place of `part`, which `subject` holds. */
  lettersBefore(subject: string, part: string): string;
  /** Whether a cell that reads as 5.123 is stored as a number, so that its point cannot be a thousands mark. */
  hasNumberType(column: string): string;
  /** The value of the choice that `subject` equals. There is at least one, and no two are equal. */
  choose(subject: string, choices: Choice[], otherwise: string): string;
  /** These never fail, however large their argument. */
  exp(of: string): string;
  decay(of: string): string;
  naming: Naming;
  /** How many steps a formula may take, each using the one before. */
  mostSteps: number;
  /** In how many columns it can read forms such as $76,000, before an engine runs out of memory. */
  mostFormatted: number;
  /** In bytes. An engine of this dialect may cut a longer name short. */
  longestName: number;
}

/** With an exponent, a literal is a double: never an integer that divides as one, nor one of Spark's decimals. */
export const literal = (value: number): string => (/e/.test(String(value)) ? String(value) : `${value}e0`);

function withoutNul(text: string): string {
  if (text.includes('\0')) throw new Refusal(`SQL cannot hold ${JSON.stringify(text)}, which has a NUL character.`);
  return text;
}

const TRIMS = { LEADING: 'LTRIM', TRAILING: 'RTRIM', BOTH: 'TRIM' };

export const STANDARD: Dialect = {
  engines: 'SQLite, PostgreSQL and DuckDB',
  name: (text) => `"${withoutNul(text).replaceAll('"', '""')}"`,
  text(text) {
    const quoted = `'${withoutNul(text).replaceAll("'", "''")}'`;
    // Some warehouses read a backslash as an escape. The first character of '\\' is a backslash either way.
    return text.includes('\\') ? `(${quoted.replaceAll('\\', String.raw`' || SUBSTR('\\', 1, 1) || '`)})` : quoted;
  },
  asText: (column) => `CAST(${column} AS VARCHAR)`,
  asNumber: (column) => `CAST(${column} AS DOUBLE PRECISION)`,
  trim: (side, subject, characters) => `${TRIMS[side]}(${subject}, ${STANDARD.text(characters)})`,
  // The engines share no function that finds a text. So the part becomes a sign that no cell has, and every other
  // letter is trimmed off the start.
  lettersBefore(subject, part) {
    const marked = `REPLACE(${subject}, ${part}, '␟')`;
    return `(LENGTH(${marked}) - LENGTH(LTRIM(${marked}, REPLACE(${subject}, ${part}, ''))))`;
  },
  // The engines share no function that gives a type. SQLite sorts any number before any text, and the others give the
  // literal ' 1' the column's type, in which a number loses the space.
  hasNumberType: (column) =>
    `(${STANDARD.asText(column)} NOT LIKE ' %' AND ${STANDARD.asText(column)} NOT LIKE '\t%' AND COALESCE(${column}, ${column}) < ' 1' ` +
    `OR ${STANDARD.asText(`COALESCE(NULLIF(${column}, ${column}), ' 1')`)} <> ' 1')`,
  choose(subject, choices, otherwise) {
    const branches = choices.map(([match, value]) => `WHEN ${match} THEN ${literal(value)}`);
    return `CASE ${subject} ${branches.join(' ')} ELSE ${otherwise} END`;
  },
  // PostgreSQL raises an error where EXP overflows or underflows.
  exp: (of) => `EXP(CASE WHEN ABS(${of}) > 500 THEN 500e0 * SIGN(${of}) ELSE ${of} END)`,
  decay: (of) => `CASE WHEN ${of} > 500 THEN 0e0 ELSE EXP(-${of}) END`,
  naming: withClauses,
  mostSteps: 100,
  // DuckDB takes 4 MB for each.
  mostFormatted: 600,
  longestName: 63,
};

/** Spark's EXP overflows quietly to infinity, which gives a probability of 0. */
export const SPARK: Dialect = {
  engines: 'Spark SQL',
  name(text) {
    if (text.includes('${')) {
      throw new Refusal(`Spark SQL cannot hold the name ${text}, because it replaces \${...} with a setting.`);
    }
    return `\`${withoutNul(text).replaceAll('`', '``')}\``;
  },
  text: (text) => `'${withoutNul(text).replace(/['\\]|(?<=\$)\{/g, '\\$&')}'`,
  asText: (column) => `CAST(${column} AS STRING)`,
  asNumber: (column) => `TRY_CAST(${column} AS DOUBLE)`,
  trim: (side, subject, characters) => `TRIM(${side} ${SPARK.text(characters)} FROM ${subject})`,
  lettersBefore: (subject, part) => `(INSTR(${subject}, ${part}) - 1)`,
  hasNumberType: (column) => `NOT (TYPEOF(${column}) LIKE 'string%' OR TYPEOF(${column}) LIKE '%char%')`,
  // Spark plans a CASE with one copy of the subject for each branch, and runs out of memory on thousands.
  choose(subject, choices, otherwise) {
    const entries = choices.map(([match, value]) => `${match}, ${literal(value)}`);
    return `COALESCE(TRY_ELEMENT_AT(MAP(${entries.join(', ')}), ${subject}), ${otherwise})`;
  },
  exp: (of) => `EXP(${of})`,
  decay: (of) => `EXP(-${of})`,
  naming: lambdas,
  // Spark takes two rounds to resolve a step, and gives up after 100.
  mostSteps: 40,
  mostFormatted: 200,
  longestName: Infinity,
};
