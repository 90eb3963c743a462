// The design matrix, as a view of a table's columns: nothing is copied, and no category is expanded.
// Term 0 is the intercept. Coefficients are laid out output by output, as [output × size + term].
import type { TermValues } from './factors';

export interface NumberTerm {
  term: number;
  /** The term's value is (value − centre) / scale. */
  values: TermValues;
  /** A middle value and a spread that one far-out row cannot move. Neither changes the fitted model. */
  centre: number;
  scale: number;
  /** No row's value is further than this from the centre, in units of `scale`. */
  reach: number;
  /** It is 0 or 1, and the matrix's `slots` say the same as its values. */
  inSlots?: true;
}

export interface CategoryTerms {
  /** One for each row of the table, from -1 up. */
  codes: Int32Array;
  /** At [code + 1], the term that is 1 in such a row, or -1 for none (the reference level). */
  terms: Int32Array;
}

export interface Matrix {
  size: number;
  numbers: NumberTerm[];
  categories: CategoryTerms[];
  /**
   * Many number terms that are mostly 0 and otherwise 1, in a form that is quicker to multiply. The first slot names a
   * row's first such term that is 1, the second its second, and so on. To the kernels, each slot is one more category.
   */
  slots?: CategoryTerms[];
}

/** Some of a table's rows. Both arrays are on shared memory. */
export interface Sample {
  /** Rising. */
  rows: Int32Array;
  /** A positive weight for each of `rows`, or null for all ones. */
  weights: Float64Array | null;
  /** The sum of the weights. */
  total: number;
}

/** The same matrix as the kernels load it: with its slots in place of the numbers that they stand for. */
export function asLoaded(matrix: Matrix): Matrix {
  const { size, numbers, categories, slots } = matrix;
  if (!slots) return matrix;
  return { size, numbers: numbers.filter(({ inSlots }) => !inSlots), categories: categories.concat(slots) };
}

/** The matrix of only the `kept` terms, which rise from 0. */
export function keepTerms(matrix: Matrix, kept: ArrayLike<number>): Matrix {
  const renumbered = new Int32Array(matrix.size).fill(-1);
  for (let i = 0; i < kept.length; i++) renumbered[kept[i]] = i;
  const narrow = (categories: CategoryTerms[]) =>
    categories
      .map(({ codes, terms }) => ({ codes, terms: terms.map((term) => (term < 0 ? -1 : renumbered[term])) }))
      .filter(({ terms }) => terms.some((term) => term >= 0));
  return {
    size: kept.length,
    numbers: matrix.numbers
      .filter(({ term }) => renumbered[term] >= 0)
      .map((number) => ({ ...number, term: renumbered[number.term] })),
    categories: narrow(matrix.categories),
    slots: matrix.slots && narrow(matrix.slots),
  };
}
