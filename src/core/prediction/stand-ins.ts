// Scoring every row: what stands in for a cell that would leave its row with no probability.
import type { Cells } from '../design/compute';
import type { Expression } from '../design/expression';
import type { LevelCells } from '../design/loops';
import { sharedFloats } from '../math/shared';
import { dot } from '../math/vector';
import type { Model } from '../results/model';
import type { Recipe } from '../results/recipe';
import type { Binding } from './cells';
import { levelShares } from './level-shares';

/** The recipe with a typical value for every missing cell. A fill that training chose stays. */
export function withTypicalFills(recipe: Recipe): Recipe {
  const inputs = recipe.inputs.map((input) => Object.assign({}, input, { fill: input.fill ?? input.typical }));
  return { ...recipe, inputs };
}

/** The cells to compute with. An unseen level takes the position after the last, where `withAverages` puts its effect. */
export function standInCells({ input, cells, floor }: Binding): Cells {
  if (input.kind === 'category') {
    if (input.unseen === 'no-effect') return cells;
    const { codes, positions } = cells as LevelCells;
    return { codes, positions: positions.map((position) => (position < 0 ? input.levels.length : position)) };
  }
  if (!('values' in cells) || floor === -Infinity) return cells;
  const values = sharedFloats(cells.values.length);
  cells.values.forEach((value, row) => (values[row] = value <= floor ? input.minimum : value));
  return { ...cells, values };
}

/** The pairs of a cross, and then those in which one level, or both, is the average one. */
function averagedPairs(cross: Extract<Expression, { kind: 'pair' }>, shares: Float64Array[]): Expression {
  const [left, right] = cross.inputs.map((input) => shares[input]);
  const added = new Map<string, { pair: [number, number]; value: number }>();
  const add = (pair: [number, number], value: number) =>
    added.set(String(pair), { pair, value: value + (added.get(String(pair))?.value ?? 0) });
  cross.pairs.forEach(([a, b], i) => {
    add([left.length, b], left[a] * cross.values[i]);
    add([a, right.length], right[b] * cross.values[i]);
    add([left.length, right.length], left[a] * right[b] * cross.values[i]);
  });
  const more = [...added.values()];
  return {
    ...cross,
    pairs: [...cross.pairs, ...more.map(({ pair }) => pair)],
    values: [...cross.values, ...more.map(({ value }) => value)],
  };
}

/** The model's expressions with one more level in each category, whose effect is the average of the others' by their shares. */
export function withAverages(model: Model, expressions: Expression[]): Expression[] {
  const shares = levelShares(model);
  // A part that several expressions share stays shared, so that it is still computed once.
  const done = new Map<Expression, Expression>();
  function extended(part: Expression): Expression {
    if (part.kind === 'pair') return averagedPairs(part, shares);
    if (part.kind !== 'level') return 'parts' in part ? { ...part, parts: part.parts.map(extend) } : part;
    return { ...part, values: [...part.values, dot(shares[part.input], Float64Array.from(part.values))] };
  }
  const extend = (part: Expression) => done.get(part) ?? done.set(part, extended(part)).get(part)!;
  return expressions.map(extend);
}
