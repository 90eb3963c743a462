// What differs between the engines that exported SQL runs on.
import { Refusal } from '../results/finding';

export type Choice = [match: string, value: number];

export interface Dialect {
  /** For the opening comment. */
  engines: string;
  name(text: string): string;
  text(text: string): string;
  asText(column: string): string;
  asNumber(column: string): string;
  /** True only if the cell is a number, or text that reads as one. */
  isNumber(column: string): string;
  /** The value of the choice that `subject` equals. There is at least one, and no two are equal. */
  choose(subject: string, choices: Choice[], otherwise: string): string;
  /** These never fail, however large their argument. */
  sigmoid(of: string): string;
  exp(of: string): string;
  decay(of: string): string;
  /** It has Spark's arrays and lambdas. */
  lambdas: boolean;
}

/** With an exponent, a literal is a double: never an integer that divides as one, nor one of Spark's decimals. */
export const literal = (value: number): string => (/e/.test(String(value)) ? String(value) : `${value}e0`);

function withoutNul(text: string): string {
  if (text.includes('\0')) throw new Refusal(`SQL cannot hold ${JSON.stringify(text)}, which has a NUL character.`);
  return text;
}

/**
 * PostgreSQL raises an error where EXP overflows or underflows, and has no clamp in common with SQLite. So the
 * sigmoid is written with TANH, which needs its argument once, and the others with CASE.
 */
export const STANDARD: Dialect = {
  engines: 'SQLite, PostgreSQL, DuckDB and other engines that quote names with "',
  name: (text) => `"${withoutNul(text).replaceAll('"', '""')}"`,
  text(text) {
    const quoted = `'${withoutNul(text).replaceAll("'", "''")}'`;
    // Some warehouses read a backslash as an escape. The first character of '\\' is a backslash either way.
    return text.includes('\\') ? `(${quoted.replaceAll('\\', String.raw`' || SUBSTR('\\', 1, 1) || '`)})` : quoted;
  },
  asText: (column) => `CAST(${column} AS VARCHAR)`,
  asNumber: (column) => `CAST(${column} AS DOUBLE PRECISION)`,
  // SQLite casts any other text to 0, which then does not equal the cell.
  isNumber: (column) => `${STANDARD.asNumber(column)} = ${column}`,
  choose(subject, choices, otherwise) {
    const branches = choices.map(([match, value]) => `WHEN ${match} THEN ${literal(value)}`);
    return `CASE ${subject} ${branches.join(' ')} ELSE ${otherwise} END`;
  },
  sigmoid: (of) => `0.5e0 + 0.5e0 * TANH(0.5e0 * (${of}))`,
  exp: (of) => `EXP(CASE WHEN ABS(${of}) > 500 THEN 500e0 * SIGN(${of}) ELSE ${of} END)`,
  decay: (of) => `CASE WHEN ${of} > 500 THEN 0e0 ELSE EXP(-${of}) END`,
  lambdas: false,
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
  // Spark orders NaN above every number.
  isNumber: (column) => `ABS(${SPARK.asNumber(column)}) <= ${Number.MAX_VALUE}`,
  // Spark compiles a CASE with one copy of the subject for each branch, and runs out of memory on thousands.
  choose(subject, choices, otherwise) {
    const entries = choices.map(([match, value]) => `${match}, ${literal(value)}`);
    return `COALESCE(TRY_ELEMENT_AT(MAP(${entries.join(', ')}), ${subject}), ${otherwise})`;
  },
  sigmoid: (of) => `1e0 / (1e0 + EXP(-(${of})))`,
  exp: (of) => `EXP(${of})`,
  decay: (of) => `EXP(-${of})`,
  lambdas: true,
};
