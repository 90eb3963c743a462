// The text of a script, in any language: its literals, comments and long lines, and the sentences that every script has.
import { commentLine } from '../code';
import type { Level } from './values';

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
