// What only a whole number column shows: its missing-value codes, and the scale of its percentages.
import type { NumberInput } from '../results/recipe';
import { noCells, noteCell, type Words } from './kinds';
import { measure } from './measure';
import { codeValues } from './missing-codes';
import { areFractions, largestFraction, looksLikeFractions, Sizes, toPoints } from './percents';
import type { NumberColumn } from './table';

/** Makes these values missing, in place, and adds their cells to `found`. */
export function removeCodes(
  column: NumberColumn,
  codes: string[],
  lines: Int32Array,
  found: Words | null,
): Words | null {
  if (codes.length === 0) return found;
  const { values, minimum, maximum } = column;
  const numbers = codeValues(codes).filter((code) => code >= minimum && code <= maximum);
  if (numbers.length === 0) return found;
  for (let row = 0; row < values.length; row++) {
    if (!numbers.includes(values[row])) continue;
    noteCell((found ??= noCells()), String(values[row]), lines[row]);
    values[row] = NaN;
  }
  Object.assign(column, measure(values));
  return found;
}

/** Which cells were put on the scale of the others, or of the model. */
export type Rescaled = 'fractions' | 'percents';

/**
 * Puts a column on one scale, in place, and records that scale. Its values have 25% as 25. `fractions` has it as 0.25,
 * and is given where only some cells have the sign.
 */
export function settlePercents(
  column: NumberColumn,
  hasPercents: boolean,
  fractions: Float64Array | undefined,
  input: NumberInput | undefined,
): Rescaled | null {
  const { values } = column;
  if (input ? input.percent !== 'points' : !hasPercents) {
    if (!input && looksLikeFractions(column)) column.percent = 'fraction';
    return null;
  }
  column.percent = 'points';
  if (hasPercents && !fractions) return null;
  const isBare = (row: number) => !fractions || fractions[row] === values[row];
  const [bare, percents] = [new Sizes(), new Sizes()];
  values.forEach((value, row) => (isBare(row) ? bare : percents).add(value));
  if (bare.count === 0 || (input && bare.most > largestFraction(input))) return null;
  if (percents.count > 0 ? !areFractions(bare, percents) : column.integers) return null;

  const toFractions = !input && bare.count > percents.count;
  if (toFractions) column.percent = 'fraction';
  values.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    values[row] = toFractions ? fractions![row] : isBare(row) ? toPoints(value) : value;
  });
  Object.assign(column, measure(values));
  return toFractions ? 'percents' : 'fractions';
}
