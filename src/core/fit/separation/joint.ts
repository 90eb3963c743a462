// Separation by several columns together, narrowed to columns of which none can be spared.
import { familyOf } from '../../family/response';
import { keepTerms } from '../../kernels/matrix';
import { sum } from '../../math/vector';
import type { Team } from '../../team';
import type { Problem } from '../problem';
import { CLEAR, separatingDirection, type Direction } from './direction';
import { allPairs, type Pairs } from './pairs';

export interface JointCause {
  kind: 'joint';
  /** The terms that the separating direction uses, by column, the weightiest column first. */
  terms: number[];
  /** No row is left in the overlap. */
  complete: boolean;
  /** At least this many rows can be told from some other class without error. */
  rows: number;
}

/** Narrowing stops after about this many multiplications: a few tenths of a second. */
const EFFORT = 3e8;
/** A larger set tells the user nothing more for being a few columns smaller. */
const FEW_COLUMNS = 16;

interface Found {
  /** The terms of the whole matrix that `pairs` has. */
  kept: number[];
  pairs: Pairs;
  direction: Direction;
}

function search(team: Team, problem: Problem, columns: number[][]): Found | null {
  const kept = [0, ...columns.flat()].sort((a, b) => a - b);
  const pairs = allPairs(team, { ...problem, matrix: keepTerms(problem.matrix, kept) });
  const direction = separatingDirection(team, pairs);
  return direction && { kept, pairs, direction };
}

/** Each term's largest coefficient over the classes. */
function termWeights({ kept, direction }: Found): Map<number, number> {
  const weights = new Map<number, number>();
  direction.coefficients.forEach((value, i) => {
    const term = kept[i % kept.length];
    weights.set(term, Math.max(weights.get(term) ?? 0, Math.abs(value)));
  });
  return weights;
}

function usedColumns(columns: number[][], found: Found): number[][] {
  const weights = termWeights(found);
  return columns
    .map((terms) => ({ terms, weight: terms.reduce((most, term) => Math.max(most, weights.get(term) ?? 0), 0) }))
    .filter(({ weight }) => weight > 1e-12)
    .sort((a, b) => b.weight - a.weight)
    .map(({ terms }) => terms);
}

/** One direction leaves ties that another may break, so separated pairs are closed until the rest overlap. */
function extent(team: Team, { pairs, direction }: Found): Pick<JointCause, 'complete' | 'rows'> {
  const { open, problem } = pairs;
  const separated = new Uint8Array(pairs.lengths.length);
  for (let next: Direction | null = direction; next; next = separatingDirection(team, pairs)) {
    for (let pair = 0; pair < open.length; pair++) {
      if (next.margins[pair] <= CLEAR) continue;
      open[pair] = 0;
      separated[Math.floor(pair / problem.classes)] = 1;
    }
  }
  return { complete: !open.includes(1), rows: sum(separated) };
}

/** `direction` separates the pairs of the whole matrix. */
export function jointCause(team: Team, pairs: Pairs, direction: Direction): JointCause {
  const { problem } = pairs;
  const { matrix, sample } = problem;
  const { outputs } = familyOf(problem);
  let columns = [
    ...matrix.numbers.map(({ term }) => [term]),
    ...matrix.categories.map(({ terms }) => Array.from(new Set(terms)).filter((term) => term >= 0)),
  ];
  let found: Found = { kept: Array.from({ length: matrix.size }, (_, term) => term), pairs, direction };
  columns = usedColumns(columns, found);

  let effort = 0;
  const narrow = (fewer: number[][]): boolean => {
    const size = (fewer.flat().length + 1) * outputs;
    effort += 4 * size ** 3 + 10 * sample.rows.length * (fewer.length + 10) * outputs;
    const next = effort < EFFORT && search(team, problem, fewer);
    if (next) [found, columns] = [next, usedColumns(fewer, next)];
    return Boolean(next);
  };
  // The weightiest few are tried first, since a small set is cheap and usually enough.
  for (let count = 2; count < Math.min(columns.length, FEW_COLUMNS + 1); count *= 2)
    if (narrow(columns.slice(0, count))) break;
  for (const spare of columns.toReversed()) {
    if (effort >= EFFORT || columns.length > FEW_COLUMNS) break;
    if (columns.length > 1 && columns.includes(spare)) narrow(columns.filter((terms) => terms !== spare));
  }

  const weights = termWeights(found);
  const terms = columns.flat().filter((term) => (weights.get(term) ?? 0) > 1e-12);
  return { kind: 'joint', terms, ...extent(team, found) };
}
