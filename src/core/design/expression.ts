// The one description of a model's arithmetic. Training and prediction evaluate it, and exports print it.
// An `input` is a position in the recipe's inputs, and stands for its cell after any fill.
// One object may be a part of several others, and then needs computing only once.
import type { Operation } from './operations';

export type Expression =
  | { kind: 'number'; input: number }
  /** 1 if a number's cell was missing before its fill, and otherwise 0. */
  | { kind: 'missing'; input: number }
  /** The value at the position of the cell's level, or 0 for a level that training never saw. */
  | { kind: 'level'; input: number; values: number[] }
  /** The value at the position in `pairs` of the two cells' level positions, or 0 if they are not listed. */
  | { kind: 'pair'; inputs: [number, number]; pairs: [number, number][]; values: number[] }
  /** The value at the first edge for which `of` ≤ edge, or else the last: there is one more value than edges. */
  | { kind: 'bin'; of: Expression; edges: number[]; values: number[] }
  /** constant + Σ weight × part, where there may be no parts. */
  | { kind: 'sum'; constant: number; weights: number[]; parts: Expression[] }
  | { kind: 'product'; parts: Expression[] }
  | { kind: 'log'; of: Expression }
  | { kind: 'operation'; operation: Operation; parts: Expression[] }
  /** exp(−gamma × Σ (part − centre)²) */
  | { kind: 'gaussian'; gamma: number; centre: number[]; parts: Expression[] };

/** Parts with a weight of 0 are left out. */
export function weighted(weights: number[], parts: Expression[], constant = 0): Expression {
  return {
    kind: 'sum',
    constant,
    weights: weights.filter((weight) => weight !== 0),
    parts: parts.filter((_, i) => weights[i] !== 0),
  };
}

export const plus = (part: Expression, constant: number) => (constant === 0 ? part : weighted([1], [part], constant));

export const product = (...parts: Expression[]): Expression => ({ kind: 'product', parts });

export const constant = (value: number): Expression => weighted([], [], value);

export function operation(name: Operation, ...parts: Expression[]): Expression {
  return { kind: 'operation', operation: name, parts };
}

export function partsOf(expression: Expression): Expression[] {
  if ('parts' in expression) return expression.parts;
  return 'of' in expression ? [expression.of] : [];
}
