// Reads new columns as a model's inputs, and tells what is doubtful about a cell.
import type { Cells } from '../design/compute';
import { cellsOf } from '../design/inputs';
import type { LevelCells, NumberCells } from '../design/loops';
import { list } from '../format';
import { columnsRead } from '../formulas/stored';
import { Refusal } from '../results/finding';
import type { Input, NumberInput, Recipe } from '../results/recipe';
import { matchNames, nearestName } from '../selection/names';
import type { InputColumn } from '../selection/selection';
import { isMissingNumber, quoted } from '../table/cells';
import { mayBeNewCode } from '../table/guess-codes';
import { isMissingCode } from '../table/missing-codes';
import type { Column, Table } from '../table/table';
import { unguarded } from '../table/write';

/** One of a model's inputs, with the cells that it is to be read from. */
export interface Binding {
  input: Input;
  cells: Cells;
  /** A number must be above this to have a logarithm. */
  floor: number;
  /** For a category, the text of each code. */
  texts: string[];
  /** Something stands in for an unseen level, and for a number with no logarithm. */
  standsIn?: boolean;
}

export interface ColumnBinding extends Binding {
  column: InputColumn;
}

export type Doubt =
  'missing' | 'unseen' | 'no-logarithm' | 'filled' | 'no-effect' | 'averaged' | 'raised' | 'out-of-range';

export interface Remark {
  clause: string;
  /** The row has no probability because of it. */
  fatal: boolean;
}

/** The row then has no probability. */
export const isFatal = (doubt: Doubt) => doubt === 'missing' || doubt === 'unseen' || doubt === 'no-logarithm';

export function floorsOf({ features }: Recipe): (input: Input) => number {
  const shifts = new Map(
    features.flatMap((feature) =>
      feature.kind === 'log' && feature.from === undefined ? [[feature.column, feature.shift]] : [],
    ),
  );
  return ({ name }) => 0 - (shifts.get(name) ?? Infinity);
}

/** The position of each of the wanted columns. A table that lacks one is refused. */
function positionsOf(inputs: Input[], table: Table): number[] {
  const wanted = inputs.map(({ name }) => name);
  const names = table.columns.map(({ name }) => name);
  const positions = matchNames(wanted, names);
  const lacking = wanted.filter((_, i) => positions[i] < 0);
  if (lacking.length === 0) return positions;
  const used = new Set(positions);
  const near = nearestName(
    lacking[0],
    names.filter((_, position) => !used.has(position) && !table.columns[position].madeOf),
  );
  throw new Refusal(
    `The model needs the ${lacking.length > 1 ? 'columns' : 'column'} ${list(lacking, 10)}, which the file lacks.` +
      (near === undefined ? '' : ` If "${near}" is ${lacking[0]}, rename it.`),
  );
}

export function columnBinder(recipe: Recipe): (input: Input, column: Column) => ColumnBinding {
  const floorOf = floorsOf(recipe);
  return (input, given) => {
    const column = given as InputColumn;
    const texts = column.kind === 'category' ? column.levels : [];
    return { input, column, cells: cellsOf(input, column, recipe.mergeSpellings), floor: floorOf(input), texts };
  };
}

/** The table must have been read for this recipe, so that each column is of its input's kind. */
export function bindTable(recipe: Recipe, table: Table): ColumnBinding[] {
  if (recipe.formulas) positionsOf(columnsRead(recipe), table);
  const bind = columnBinder(recipe);
  return positionsOf(recipe.inputs, table).map((position, i) => bind(recipe.inputs[i], table.columns[position]));
}

const doubtOfGap = ({ fill, tickBox }: Input): Doubt | null => (fill === null ? 'missing' : tickBox ? null : 'filled');

