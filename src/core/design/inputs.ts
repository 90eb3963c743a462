// What training learns of each column, and how a column's cells are then read as the recipe's input.
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import type { Options } from '../options/options';
import type { CategoryInput, Input, NumberInput } from '../results/recipe';
import { findLabel, levelFinder } from '../selection/names';
import { codesOn, weighCodes } from '../selection/rows';
import { MISSING_LEVEL, type InputColumn, type InputSelection } from '../selection/selection';
import type { CategoryColumn, NumberColumn } from '../table/table';
import type { Team } from '../team';
import type { Cells } from './compute';
import { quantiles } from './quantiles';

/** Enough rows to tell a typical value and a spread, neither of which changes the fit. */
const GLANCE_ROWS = 255;

/** A fold's centres and scales change no result and are shown to nobody, so fewer rows will do. */
const FOLD_GLANCE_ROWS = 35;

/** Each run of neighbouring rows is one trip to memory in every column. */
const GLANCE_RUNS = 17;

export const glanceAt = (sample: Sample, rows = GLANCE_ROWS) => thinSample(sample, rows, Math.ceil(rows / GLANCE_RUNS));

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
export function spreadOf(values: Float64Array, glance: Sample, rows: Int32Array): Spread {
  const all = new Float64Array(glance.rows.length);
  let count = 0;
  for (const row of glance.rows) if (!Number.isNaN(values[row])) all[count++] = values[row];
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

export function learnInputs(team: Team, selection: InputSelection, sample: Sample, options: Options): Learned[] {
  const references = new Map(options.references.map(({ column, level }) => [column.trim(), level]));
  const filling = options.missing === 'fill';
  // A complete column's fill is first needed in prediction, which a fold's recipe never reaches.
  const unused = Object.values(selection.unused).reduce((total, rows) => total + rows, 0);
  const final = sample.rows.length + unused === selection.table.rows;
  const glance = glanceAt(sample, final ? GLANCE_ROWS : FOLD_GLANCE_ROWS);

  function learnNumber(column: NumberColumn): Learned {
    const { name, values } = column;
    const [minimum, maximum] = selection.ranges.get(name)!;
    const spread = spreadOf(values, glance, sample.rows);
    const exact = filling && (final || column.missing > 0) ? quantiles(team, values, sample, [0.5])[0].exact : NaN;
    const weighed = Number.isNaN(exact) && sample.weights ? quantiles(team, values, glance, [0.5])[0].lower : exact;
    const typical = Number.isNaN(weighed) ? Math.min(maximum, Math.max(minimum, spread.centre)) : weighed;
    const input: NumberInput = { kind: 'number', name, fill: filling ? typical : null, typical, minimum, maximum };
    return { column, input, cells: { values, fill: input.fill ?? NaN }, spread };
  }

  function learnCategory(column: CategoryColumn): Learned {
    const { name, codes, numeric } = column;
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
    const weights = weighCodes(column, final && filling ? sample : glance);
    const commonest = order.reduce((best, code) => (weights[code + 1] > weights[best + 1] ? code : best));
    const levelOf = (code: number) => (code < 0 ? MISSING_LEVEL : column.levels[code]);
    const typical = levelOf(commonest);
    const fill = gaps ? MISSING_LEVEL : filling ? typical : null;
    const levels = order.map(levelOf);
    const input: CategoryInput = { kind: 'category', name, levels, fill, typical, numeric, unseen: 'unscored' };
    return { column, input, cells: { codes, positions }, spread: null };
  }

  return selection.inputs.map((column) => {
    team.checkpoint();
    return column.kind === 'number' ? learnNumber(column) : learnCategory(column);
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
