// From a formula's text to what is written in it. Nothing here knows the table.
import { count } from '../format';
import { LIMITS } from '../limits';
import { Refusal, type Fix } from '../results/finding';
import { parse, type Stretch, type Written } from './grammar';
import { writtenName } from './words';

/** Why a formula cannot be used, and where in its text. */
export class FormulaFault extends Refusal {
  readonly stretch: Stretch;

  constructor(message: string, { from, to }: Stretch, fixes: Fix[] = []) {
    super(message, fixes);
    this.stretch = { from, to };
  }
}

function fail(message: string, from: number, to: number): never {
  throw new FormulaFault(message, { from, to });
}

export function parseFormula(text: string): Written {
  const most = LIMITS.formulaLength;
  if (text.length > most) fail(`A formula can have ${count(most)} characters.`, most, text.length);
  if (text.trim() === '') fail('The formula is empty.', 0, text.length);
  return parse(text, { mostDepth: LIMITS.formulaDepth, fail });
}

export type WrittenName = Extract<Written, { kind: 'name' }>;

/** In the order of the text. The middle of `a < b < c` is a part of two comparisons, and is listed once. */
export function namesWritten(formula: Written): WrittenName[] {
  const seen = new Set<Written>();
  function visit(part: Written): void {
    if (seen.has(part)) return;
    seen.add(part);
    if (part.kind === 'call') part.parts.forEach(visit);
  }
  visit(formula);
  return [...seen].filter((part) => part.kind === 'name').sort((a, b) => a.from - b.from);
}

/** The text with another name for a column. One that cannot be parsed stays as it is. */
export function withRenamed(text: string, old: string, name: string): string {
  try {
    return namesWritten(parseFormula(text))
      .filter((written) => written.name === old)
      .reduceRight((edited, { from, to }) => edited.slice(0, from) + writtenName(name) + edited.slice(to), text);
  } catch (error) {
    if (error instanceof FormulaFault) return text;
    throw error;
  }
}
