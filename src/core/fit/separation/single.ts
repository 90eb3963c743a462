// Separation by one column: a level in which a class never occurs, or a number that some classes never pass.
import { valueAt } from '../../kernels/factors';
import type { CategoryTerms, NumberTerm } from '../../kernels/matrix';
import { groupBy } from '../../math/group-by';
import { sum } from '../../math/vector';
import type { Team } from '../../team';
import type { Problem } from '../problem';

export interface LevelCause {
  kind: 'levels';
  terms: number[];
  /** Every level holds one class only. */
  complete: boolean;
  /** The largest first. `term` is null for the reference, and `row` is the level's first. */
  levels: { term: number | null; row: number; rows: number; absent: number[] }[];
}

/** The rows on one side of a threshold, less those tied on it. */
export interface Side {
  classes: number[];
  rows: number;
  least: number;
  greatest: number;
}

export interface ThresholdCause {
  kind: 'threshold';
  terms: [number];
  /** No two classes share a value or a range. */
  complete: boolean;
  below: Side;
  above: Side;
}

function levelCause(
  { sample: { rows }, labels, classes }: Problem,
  { codes, terms }: CategoryTerms,
): LevelCause | null {
  const counts = new Int32Array(terms.length * classes);
  const firstRows = new Int32Array(terms.length).fill(-1);
  let empty = counts.length - (terms[0] < 0 ? classes : 0);
  for (let i = 0; i < rows.length; i++) {
    const slot = codes[rows[i]] + 1;
    if (counts[slot * classes + labels[rows[i]]]++) continue;
    if (firstRows[slot] < 0) firstRows[slot] = rows[i];
    if ((slot > 0 || terms[0] >= 0) && --empty === 0 && firstRows[0] < 0) return null;
  }

  const seen = Array.from(terms.keys()).filter((slot) => firstRows[slot] >= 0);
  const slotsOfTerm = groupBy(seen, (slot) => terms[slot]);
  const levels: LevelCause['levels'] = [];
  for (const [term, [slot, other]] of slotsOfTerm) {
    // Levels that share a term, or the lack of one, cannot be moved alone.
    if (other !== undefined) continue;
    const own = Array.from(counts.subarray(slot * classes, (slot + 1) * classes));
    const absent = own.flatMap((count, label) => (count ? [] : [label]));
    const total = sum(own);
    if (absent.length) levels.push({ term: term < 0 ? null : term, row: firstRows[slot], rows: total, absent });
  }
  if (!levels.length) return null;
  return {
    kind: 'levels',
    terms: Array.from(terms).filter((term) => term >= 0),
    complete: levels.length === seen.length && levels.every(({ absent }) => absent.length === classes - 1),
    levels: levels.sort((a, b) => b.rows - a.rows),
  };
}

function thresholdCause(
  { sample: { rows }, labels, classes }: Problem,
  { term, values }: NumberTerm,
): ThresholdCause | null {
  const lows = new Float64Array(classes).fill(Infinity);
  const highs = new Float64Array(classes).fill(-Infinity);
  for (let start = 0, end = 64; start < rows.length; start = end, end *= 2) {
    for (let i = start; i < end && i < rows.length; i++) {
      const label = labels[rows[i]];
      const value = valueAt(values, rows[i]);
      if (value < lows[label]) lows[label] = value;
      if (value > highs[label]) highs[label] = value;
    }
    // Once every class spans one common range, no later row can part them.
    if (Math.max(...lows) < Math.min(...highs)) return null;
  }

  const order = Array.from(lows.keys())
    .filter((label) => lows[label] <= highs[label])
    .sort((a, b) => lows[a] - lows[b] || highs[a] - highs[b]);
  const reach = (count: number) => Math.max(...order.slice(0, count).map((label) => highs[label]));
  const cut = order.findIndex((label, i) => i > 0 && reach(i) <= lows[label]);
  if (cut < 0) return null;
  const [top, bottom] = [reach(cut), lows[order[cut]]];
  const [below, above] = [
    order.filter((label) => lows[label] < bottom),
    order.filter((label) => highs[label] > top),
  ].map((own): Side => ({
    classes: own,
    rows: 0,
    least: Infinity,
    greatest: -Infinity,
  }));
  for (let i = 0; i < rows.length; i++) {
    const value = valueAt(values, rows[i]);
    if (value === top && value === bottom) continue;
    const side = value < bottom ? below : above;
    side.rows++;
    side.least = Math.min(side.least, value);
    side.greatest = Math.max(side.greatest, value);
  }
  if (below.rows + above.rows === 0) return null;
  const complete = order.every((label, i) => i === 0 || reach(i) < lows[label]);
  return { kind: 'threshold', terms: [term], complete, below, above };
}

function separatedRows(cause: LevelCause | ThresholdCause): number {
  if (cause.kind === 'threshold') return cause.below.rows + cause.above.rows;
  return sum(cause.levels.map(({ rows }) => rows));
}

/** Every column that separates by itself, the one that separates most rows first. */
export function singleCauses(team: Team, problem: Problem): (LevelCause | ThresholdCause)[] {
  const { numbers, categories } = problem.matrix;
  return [...numbers, ...categories]
    .flatMap((column) => {
      team.checkpoint();
      return ('codes' in column ? levelCause(problem, column) : thresholdCause(problem, column)) ?? [];
    })
    .sort((a, b) => separatedRows(b) - separatedRows(a));
}
