// A value that someone typed, read by the rules for a cell of the model's training file.
import type { Cells } from '../design/compute';
import type { CategoryInput, Input, Recipe } from '../results/recipe';
import { readStyled, styleOf } from '../table/cell-style';
import { isMissing, isMissingNumber, parseNumber, quoted } from '../table/cells';
import { unquoted } from '../table/labels';
import { levelFinder } from '../table/level-finder';
import { isMissingCode } from '../table/missing-codes';
import { largestFraction } from '../table/percents';
import { describeDoubt, doubtAt, floorsOf, isFatal, type Binding, type Remark } from './cells';

/**
 * NaN if the text is no number, or a missing-value code. The comma of 1,360 means what it meant in the training column. A lone point is always
 * a decimal one, since that is how the typical values and ranges are offered.
 */
export function typedNumber(input: Input, text: string): number {
  if (isMissingCode(input, text)) return NaN;
  const decimal = text.includes(',') ? (input.decimal ?? '.') : '.';
  return readStyled(text.trim(), { decimal, shown: 0 }, styleOf(input));
}

function levelCell(recipe: Recipe, input: CategoryInput, text: string): Cells {
  // NA may be a level.
  const missing = (isMissing(text) && !input.levels.includes(text)) || isMissingCode(input, text);
  const number = input.numeric ? typedNumber(input, text) : NaN;
  const level = missing ? (input.fill ?? input.levels[0] ?? '') : Number.isNaN(number) ? text : String(number);
  const position = levelFinder(input, recipe.mergeSpellings)(level);
  return { codes: Int32Array.of(missing ? -1 : 0), positions: Int32Array.of(position, position) };
}

/** What a gap or a new level means in a column that only formulas read is for them to say. */
function remarksOn(binding: Binding, text: string, isInput: boolean): Remark[] {
  const { input } = binding;
  const remarks: Remark[] = [];
  if (input.kind === 'number' && !isMissingNumber(text) && !isMissingCode(input, text)) {
    const value = typedNumber(input, text);
    // A slip of the hand is not filled in, as a file's cell may be: its author is there to mend it.
    if (Number.isNaN(value)) return [{ clause: describeDoubt(binding, 0, 'missing', text), fatal: true }];
    if (text.includes(',') && parseNumber(text, '.') !== parseNumber(text, ',')) {
      remarks.push({ clause: `${input.name} is ${quoted(text)}, which was read as ${value}`, fatal: false });
    }
    // One value cannot show that it is a fraction, as a file's column can.
    if (input.percent === 'points' && value !== 0 && Math.abs(value) <= largestFraction(input) && !text.includes('%')) {
      remarks.push({ clause: `${input.name} is ${text}, which was read as ${value}%`, fatal: false });
    }
  }
  const doubt = doubtAt(binding, 0);
  if (doubt && (isInput || doubt === 'out-of-range'))
    remarks.push({ clause: describeDoubt(binding, 0, doubt, text), fatal: isFatal(doubt) });
  return remarks;
}

/** Gives a function that reads what was typed for an input as a column of one row, and says what is doubtful. */
export function typedValueReader(recipe: Recipe): (input: Input, typed: string) => Binding & { remarks: Remark[] } {
  const floorOf = floorsOf(recipe);
  const inputs = new Set(recipe.inputs.map(({ name }) => name));
  return (input, typed) => {
    const written = typed.trim();
    const text = input.kind === 'category' && input.levels.includes(written) ? written : unquoted(written);
    const cells =
      input.kind === 'number'
        ? { values: Float64Array.of(typedNumber(input, text)), fill: input.fill ?? NaN }
        : levelCell(recipe, input, text);
    const binding = { input, cells, floor: floorOf(input), texts: [text] };
    return { ...binding, remarks: remarksOn(binding, text, inputs.has(input.name)) };
  };
}
