// How a pass is cut into parts. It depends on the table alone, so the number of threads never changes a result.
import type { Matrix } from './matrix';

/** Multiply-adds that are worth a message to another thread. */
const PART_WORK = 600_000;
const MOST_PARTS = 16;
/** What sending and adding one number of a part's output costs, in multiply-adds. */
const OUTPUT_WORK = 100;

/** Roughly the multiply-adds that one row takes for a product with a vector, or with `square` for a matrix. */
export function rowWork({ numbers, categories }: Matrix, square: boolean): number {
  const linear = numbers.length + 3 * categories.length + 8;
  return square ? linear + (numbers.length + categories.length) * (numbers.length / 8 + categories.length) : linear;
}

export function countParts(work: number, outputSize: number): number {
  const worthwhile = Math.min(MOST_PARTS, work / Math.max(PART_WORK, OUTPUT_WORK * outputSize));
  return worthwhile < 2 ? 1 : 2 * Math.floor(worthwhile / 2);
}

/** The first position of a part. */
export const partStart = (length: number, parts: number, part: number): number => Math.floor((length * part) / parts);
