// A model read at chosen values of some columns: what its features add to the log-odds there, and how sure that is.
import { zeros } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { partsOf, type Expression } from '../design/expression';
import { featureColumns } from '../design/features';
import { Z95 } from '../math/distributions';
import { moved } from '../math/vector';
import { gradientIn, offsetsFromAverage, standardErrorOf } from '../prediction/interval';
import type { NumberInput } from '../results/recipe';
import { evenValues, rangeOf, typicalValue } from './column-values';
import type { Contrast } from './descriptions';
import type { ModelIndex } from './model-index';

const MOST_WHOLE_VALUES = 40;

/** For some columns, a value at each of several places. Any other column that is read has its typical value. */
export type Places = Map<string, number[]>;

/** What some features add to the log-odds at one place, against a row with each of their terms at its mean. */
export interface Reading {
  /** For each of the family's vectors of coefficients. */
  logOdds: number[];
  /** As `offsetsFromAverage` gives them. Empty where the model has no covariance, which alone needs them. */
  offsets: Float64Array;
}

/** The positions among the model's terms of some features' terms in one of its vectors. */
export function termPositions({ byFeature, family }: ModelIndex, features: number[], vector: number): number[] {
  return features.flatMap((feature) => {
    const size = byFeature[feature].length / family.vectors;
    return byFeature[feature].slice(vector * size, (vector + 1) * size);
  });
}

function cellsAt(
  { model: { recipe }, inputs, positions }: ModelIndex,
  features: number[],
  places: Places,
  count: number,
) {
  const cells: Cells[] = [];
  for (const name of new Set(features.flatMap((feature) => featureColumns(recipe.features[feature])))) {
    const input = inputs.get(name)!;
    const values = places.get(name) ?? zeros(count).fill(typicalValue(input));
    cells[positions.get(name)!] =
      input.kind === 'number'
        ? { values: Float64Array.from(values), fill: NaN }
        : { codes: Int32Array.from(values.keys()), positions: Int32Array.from([-1, ...values]) };
  }
  return cells;
}

/** A feature's part of the log-odds in one vector. */
function partOf(index: ModelIndex, feature: number, vector: number): Expression {
  const basis = index.bases[feature];
  const weights = zeros(basis.size);
  for (const position of termPositions(index, [feature], vector)) {
    const term = index.model.terms[position];
    weights[term.index - basis.first] = term.estimate;
  }
  return basis.weigh(weights);
}

/** Even values, and one on either side of each number that `features` compare the column with, where they may jump. */
export function valuesAlong(index: ModelIndex, input: NumberInput, features: number[], count: number): number[] {
  const [low, high] = rangeOf(index, input);
  const observed = index.observed.get(input.name);
  // A column of a few whole numbers has nothing between them.
  if (
    observed?.width === 1 &&
    Number.isInteger(observed.bins[0][0]) &&
    high - low >= 2 &&
    high - low < MOST_WHOLE_VALUES
  )
    return zeros(Math.floor(high) - Math.ceil(low) + 1).map((_, at) => Math.ceil(low) + at);
  const position = index.positions.get(input.name);
  const edges = new Set<number>();
  const seen = new Set<Expression>();
  function visit(expression: Expression): void {
    if (seen.has(expression)) return;
    seen.add(expression);
    partsOf(expression).forEach(visit);
    const [of, ...others] = partsOf(expression);
    if (expression.kind !== 'bin' && expression.kind !== 'operation') return;
    // Bins that hold their lower edge are those of the mirrored column.
    const [part, sign] = of.kind === 'sum' && of.parts.length === 1 ? [of.parts[0], of.weights[0]] : [of, 1];
    if (part.kind !== 'number' || part.input !== position) return;
    const constants = others.flatMap((other) => (other.kind === 'sum' && !other.parts.length ? other.constant : []));
    for (const edge of expression.kind === 'bin' ? expression.edges : constants) edges.add(edge / sign);
  }
  for (const feature of features) visit(partOf(index, feature, 0));
  const hair = (high - low) * 1e-6;
  const sides = [...edges].flatMap((edge) => [edge - hair, edge + hair]).filter((value) => value > low && value < high);
  return [...new Set([...evenValues([low, high], count), ...sides])].sort((a, b) => a - b);
}

export function readAt(index: ModelIndex, features: number[], places: Places): Reading[] {
  const { terms, covariance } = index.model;
  const count = [...places.values()][0].length;
  const cells = cellsAt(index, features, places, count);
  const bases = new Map(features.map((feature) => [feature, index.bases[feature]]));
  const offsets = covariance && offsetsFromAverage(index.model, bases, cells, count);
  const readings = zeros(count).map((_, place): Reading => ({
    logOdds: [],
    offsets: offsets?.[place] ?? new Float64Array(),
  }));
  for (let vector = 0; vector < index.family.vectors; vector++) {
    const own = termPositions(index, features, vector).map((position) => terms[position]);
    const average = own.reduce((sum, { estimate, mean }) => sum + estimate * mean, 0);
    const parts = computeRow(
      features.map((feature) => partOf(index, feature, vector)),
      cells,
      count,
    );
    readings.forEach(({ logOdds }, place) =>
      logOdds.push(features.reduce((sum, _, part) => sum + parts[part * count + place], 0) - average),
    );
  }
  return readings;
}

/** From one reading to another, with Wald's interval. */
export function contrastOf({ model, family }: ModelIndex, vector: number, from: Reading, to: Reading): Contrast {
  const estimate = to.logOdds[vector] - from.logOdds[vector];
  if (!model.covariance) return { estimate, standardError: null, interval: null };
  const slopes = new Float64Array(family.outputs).with(vector, 1);
  const gradient = gradientIn(family, model.terms.length)(moved(to.offsets, -1, from.offsets), slopes);
  const standardError = standardErrorOf(model.covariance, gradient);
  return { estimate, standardError, interval: [estimate - Z95 * standardError, estimate + Z95 * standardError] };
}
