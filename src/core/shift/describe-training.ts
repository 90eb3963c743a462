// What a model keeps of its training rows, so that it can later tell whether new rows are like them.
import { compute } from '../design/compute';
import type { Design } from '../design/design';
import { featuresByColumn } from '../design/features';
import type { Learned } from '../design/inputs';
import { logOdds } from '../design/log-odds';
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import { roundest } from '../math/roundest';
import { dot, sum } from '../math/vector';
import { populationWeights } from '../metrics/predictions';
import type { Model } from '../results/model';
import type { CategoryInput, Input } from '../results/recipe';
import type { Bins, TrainingShares } from '../results/training-shares';
import type { Selection } from '../selection/selection';
import { fileRowsOf } from '../selection/trials';
import type { Team } from '../team';
import { probabilitiesAt, valuesOn, weighBins } from './bins';
import { LEAST_ROWS, rowsPerCaseAmong } from './find-shifts';

/** On so many rows a share is known to about a percent. */
const MOST_ROWS = 2000;
const MOST_COLUMNS = 100;
const MOST_BINS = 10;
/** Fewer rows make no bin of a number's range, nor of a level. */
const ROWS_IN_A_BIN = 10;
/** Of many rare levels some are commoner by luck alone, and would seem to shrink in any new rows. */
const LEAST_LEVEL_SHARE = 0.03;
/** With fewer rows for each term, a model is surer of its own rows than of any others. */
const ROWS_FOR_A_TERM = 5;

/** In the middle half between two numbers. */
const roundNumberBetween = (low: number, high: number) => roundest(0.75 * low + high / 4, low / 4 + 0.75 * high);

/** Round numbers near the deciles. A value that fills half a bin by itself has an edge on each side. */
function edgesOf(values: Float64Array): { edges: number[] } {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const bins = Math.min(MOST_BINS, Math.floor(sorted.length / ROWS_IN_A_BIN));
  const leeway = Math.floor(sorted.length / bins / 4);
  const edges = new Set<number>();
  for (let bin = 1; bin < bins; bin++) {
    const middle = Math.floor((bin * sorted.length) / bins);
    const value = sorted[middle];
    const [first, last] = [sorted.indexOf(value), sorted.lastIndexOf(value)];
    if (last - first < 2 * leeway) edges.add(roundNumberBetween(sorted[middle - leeway], sorted[middle + leeway]));
    else {
      if (first > 0) edges.add(roundNumberBetween(sorted[first - 1], value));
      if (last + 1 < sorted.length) edges.add(roundNumberBetween(value, sorted[last + 1]));
    }
  }
  return { edges: [...edges].sort((a, b) => a - b) };
}

function commonLevels({ levels }: CategoryInput, positions: Float64Array): Bins {
  const counts = new Int32Array(levels.length);
  for (const position of positions) if (position >= 0) counts[position]++;
  const least = Math.max(ROWS_IN_A_BIN, LEAST_LEVEL_SHARE * positions.length);
  return { levels: levels.filter((_, position) => counts[position] >= least) };
}

/** Of very many columns, those that move the scores most. */
export function strongestColumns({ recipe, terms }: Model, { inputs }: Design, most: number): Learned[] {
  if (inputs.length <= most) return inputs;
  const ofFeature = new Float64Array(recipe.features.length);
  for (const { feature, estimate, deviation } of terms) {
    if (feature !== null) ofFeature[feature] += (estimate * deviation) ** 2;
  }
  const strengths = [...featuresByColumn(recipe).values()].map((own) => sum(own.map((at) => ofFeature[at])));
  const strongest = [...inputs.keys()].sort((a, b) => strengths[b] - strengths[a]).slice(0, most);
  return strongest.sort((a, b) => a - b).map((position) => inputs[position]);
}

/** The weights of the rows as the file has them, and then as the population has, where that differs. */
function viewsOf({ source, target }: Selection, { rows, weights }: Sample, { collection }: Model) {
  // A row of counts has become up to two, of which the first stands for it.
  const asInFile = source ? Float64Array.from(rows, (row) => +(source.rows[row] !== source.rows[row - 1])) : null;
  const views = weights ? [asInFile, weights] : [asInFile];
  if (collection?.prevalence === undefined) return views;
  const labels = rows.map((row) => target.labels[row]);
  return [...views, populationWeights({ labels, weights }, target, collection.prevalence)];
}

/** The number of rows in an average row's group. */
function groupSize({ groups, sample: { rows } }: Selection): number {
  if (!groups) return 1;
  const sizes = new Float64Array(groups.count);
  for (const row of rows) sizes[groups.codes[row]]++;
  return Number((dot(sizes, sizes) / rows.length).toPrecision(3));
}

/** `design` is that of all the rows, and `model` predicts as it finally will. Undefined for too few rows. */
export function describeTraining(
  team: Team,
  selection: Selection,
  design: Design,
  model: Model,
): TrainingShares | undefined {
  const file = fileRowsOf(selection);
  if (file.sample.rows.length < LEAST_ROWS) return undefined;
  const thinned = thinSample(selection.sample, MOST_ROWS);
  const { rows } = thinned;
  const views = viewsOf(selection, thinned, model);
  const rowsPerCase = groupSize(file);
  const allCases = file.sample.rows.length / rowsPerCase;

  function spreadOf<Own extends Bins>(name: string, bins: Own, values: Float64Array, input?: Input) {
    const shares = views.map((view) => {
      const totals = weighBins(bins, values, view, input);
      const total = sum(totals);
      return totals.map((weight) => Number((weight / total).toPrecision(3)));
    });
    return { name, ...bins, shares };
  }

  const columns = strongestColumns(model, design, MOST_COLUMNS).map(({ input, cells }) => {
    team.checkpoint();
    const values = valuesOn(input, cells, rows);
    return spreadOf(input.name, input.kind === 'number' ? edgesOf(values) : commonLevels(input, values), values, input);
  });

  function probabilities() {
    const cells = design.inputs.map((learned) => learned.cells);
    const scores = { scores: compute(team, logOdds(model), cells, rows), rows: rows.length };
    const ofClass = probabilitiesAt(model, scores, [...rows.keys()]);
    return [...ofClass].map(([label, values]) => spreadOf(label, edgesOf(values), values));
  }

  const keptTogether = rowsPerCaseAmong(rowsPerCase, rows.length / selection.sample.rows.length);
  // Unequal weights are worth (Σ w)² / Σ w² rows (Kish, 1965).
  const worth = (view: Float64Array | null) => (view ? sum(view) ** 2 / dot(view, view) : rows.length);
  return {
    views: views.map((view) => ({ cases: Math.ceil(worth(view) / keptTogether) })),
    rowsPerCase,
    columns,
    probabilities: allCases >= ROWS_FOR_A_TERM * design.terms.length ? probabilities() : [],
  };
}
