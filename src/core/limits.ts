/** Past one of these, input is refused at once. docs/performance.md states them. */
export const LIMITS = {
  bytes: 8 * 2 ** 30,
  /** Rows × columns: 8 GiB as numbers. */
  cells: 2 ** 30,
  /** Of a workbook, once it is unpacked. */
  workbookBytes: 2 ** 27,
  columns: 50_000,
  /** Coefficients, over all classes. */
  terms: 2_000_000,
  classes: 100,
  /** Computed columns, the characters of one formula, and how deeply its operations may lie within one another. */
  formulas: 200,
  formulaLength: 10_000,
  formulaDepth: 200,
  /** Of one column. */
  bins: 50,
  /** The terms of all products of some columns, with the columns themselves. */
  products: 1000,
  /** Of one column. */
  ramps: 100,
  /** Of one derived feature, and the conditions of one rule. */
  rules: 1000,
  conditions: 4,
  /** Of a model that is exported as a script. */
  scriptTerms: 5000,
};

/** Follows the refusal of a file that is too large. */
export const FOR_LARGER_FILES =
  'Shape the model on a sample of its rows, and export that as a PySpark script (pyspark), which trains it on all of them.';

/** Above this many coefficients no terms × terms matrix is made: `auto` is ridge, and checks skip large columns. */
export const DENSE_TERMS = 2000;

/** A column is collinear when VIF^(1/df) reaches the first, and that is a warning from the second. */
export const COLLINEAR = 5;
export const SEVERE = 10;