export function doubtAt({ input, cells, floor, standsIn }: Binding, row: number): Doubt | null {
  if (input.kind === 'number') {
    const value = (cells as NumberCells).values[row];
    if (Number.isNaN(value)) return doubtOfGap(input);
    if (value <= floor) return standsIn ? 'raised' : 'no-logarithm';
    return value < input.minimum || value > input.maximum ? 'out-of-range' : null;
  }
  const { codes, positions } = cells as LevelCells;
  if (codes[row] < 0) return doubtOfGap(input);
  if (positions[codes[row] + 1] >= 0) return null;
  return input.unseen === 'no-effect' ? 'no-effect' : standsIn ? 'averaged' : 'unseen';
}

/** Nobody wrote the last digits of a computed number, so they are not quoted. */
const numberText = ({ column }: Partial<ColumnBinding>, value: number) =>
  String(column?.madeOf && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value);

/** The cell as text, or '' if it is missing. */
export function textAt(binding: Binding, row: number): string {
  const { cells, texts } = binding;
  if ('codes' in cells) return texts[cells.codes[row]] ?? '';
  return Number.isNaN(cells.values[row]) ? '' : numberText(binding, cells.values[row]);
}

export function fillText(binding: Binding): string {
  const { fill } = binding.input;
  return typeof fill === 'number' ? numberText(binding, fill) : String(fill);
}

export function trainingRange(binding: Binding): string {
  const { input } = binding;
  return input.kind === 'number'
    ? [input.minimum, input.maximum].map((end) => numberText(binding, end)).join(' to ')
    : '';
}

/** For a cell that is out of range. */
export const looksLikeCode = ({ input, cells }: Binding, row: number): boolean =>
  mayBeNewCode((cells as NumberCells).values[row], input as NumberInput);

/** A clause that starts with the column's name. `written` is the cell's own text, which tells a word from a blank. */
export function describeDoubt(binding: Binding, row: number, doubt: Doubt, written = ''): string {
  const { input, floor } = binding;
  const text = textAt(binding, row);
  const word = unguarded(written.trim());
  const lack = isMissingCode(input, word)
    ? `${quoted(word)}, a missing-value code`
    : input.kind === 'number' && !isMissingNumber(word)
      ? `${quoted(word)}, which is not a number`
      : 'missing';
  switch (doubt) {
    case 'missing':
      return `${input.name} is ${lack}`;
    case 'filled':
      return `${input.name} is ${lack}, and was taken as ${fillText(binding)}`;
    case 'unseen':
      return `${input.name} is "${text}", which training never saw`;
    case 'no-effect':
      return `${input.name} is "${text}", which training never saw, so it has no effect`;
    case 'averaged':
      return `${input.name} is "${text}", which training never saw, so it has the average effect`;
    case 'raised':
      return `${input.name} is ${text}, which has no logarithm, and was taken as ${(input as NumberInput).minimum}`;
    case 'no-logarithm':
      return `${input.name} is ${text}, but its logarithm needs a value above ${floor}`;
    case 'out-of-range':
      return (
        `${input.name} is ${text}, outside the training range of ${trainingRange(binding)}` +
        (looksLikeCode(binding, row) ? ', and may stand for a missing value' : '')
      );
  }
}

/** The cells that a computed one was made from. */
function sourceCells(sources: Column[], record: string[]): string {
  const cells = sources.map(({ name, field }) =>
    record[field]?.trim() ? `${name} ${quoted(record[field].trim())}` : `a blank ${name}`,
  );
  return list(cells, 4);
}

/** What is doubtful about a row of a table. `record` holds its cells as they are written. */
export function doubtsOfRow(bindings: ColumnBinding[], row: number, record: string[]): Remark[] {
  const remarks: Remark[] = [];
  for (const binding of bindings) {
    const doubt = doubtAt(binding, row);
    if (doubt === null) continue;
    const { field, madeOf } = binding.column;
    const clause = describeDoubt(binding, row, doubt, madeOf ? '' : record[field]);
    remarks.push({
      clause: madeOf ? `${clause} (from ${sourceCells(madeOf.sources, record)})` : clause,
      fatal: isFatal(doubt),
    });
  }
  return remarks;
}
