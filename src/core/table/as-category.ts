import { sharedIntegers } from '../math/shared';
import type { CategoryColumn, NumberColumn } from './table';

/** Whole numbers that span less than this find their slot by subtraction, which is much faster than by a map. */
const NARROW = 2 ** 12;

/** Writes each row's slot, or -1, and returns each slot's value. Some slots may stay empty. */
function assignSlots({ values, integers, minimum, maximum }: NumberColumn, slots: Int32Array): number[] {
  if (integers && maximum - minimum < NARROW && Math.max(-minimum, maximum) <= Number.MAX_SAFE_INTEGER) {
    for (let row = 0; row < values.length; row++) slots[row] = Number.isNaN(values[row]) ? -1 : values[row] - minimum;
    return Array.from({ length: maximum - minimum + 1 }, (_, slot) => minimum + slot);
  }
  const seen = new Map<number, number>();
  for (let row = 0; row < values.length; row++) {
    let slot = Number.isNaN(values[row]) ? -1 : seen.get(values[row]);
    if (slot === undefined) seen.set(values[row], (slot = seen.size));
    slots[row] = slot;
  }
  return [...seen.keys()];
}

/** One level for each distinct value, in numeric order. */
export function asCategory(column: NumberColumn): CategoryColumn {
  const { name, unnamed, field, headerField, missing, missingCodes, decimal, written } = column;
  const codes = sharedIntegers(column.values.length);
  const values = assignSlots(column, codes);
  const tallies = new Int32Array(values.length + 1);
  for (let row = 0; row < codes.length; row++) tallies[codes[row] + 1]++;
  const order = [...values.keys()].filter((slot) => tallies[slot + 1] > 0).sort((a, b) => values[a] - values[b]);
  if (order.some((slot, rank) => slot !== rank)) {
    const ranks = new Int32Array(tallies.length).fill(-1);
    order.forEach((slot, rank) => (ranks[slot + 1] = rank));
    for (let row = 0; row < codes.length; row++) codes[row] = ranks[codes[row] + 1];
  }
  const levels = order.map((slot) => String(values[slot]));
  const counts = order.map((slot) => tallies[slot + 1]);
  return {
    kind: 'category',
    name,
    unnamed,
    field,
    headerField,
    missing,
    ...(missingCodes && { missingCodes }),
    ...(column.formatted && { formatted: true }),
    written,
    codes,
    levels,
    counts,
    numeric: true,
    decimal,
    dates: false,
  };
}
