// How a pass is cut into parts. It depends on the table alone, so the number of threads never changes a result.
import { asLoaded, type Matrix } from './matrix';

// Work is counted in nanoseconds of one core, roughly. Only its proportions matter.

/** Worth a message to another thread. */
const PART_WORK = 300_000;
const MOST_PARTS = 8;
/** Sending and adding one number of a part's output. */
const OUTPUT_WORK = 50;

/** All parts' outputs are held until they are added up: this many numbers. */
const MOST_OUTPUT = 8e6;

/** The work of one row in a product with a vector, or with `square` in a matrix. */
export function rowWork(matrix: Matrix, square: boolean): number {
  const loaded = asLoaded(matrix);
  const [numbers, categories] = [loaded.numbers.length, loaded.categories.length];
  const linear = numbers + 2 * categories + 8;
  return square ? linear + numbers ** 2 / 32 + 0.6 * categories * (numbers + categories / 2) : linear;
}

/** The work of a Cholesky factor. */
export const factorWork = (size: number): number => size ** 3 / 70 + 2 * size ** 2;

export function countParts(work: number, outputSize: number): number {
  const worthwhile = Math.min(
    MOST_PARTS,
    Math.max(2, MOST_OUTPUT / outputSize),
    work / Math.max(PART_WORK, OUTPUT_WORK * outputSize),
  );
  return worthwhile < 2 ? 1 : 2 * Math.floor(worthwhile / 2);
}

/** The first position of a part. */
export const partStart = (length: number, parts: number, part: number): number => Math.floor((length * part) / parts);
