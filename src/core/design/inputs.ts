// What training learns of each column, and how a column's cells are then read as the recipe's input.
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import type { Options } from '../options/options';
import type { CategoryInput, Input, NumberInput } from '../results/recipe';
import { findLabel } from '../selection/names';
import { codesOn, weighCodes } from '../selection/rows';
import { MISSING_LEVEL, type InputColumn, type InputSelection } from '../selection/selection';
import { levelFinder } from '../table/level-finder';
import type { CategoryColumn, NumberColumn } from '../table/table';
import { UNTICKED_LEVEL } from '../table/tick-box';
import type { Team } from '../team';
import type { Cells } from './compute';
import { quantiles } from './quantiles';

/** Enough rows to tell a typical value and a spread, neither of which changes the fit. */
const TYPICAL_ROWS = 255;
/** Each run of neighbouring rows is one trip to memory in every column. */
const RUN = 15;

export const typicalRows = (sample: Sample) => thinSample(sample, TYPICAL_ROWS, RUN);

export interface Learned {
  column: InputColumn;
  input: Input;
  cells: Cells;
  /** For a number column. */
  spread: Spread | null;
}

export interface Spread {
  centre: number;
  scale: number;
}

/** The median, and the interquartile range as a normal deviation. Where that is 0, a typical step from the median. */
export function spreadOf(values: Float64Array, few: Sample, rows: Int32Array): Spread {
  const all = new Float64Array(few.rows.length);
  let count = 0;
  for (let i = 0; i < few.rows.length; i++) if (!Number.isNaN(values[few.rows[i]])) all[count++] = values[few.rows[i]];
  const sorted = all.subarray(0, count).sort();
  const quarter = (count - 1) >> 2;
  let centre = sorted[(count - 1) >> 1] ?? NaN;
  const scale = (sorted[count - 1 - quarter] - sorted[quarter]) / 1.349;
  if (scale > 0) return { centre, scale };

  const steps: number[] = [];
  for (let i = 0; i < rows.length && steps.length < 15; i++) {
    if (Number.isNaN(centre)) centre = values[rows[i]];
    const step = Math.abs(values[rows[i]] - centre);
    if (step > 0) steps.push(step);
  }
  return { centre: centre || 0, scale: steps.sort((a, b) => a - b)[(steps.length - 1) >> 1] ?? 1 };
}

/** What a model keeps of how a column's numbers were written. */
export function howWritten(column: Partial<Omit<NumberColumn, 'kind'>>) {
  const { decimal, unit, minusLast, percent, missingCodes, tickBox } = column;
  return {
    decimal,
    ...(unit && { unit }),
    ...(minusLast && { minusLast }),
    ...(percent && { percent }),
    ...(missingCodes && { missingCodes }),
    ...(tickBox && { tickBox }),
  };
}

/** A fold's levels are among those of all the rows, so it has the same if it has as many. */
function readsAlike({ input: own }: Learned, { input: other }: Learned): boolean {
  const bothCategories = own.kind === 'category' && other.kind === 'category';
  return bothCategories && own.levels.length === other.levels.length && own.fill === other.fill;
}

/** `whole` is what all the rows taught, where the sample is a fold. What the fold learns no differently is taken from it. */
export function learnInputs(
  team: Team,
  selection: InputSelection,
  sample: Sample,
  options: Options,
  whole?: Learned[],
): Learned[] {
  const references = new Map(options.references.map(({ column, level }) => [column, level]));
  const filling = options.missing === 'fill';
  const few = typicalRows(sample);

  function learnNumber(column: NumberColumn): Learned {
    const { name, values, tickBox } = column;
    const [minimum, maximum] = selection.ranges.get(name)!;
    const spread = spreadOf(values, few, sample.rows);
    const exact = filling ? quantiles(team, values, sample, [0.5])[0].exact : NaN;
    const weighed = Number.isNaN(exact) && sample.weights ? quantiles(team, values, few, [0.5])[0].lower : exact;
    const typical = Number.isNaN(weighed) ? Math.min(maximum, Math.max(minimum, spread.centre)) : weighed;
    const input: NumberInput = {
      kind: 'number',
      name,
      fill: tickBox ? 0 : filling ? typical : null,
      typical,
      minimum,
      maximum,
      ...howWritten(column),
    };
    return { column, input, cells: { values, fill: input.fill ?? NaN }, spread };
  }

  function learnCategory(column: CategoryColumn): Learned {
    const { name, codes, numeric, decimal, missingCodes, tickBox } = column;
    const found = codesOn(column, sample.rows);
    const gaps = found[0] === 1;
    // A level that is spelled as the missing level is that level.
    const missingCode = gaps ? column.levels.indexOf(MISSING_LEVEL) : -1;
    found[missingCode + 1] = +gaps;
    const order: number[] = [];
    for (let code = 0; code < column.levels.length; code++) if (found[code + 1] === 1) order.push(code);
    if (gaps && missingCode < 0) order.push(-1);
    const reference = references.has(name) ? order.indexOf(findLabel(column, references.get(name)!)) : -1;
    if (reference > 0) order.unshift(order.splice(reference, 1)[0]);

    const positions = new Int32Array(found.length).fill(-1);
    order.forEach((code, position) => (positions[code + 1] = position));
    positions[0] = positions[missingCode + 1];
    const weights = weighCodes(column, !whole && filling ? sample : few);
    const commonest = order.reduce((best, code) => (weights[code + 1] > weights[best + 1] ? code : best));
    const levelOf = (code: number) => (code < 0 ? MISSING_LEVEL : column.levels[code]);
    const typical = levelOf(commonest);
    const levels = order.map(levelOf);
    const unticked = tickBox && levels.includes(UNTICKED_LEVEL);
    const fill = unticked ? UNTICKED_LEVEL : gaps ? MISSING_LEVEL : filling ? typical : null;
    const input: CategoryInput = {
      kind: 'category',
      name,
      levels,
      fill,
      typical,
      numeric,
      unseen: options.newLevels,
      ...(decimal && { decimal }),
      ...(missingCodes && { missingCodes }),
      ...(unticked && { tickBox }),
    };
    return { column, input, cells: { codes, positions }, spread: null };
  }

  return selection.inputs.map((column, position) => {
    team.checkpoint();
    if (whole && column.kind === 'number' && !(filling && column.missing > 0)) return whole[position];
    const learned = column.kind === 'number' ? learnNumber(column) : learnCategory(column);
    return whole && readsAlike(learned, whole[position]) ? whole[position] : learned;
  });
}

/** The column must be of the input's kind. */
export function cellsOf(input: Input, column: InputColumn, mergeSpellings = false): Cells {
  if (input.kind === 'number') return { values: (column as NumberColumn).values, fill: input.fill ?? NaN };
  const { codes, levels } = column as CategoryColumn;
  const find = levelFinder(input, mergeSpellings);
  const positions = new Int32Array(levels.length + 1);
  positions[0] = input.fill === null ? -1 : input.levels.indexOf(input.fill);
  levels.forEach((level, code) => (positions[code + 1] = find(level)));
  return { codes, positions };
}
