// A box on a form is exported as its label, or a number, where it is ticked, and as a blank where it is not.
import { sharedFloats, sharedIntegers } from '../math/shared';
import { answerOf } from './answers';
import { labelKey } from './labels';
import { measure } from './measure';
import type { CategoryColumn, Column, NumberColumn } from './table';

export const UNTICKED_LEVEL = '(blank)';

const TICKS = new Set('x ✓ ✔ ☑ √ on checked selected ticked'.split(' '));
/** With fewer blanks than this share, a column of any other one value is a constant with gaps. */
const BLANK_SHARE = 0.1;
/** A ticked box may hold its position among its question's boxes. */
const MOST_BOXES = 30;

const isTick = (text: string) => TICKS.has(labelKey(text)) || answerOf(text) === true;

function numberBox(column: NumberColumn): NumberColumn {
  const values = sharedFloats(column.values.length);
  column.values.forEach((value, row) => (values[row] = value || 0));
  return { ...column, values, ...measure(values), tickBox: true };
}

function labelBox(column: CategoryColumn): CategoryColumn {
  const { levels, counts, missing } = column;
  const codes = sharedIntegers(column.codes.length);
  column.codes.forEach((code, row) => (codes[row] = code < 0 ? 0 : 1));
  return {
    ...column,
    codes,
    levels: [UNTICKED_LEVEL, levels[counts.indexOf(Math.max(...counts))]],
    counts: [missing, codes.length - missing],
    missing: 0,
    tickBox: true,
  };
}

/** The column with its blanks as a value of their own, or null if it is no box. Its missing cells must all be blank. */
export function asTickBox(column: Column, rows: number): Column | null {
  if (column.kind === 'text' || Math.min(column.missing, rows - column.missing) < 2) return null;
  const oftenBlank = column.missing >= BLANK_SHARE * rows;
  if (column.kind === 'number') {
    const { minimum, maximum, integers } = column;
    return oftenBlank && integers && minimum === maximum && minimum >= 1 && minimum <= MOST_BOXES
      ? numberBox(column)
      : null;
  }
  const { levels, dates, name } = column;
  if (levels.every(isTick)) return labelBox(column);
  return levels.length === 1 && !dates && (oftenBlank || name.endsWith(levels[0])) ? labelBox(column) : null;
}
