// Learns the Gaussian kernel: its axes, its width and its centres.
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import { random } from '../math/random';
import { sum } from '../math/vector';
import { setting } from '../options/fixes';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { FeatureOf } from '../results/recipe';
import { compareCodePoints } from '../table/labels';
import type { Team } from '../team';
import { DERIVED_CELLS } from './compute';
import type { Learned } from './inputs';
import { kMeans, type Point } from './k-means';
import type { LevelCells, NumberCells } from './loops';

/** A category with more levels stays beside the kernel as a plain column: each level would be an axis. */
const MOST_LEVELS = 20;
const DEFAULT_CENTRES = 100;
/** Centres only have to cover the data, so a sample places them. */
const ROWS_A_CENTRE = 20;
const LEAST_ROWS = 2000;

type Kernel = FeatureOf<'kernel'>;

export function learnKernel(
  team: Team,
  learned: Learned[],
  sample: Sample,
  wanted: NonNullable<Options['kernel']>,
  seed: number,
): Kernel {
  // In order of name, so that the order of the file's columns does not matter.
  const sources = learned
    .filter(({ input }) => input.kind === 'number' || input.levels.length <= MOST_LEVELS)
    .sort((a, b) => compareCodePoints(a.input.name, b.input.name));
  if (sources.length === 0) {
    throw new Refusal(`The kernel needs a number column, or a category of at most ${MOST_LEVELS} levels.`, [
      setting('Switch the kernel off', { kernel: null }),
    ]);
  }
  const { cells } = sources[0];
  const tableRows = 'codes' in cells ? cells.codes.length : cells.values.length;
  const centres = wanted.centres ?? Math.max(2, Math.min(DEFAULT_CENTRES, Math.floor(DERIVED_CELLS / 4 / tableRows)));
  const thinned = thinSample(sample, Math.max(LEAST_ROWS, ROWS_A_CENTRE * centres));
  const axes = sources.flatMap((source) => axesOf(source, thinned));
  const points = Array.from(thinned.rows, (_, i): Point => ({
    place: Float64Array.from(axes, ({ values }) => values[i]),
    weight: thinned.weights?.[i] ?? 1,
  }));
  const most = Math.max(1, Math.floor(Math.max(sample.total, sample.rows.length) / 3));
  return {
    kind: 'kernel',
    axes: axes.map(({ axis }) => axis),
    // Two rows then lie about exp(−2) apart, however many columns there are.
    gamma: wanted.gamma ?? 1 / sources.length,
    centres: kMeans(team, points, Math.min(centres, most), random(seed)),
  };
}

/** Two different levels lie as far apart as two standardised numbers do on average. */
function axesOf({ input, cells }: Learned, { rows, weights }: Sample) {
  const column = input.name;
  if (input.kind === 'category') {
    const { codes, positions } = cells as LevelCells;
    return input.levels.toSorted(compareCodePoints).map((level) => {
      const position = input.levels.indexOf(level);
      const values = Float64Array.from(rows, (row) => +(positions[codes[row] + 1] === position));
      return { axis: { column, level } as Kernel['axes'][number], values };
    });
  }
  const { values: all, fill } = cells as NumberCells;
  const values = Float64Array.from(rows, (row) => (Number.isNaN(all[row]) ? fill : all[row]));
  const total = weights ? sum(weights) : rows.length;
  const mean = (of: (value: number) => number) =>
    sum(values.map((value, i) => (weights?.[i] ?? 1) * of(value))) / total;
  const centre = values[0] + mean((value) => value - values[0]);
  const scale = Math.sqrt(mean((value) => (value - centre) ** 2)) || input.maximum - input.minimum;
  return [{ axis: { column, centre, scale }, values: values.map((value) => (value - centre) / scale) }];
}
