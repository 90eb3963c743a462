// Sums up the training rows for the effect charts: where each column's values lie, and how the classes fall along it.

import type { Design } from '../design/design';
import type { Learned } from '../design/inputs';
import { familyFor } from '../family/response';
import { random } from '../math/random';
import { populationWeights, type Predictions } from '../metrics/predictions';
import type { Model } from '../results/model';
import type { Observed, Rate } from '../results/observed';
import type { NumberInput } from '../results/recipe';
import type { Selection } from '../selection/selection';
import { valuesOn } from '../shift/bins';
import { strongestColumns } from '../shift/describe-training';
import type { Team } from '../team';
import { MOST_LEVELS, MOST_SUBGROUPS, roundStep } from './column-values';
import {
  expectedShare,
  intoGroups,
  isEnough,
  meanValue,
  MOST_RATES,
  observedShare,
  tallyOn,
  weightOf,
  type Cases,
  type Filled,
  type Grid,
} from './tallies';

/** These bound the time that it takes, and the size of the model. */
const MOST_ROWS = 20_000;
const MOST_CELLS = 1_000_000;
const MOST_COLUMNS_TIMES_CLASSES = 1000;

const MOST_BINS = 36;
/** Rates are gathered in finer bins, so that a crowded bin can give several. */
const PARTS_OF_A_BIN = 8;

/** At most about `most` rows. Each class is thinned by itself, so that a rare one keeps all of its rows. */
function casesOf({ sample, target }: Selection, { collection }: Model, { scores }: Predictions, most: number): Cases {
  const family = familyFor(target);
  const { classes, reported } = family;
  const sizes = new Float64Array(classes);
  for (let i = 0; i < sample.rows.length; i++) sizes[target.labels[sample.rows[i]]]++;
  const chances = sizes.map((size) => (sample.rows.length <= most ? 1 : Math.min(1, most / classes / size)));
  // If each row is kept by chance, the number passed over before the next one is geometric.
  const next = random(most);
  const gap = (label: number) => Math.floor(Math.log(next()) / Math.log1p(-chances[label]));
  const waits = Int32Array.from(sizes, (_, label) => gap(label));
  const kept: number[] = [];
  for (let i = 0; i < sample.rows.length; i++) {
    const label = target.labels[sample.rows[i]];
    if (waits[label]-- > 0) continue;
    kept.push(i);
    waits[label] = gap(label);
  }

  const rows = new Int32Array(kept).map((position) => sample.rows[position]);
  const labels = rows.map((row) => target.labels[row]);
  const counts = new Float64Array(kept).map((position) => sample.weights?.[position] ?? 1);
  const inFile = counts.map((count, i) => count / chances[labels[i]]);
  const prevalence = collection?.prevalence;
  const weights = prevalence ? populationWeights({ labels, weights: inFile }, target, prevalence) : inFile;
  const probabilities = new Float64Array(kept.length * classes);
  const [scored, own] = [{ scores, rows: sample.rows.length }, new Float64Array(classes)];
  kept.forEach((position, i) => {
    family.probabilities(scored, position, own);
    probabilities.set(own, i * classes);
  });
  return { rows, labels, counts, weights, probabilities, classes, reported };
}

/** A category's missing cells are rows of the level that fills them. */
function valuesOf({ input, cells }: Learned, { rows }: Cases): Float64Array {
  const values = valuesOn(input, cells, rows);
  if (input.kind === 'number' || input.fill === null) return values;
  const filled = input.levels.indexOf(input.fill);
  return values.map((value) => (Number.isNaN(value) ? filled : value));
}

/** The column's range, less its outer hundredth if that would crush the rest. */
function bulkOf({ minimum, maximum }: NumberInput, values: Float64Array): [number, number] {
  const stride = Math.ceil(values.length / 600);
  const some = new Float64Array(Math.floor(values.length / stride)).map((_, i) => values[i * stride]);
  const sorted = some.filter((value) => !Number.isNaN(value)).sort();
  const tail = Math.ceil(sorted.length / 200);
  const [low, high] = [sorted[tail], sorted[sorted.length - 1 - tail]];
  if (!(high > low)) return [minimum, maximum];
  const isFar = (distance: number) => distance > 0.6 * (high - low);
  return [isFar(low - minimum) ? low : minimum, isFar(maximum - high) ? high : maximum];
}

