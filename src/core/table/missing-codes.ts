// Whether a cell holds one of its column's missing-value codes.
import type { Input } from '../results/recipe';
import { parseNumber } from './cells';

/** Stata's and SAS's kinds of missing value. */
export const LETTER_CODE = /^\.[a-z_]$/i;
/** The numbers among a column's codes. */
export const codeValues = (codes: string[] = []): number[] =>
  codes.map((code) => parseNumber(code, '.')).filter((value) => !Number.isNaN(value));

const codeKey = (text: string) => text.normalize().toLowerCase();

export const isListed = (codes: string[] | undefined, text: string): boolean =>
  codes !== undefined && codes.some((code) => codeKey(code) === codeKey(text));

/** For a model's input. Where its cells are numbers, -99.0 is the code -99. */
export function isMissingCode(input: Input, text: string): boolean {
  const { missingCodes, decimal = '.' } = input;
  if (!missingCodes) return false;
  const numeric = input.kind === 'number' || input.numeric;
  return (
    isListed(missingCodes, text.trim()) || (numeric && codeValues(missingCodes).includes(parseNumber(text, decimal)))
  );
}
