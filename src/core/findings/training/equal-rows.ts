// Finds rows that repeat earlier ones. Each column is mixed into a hash of the rows still in doubt, and a row whose
// hash no other has is settled, so a table of measurements is done after a column or two.
import type { InputColumn } from '../../selection/selection';
import type { Team } from '../../team';

function mix(hashes: Int32Array, rows: Int32Array, column: InputColumn): void {
  const cells = column.kind === 'number' ? column.values : column.codes;
  const words = new Int32Array(cells.buffer, cells.byteOffset, cells.byteLength / 4);
  const width = cells.BYTES_PER_ELEMENT / 4;
  for (let i = 0; i < rows.length; i++) {
    let hash = hashes[i];
    for (let word = rows[i] * width, end = word + width; word < end; word++) {
      hash = Math.imul(hash ^ words[word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    hashes[i] = hash;
  }
}

/** Moves to the front the rows that may share their hash with another, and counts them. */
function keepShared(hashes: Int32Array, rows: Int32Array): number {
  const bits = Math.min(30, Math.max(10, 35 - Math.clz32(rows.length)));
  // Two bits a slot: seen, and seen again.
  const seen = new Int32Array(2 ** (bits - 4));
  for (let i = 0; i < rows.length; i++) {
    const slot = hashes[i] >>> (32 - bits);
    const once = 1 << ((slot & 15) * 2);
    seen[slot >> 4] |= once | ((seen[slot >> 4] & once) << 1);
  }
  let kept = 0;
  for (let i = 0; i < rows.length; i++) {
    const slot = hashes[i] >>> (32 - bits);
    if (!(seen[slot >> 4] & (2 << ((slot & 15) * 2)))) continue;
    hashes[kept] = hashes[i];
    rows[kept++] = rows[i];
  }
  return kept;
}

function areEqual(cells: (Float64Array | Int32Array)[], a: number, b: number): boolean {
  for (let j = 0; j < cells.length; j++) if (!Object.is(cells[j][a], cells[j][b])) return false;
  return true;
}

/** The rows that equal an earlier one in all of `columns`, and that one. The most varied columns should come first. */
export function equalRows(
  team: Team,
  columns: InputColumn[],
  among: Int32Array,
): { repeats: number[]; originals: number[] } {
  let rows = new Int32Array(among);
  const hashes = new Int32Array(rows.length);
  for (let j = 0, next = 2; j < columns.length && rows.length; j++) {
    team.checkpoint();
    mix(hashes, rows, columns[j]);
    if (j + 1 < next) continue;
    rows = rows.subarray(0, keepShared(hashes, rows));
    next = Math.ceil(next * 1.5);
  }

  const cells = columns.map((column) => (column.kind === 'number' ? column.values : column.codes));
  const slots = new Int32Array(2 ** (33 - Math.clz32(rows.length))).fill(-1);
  const repeats: number[] = [];
  const originals: number[] = [];
  for (let i = 0; i < rows.length; i++) {
    if (i % 65_536 === 0) team.checkpoint();
    let slot = hashes[i] & (slots.length - 1);
    while (slots[slot] >= 0 && !(hashes[slots[slot]] === hashes[i] && areEqual(cells, rows[slots[slot]], rows[i]))) {
      slot = (slot + 1) & (slots.length - 1);
    }
    if (slots[slot] < 0) slots[slot] = i;
    else {
      repeats.push(rows[i]);
      originals.push(rows[slots[slot]]);
    }
  }
  return { repeats, originals };
}