function gridOf({ input, column }: Learned, values: Float64Array): Grid {
  if (input.kind === 'category') return { from: -0.5, width: 1, size: input.levels.length };
  const [low, high] = bulkOf(input, values);
  const step = roundStep((high - low) / MOST_BINS);
  // Whole numbers lie in the middle of their bins.
  const whole = column.kind === 'number' && column.integers;
  const width = whole ? Math.max(1, step) : step;
  const from = Math.floor(low / width) * width - (whole ? 0.5 : 0);
  return { from, width, size: Math.floor((high - from) / width) + 1 };
}

const short = (share: number) => Number(share.toPrecision(3));

function commonest(filled: Filled[], most: number): Filled[] {
  const kept = filled.toSorted((a, b) => weightOf(b.tally) - weightOf(a.tally)).slice(0, most);
  return kept.sort((a, b) => a.bin - b.bin);
}

function observeColumn(cases: Cases, learned: Learned, partners: Learned[]): Observed | [] {
  const { input } = learned;
  const isCategory = input.kind === 'category';
  const values = valuesOf(learned, cases);
  const grid = gridOf(learned, values);
  const parts = isCategory ? 1 : PARTS_OF_A_BIN;
  const fine = { from: grid.from, width: grid.width / parts, size: grid.size * parts };
  const { total, filled } = tallyOn(fine, cases, values);
  if (filled.length === 0) return [];
  const digits = Math.max(0, 2 - Math.floor(Math.log10(grid.width)));
  const placed = (value: number) => (digits > 100 ? value : Number(value.toFixed(digits)));

  const shown = isCategory ? commonest(filled, MOST_LEVELS) : filled;
  const isShown = new Set(shown.map(({ bin }) => bin));
  const shares = new Map<number, number>();
  for (const { bin, tally } of shown) {
    const middle = placed(grid.from + (Math.floor(bin / parts) + 0.5) * grid.width);
    shares.set(middle, (shares.get(middle) ?? 0) + weightOf(tally) / total);
  }

  function ratesOf(among: Filled[]): Rate[] {
    const own = among.filter(({ bin }) => isShown.has(bin)).map(({ tally }) => tally);
    const apart =
      isCategory || own.length === 0 || (filled.length <= MOST_RATES && (own.length <= 2 || own.some(isEnough)));
    return (apart ? own : intoGroups(own)).filter(isEnough).map((tally) => ({
      at: placed(meanValue(tally)),
      share: short(weightOf(tally) / total),
      classes: cases.reported.map((label) => short(observedShare(tally, label))),
      predicted: cases.reported.map((label) => short(expectedShare(tally, label))),
    }));
  }

  const within = partners.flatMap((partner) => {
    const theirs = valuesOf(partner, cases);
    const subgroups = tallyOn(gridOf(partner, theirs), cases, theirs).filled;
    if (partner.input.kind === 'number' && subgroups.length > 2) return [];
    return commonest(subgroups, MOST_SUBGROUPS).map(({ tally }) => {
      const at = Number(meanValue(tally).toPrecision(10));
      const among = values.map((value, i) => (theirs[i] === at ? value : NaN));
      return { name: partner.input.name, at, rates: ratesOf(tallyOn(fine, cases, among).filled) };
    });
  });
  return {
    name: input.name,
    width: isCategory ? 0 : grid.width,
    bins: [...shares].map(([middle, share]) => [middle, short(share)]),
    rates: ratesOf(filled),
    ...(within.length > 0 && { within }),
  };
}

/** `design` and `fitted` are those of all the rows. Of very many columns, only those that move the scores most are summed up. */
export function observe(
  team: Team,
  selection: Selection,
  design: Design,
  model: Model,
  fitted: Predictions,
): Observed[] {
  const columns = strongestColumns(model, design, Math.floor(MOST_COLUMNS_TIMES_CLASSES / model.target.classes.length));
  const cases = casesOf(selection, model, fitted, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / columns.length)));
  const byName = new Map(columns.map((learned) => [learned.input.name, learned]));
  const crosses = model.recipe.features.flatMap((feature) => (feature.kind === 'cross' ? [feature.columns] : []));
  return columns.flatMap((learned) => {
    team.checkpoint();
    const { name } = learned.input;
    const partners = crosses.flatMap(([a, b]) => (a === name ? byName.get(b) : b === name && byName.get(a)) || []);
    return observeColumn(cases, learned, partners);
  });
}
