// A design is the terms that the selected columns become.
import { keepTerms, type Matrix } from '../kernels/matrix';
import type { Recipe } from '../results/recipe';
import type { Learned } from './inputs';
import type { SparseColumns } from './sparse';

export interface DesignTerm {
  name: string;
  /** Its position among all the recipe's terms. */
  index: number;
  /** Its position in `recipe.features`, or null for the intercept. */
  feature: number | null;
  /** The level that it stands for, if it is an indicator. */
  level: string | null;
  /** It is a level, or a column that holds only 0 and 1. */
  indicator: boolean;
}

export interface Design {
  recipe: Recipe;
  /** One for each of the recipe's inputs. */
  inputs: Learned[];
  /** One for each term of the matrix. */
  terms: DesignTerm[];
  /** Learned on some rows, and valid on every row of the selection, so that held-out rows can be scored. */
  matrix: Matrix;
  /** Categories with levels that the rows learned on lack. Like the reference, such a level has no term. */
  unseen: { feature: number; codes: Int32Array; unseenCodes: number[] }[];
  /** What the matrix's slots are made of. */
  sparse: SparseColumns | null;
  /** The user asked for no scaling, so a penalty is on the coefficients in the file's units. The matrix is scaled all the same. */
  unscaled: boolean;
}

/** The design of only the `kept` terms, which rise from 0. Its recipe stays whole. */
export function keepDesignTerms(design: Design, kept: number[]): Design {
  return { ...design, terms: kept.map((term) => design.terms[term]), matrix: keepTerms(design.matrix, kept) };
}
