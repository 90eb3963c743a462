// How one column's numbers are read, beyond what holds for every cell.
import type { Input, NumberInput } from '../results/recipe';
import { answerOf } from './answers';
import { readNumber, type Notation } from './cells';
import { unquoted } from './labels';
import { minusFirst } from './minus-last';
import { isPercent, toFraction, type PercentScale } from './percents';
import { beforeUnit } from './units';

export interface CellStyle {
  unit?: string;
  /** 27.3- is a number. */
  minusLast?: boolean;
  percent?: PercentScale;
  /** Yes is 1, and no is 0. */
  answers?: boolean;
  /** Without a list, Stata's `.a` to `.z` are codes. */
  missingCodes?: string[];
}

export const isFlag = ({ minimum, maximum }: NumberInput): boolean => minimum === 0 && maximum === 1;

export function styleOf(input: Input): CellStyle {
  const { missingCodes } = input;
  if (input.kind === 'category') return { missingCodes };
  const { unit, percent } = input;
  const minusLast = input.minusLast ?? input.minimum < 0;
  return { unit, minusLast, percent, answers: isFlag(input), missingCodes };
}

/** NaN if the trimmed text is no number in this style. */
export function readStyled(text: string, notation: Notation, style: CellStyle): number {
  const { unit, minusLast, percent, answers } = style;
  const value = readNumber(minusLast ? minusFirst(unquoted(text)) : text, notation);
  if (!Number.isNaN(value)) return percent === 'fraction' && isPercent(text) ? toFraction(value) : value;
  const digits = unit === undefined ? undefined : beforeUnit(unquoted(text), unit);
  // 05 kg is an amount, not a code.
  if (digits !== undefined) return readNumber(digits.replace(/^0+(?=\d+$)/, ''), notation);
  return answers ? Number(answerOf(unquoted(text))) : NaN;
}
