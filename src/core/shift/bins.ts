// Sorting some rows into a few bins, in the same way for training rows and for new ones.
import type { Cells } from '../design/compute';
import { findBins, type LevelCells, type NumberCells } from '../design/loops';
import { familyFor } from '../family/response';
import type { RowScores } from '../family/family';
import type { Model } from '../results/model';
import type { CategoryInput, Input } from '../results/recipe';
import type { Bins } from '../results/training-shares';

/**
 * For each of the rows, its number or its level's position: NaN if it is missing, and -1 for an unseen level. A box that
 * is not ticked is not missing.
 */
export function valuesOn(input: Input, cells: Cells, rows: Int32Array): Float64Array {
  const found = new Float64Array(rows.length);
  if (input.kind === 'number') {
    const { values } = cells as NumberCells;
    for (let i = 0; i < rows.length; i++) found[i] = input.tickBox ? values[rows[i]] || 0 : values[rows[i]];
  } else {
    const { codes, positions } = cells as LevelCells;
    const blank = input.tickBox ? positions[0] : NaN;
    for (let i = 0; i < rows.length; i++) found[i] = codes[rows[i]] < 0 ? blank : positions[codes[rows[i]] + 1];
  }
  return found;
}

/** For each reported class, by its label, its probability at each of the positions. */
export function probabilitiesAt({ target }: Model, scores: RowScores, positions: ArrayLike<number>) {
  const family = familyFor(target);
  const found = family.reported.map(() => new Float64Array(positions.length));
  const row = new Float64Array(family.classes);
  for (let i = 0; i < positions.length; i++) {
    family.probabilities(scores, positions[i], row);
    for (let k = 0; k < found.length; k++) found[k][i] = row[family.reported[k]];
  }
  return new Map(family.reported.map((label, k) => [target.classes[label], found[k]]));
}

/** The weight in each bin, in the layout of results/training-shares.ts. A category's `values` need its input. */
export function weighBins(bins: Bins, values: Float64Array, weights: Float64Array | null, input?: Input): number[] {
  const found = new Int32Array(values.length);
  const others = 'edges' in bins ? bins.edges.length : bins.levels.length;
  if ('edges' in bins) findBins(found, values, bins.edges);
  else {
    const ofLevel = new Map(bins.levels.map((level, bin) => [(input as CategoryInput).levels.indexOf(level), bin]));
    for (let i = 0; i < values.length; i++) found[i] = ofLevel.get(values[i]) ?? others;
  }
  const totals = new Float64Array(others + 2);
  for (let i = 0; i < values.length; i++) {
    totals[Number.isNaN(values[i]) ? others + 1 : found[i]] += weights ? weights[i] : 1;
  }
  return [...totals];
}
