// The file's columns as formulas read them: what a model keeps of each, and its values in any table.
import { howWritten, typicalRows } from '../design/inputs';
import type { Sample } from '../kernels/matrix';
import { cellsAt, sequence, sharedFloats, sharedIntegers } from '../math/shared';
import { readAsEither } from '../options/fixes';
import type { NumberInput, Source, TextSource } from '../results/recipe';
import { weighCodes } from '../selection/rows';
import { whyUnusable } from '../selection/unusable';
import { parseNumber } from '../table/cells';
import { readDate } from '../table/dates';
import { levelFinder } from '../table/level-finder';
import { clockOf, DAY, dayOf, Form, formOf, HOUR, startOf } from '../table/stamps';
import { cellText, type CategoryColumn, type Column, type NumberColumn, type Table } from '../table/table';
import { UNTICKED_LEVEL } from '../table/tick-box';
import { formatTime, readingOfDates, type DateOrder } from '../table/times';
import type { Values } from './evaluate';
import type { Stretch } from './grammar';
import { FormulaFault } from './parse';

/** A model lists no more levels of a source than this, and none of a column of names or free text. */
const MOST_LEVELS = 1000;

function numberSource(column: NumberColumn | CategoryColumn): NumberInput {
  const [minimum, maximum] =
    column.kind === 'number'
      ? [column.minimum, column.maximum]
      : [0, -1].map((at) => Number(column.levels.at(at) ?? 0));
  const fill = column.tickBox ? 0 : null;
  return { kind: 'number', name: column.name, fill, typical: minimum, minimum, maximum, ...howWritten(column) };
}

function unkeptCells(name: string, at: Stretch): FormulaFault {
  const message = `${name} is neither numbers nor a few levels. To use it, read it as numbers or as a category.`;
  return new FormulaFault(message, at, readAsEither(name));
}

/** Its typical value waits for `withTypical`, since the rows to be used are not known yet. */
export function describeSource(table: Table, column: Column, order: DateOrder | undefined, at: Stretch): Source {
  if (column.kind === 'number' || (column.kind === 'category' && column.numeric)) return numberSource(column);
  const { name, missingCodes, tickBox } = column;
  const dates = column.dates ? readingOfDates(table, column, order) : null;
  if (column.kind === 'text' && !dates) throw unkeptCells(name, at);
  const isListed = column.kind === 'category' && column.levels.length <= MOST_LEVELS && !whyUnusable(table, column);
  return {
    kind: 'category',
    name,
    levels: isListed ? column.levels : [],
    fill: tickBox ? UNTICKED_LEVEL : null,
    typical: '',
    numeric: false,
    unseen: 'no-effect',
    ...(dates && { dates: dates.reading ?? 'unambiguous' }),
    ...(missingCodes && { missingCodes }),
    ...(tickBox && { tickBox }),
  };
}

function byLevel({ codes, levels }: CategoryColumn, numberOf: (level: string) => number, fill = NaN): Float64Array {
  const ofCode = Float64Array.from([fill, ...levels.map(numberOf)]);
  const values = sharedFloats(codes.length);
  for (let row = 0; row < codes.length; row++) values[row] = ofCode[codes[row] + 1];
  return values;
}

function mapped(from: Float64Array, numberOf: (value: number) => number): Float64Array {
  const values = sharedFloats(from.length);
  for (let row = 0; row < from.length; row++) values[row] = numberOf(from[row]);
  return values;
}

/** The day is the one that is written. A time with a zone has the hour that it is in UTC. */
function datePart({ dates }: TextSource, column: Column, part: 'day' | 'hour'): Float64Array {
  const known = new Map<number, number>();
  function daysOf(day: number): number {
    if (dates === 'unambiguous' && formOf(day) !== Form.yearFirst) return NaN;
    return startOf(day, dates === 'unambiguous' ? 'year-first' : dates!) / DAY;
  }
  function valueOf(stamp: number): number {
    if (!(stamp >= 0)) return NaN;
    const day = dayOf(stamp);
    let days = known.get(day);
    if (days === undefined) known.set(day, (days = daysOf(day)));
    return part === 'day' || Number.isNaN(days) ? days : (Math.floor(clockOf(stamp) / HOUR) + 24) % 24;
  }
  if (column.kind === 'category') return byLevel(column, (level) => valueOf(readDate(level)));
  return mapped(column.kind === 'text' ? column.stamps! : column.values, valueOf);
}

/** Training composes the accents of levels. Free text has no levels to be matched with later, and SQL cannot compose it. */
function withAccentsAsWritten({ levels, written }: CategoryColumn): string[] {
  const composed = written?.spellings?.filter(([cell, level]) => cell.normalize() === level) ?? [];
  const cells = new Map(composed.map(([cell, level]) => [level, cell]));
  return cells.size === 0 ? levels : levels.map((level) => cells.get(level) ?? level);
}

/** A text that is one of the source's levels in another spelling becomes that level. */
export function sourceValues(source: Source, column: Column, mergeSpellings: boolean, hours = false): Values {
  if (source.kind === 'number') {
    const { fill } = source;
    if (column.kind === 'category') return byLevel(column, (level) => parseNumber(level, '.'), fill ?? NaN);
    const { values } = column as NumberColumn;
    return fill === null ? values : mapped(values, (value) => (Number.isNaN(value) ? fill : value));
  }
  if (source.dates) return datePart(source, column, hours ? 'hour' : 'day');
  const { codes, levels } = column as CategoryColumn;
  const find = levelFinder(source, mergeSpellings);
  const texts =
    source.levels.length === 0
      ? withAccentsAsWritten(column as CategoryColumn)
      : levels.map((level) => source.levels[find(level)] ?? level);
  if (source.fill === null) return { codes, texts };
  const filled = sharedIntegers(codes.length);
  codes.forEach((code, row) => (filled[row] = code < 0 ? texts.length : code));
  return { codes: filled, texts: [...texts, source.fill] };
}

/** A column of just these rows, as far as `sourceValues` reads it. */
export function onRows(column: Column, rows: Int32Array): Column {
  if (column.kind === 'number') return { ...column, values: cellsAt(column.values, rows) };
  if (column.kind === 'text') return { ...column, stamps: cellsAt(column.stamps!, rows) };
  return { ...column, codes: sequence(rows.length), levels: Array.from(rows, (row) => cellText(column, row)) };
}

/** With the value from which a what-if starts. Free text has none, since a model holds no row's cells. */
export function withTypical(source: Source, column: Column, sample: Sample): Source {
  const few = typicalRows(sample);
  function middle(hours: boolean): number {
    const values = sourceValues(source, onRows(column, few.rows), false, hours) as Float64Array;
    const sorted = values.filter((value) => !Number.isNaN(value)).sort();
    return sorted[(sorted.length - 1) >> 1] ?? NaN;
  }
  if (source.kind === 'number')
    return { ...source, typical: Number.isNaN(middle(false)) ? source.minimum : middle(false) };
  if (source.dates) return { ...source, typical: dateText(middle(false), middle(true)) };
  if (source.levels.length === 0) return source;
  const weights = weighCodes(column as CategoryColumn, few).subarray(1);
  return { ...source, typical: source.levels[weights.indexOf(Math.max(...weights))] };
}

export const dateText = (days: number, hour = 0): string =>
  Number.isNaN(days) ? '' : formatTime(days * DAY + hour * HOUR);
