// The search never reads a table. It sees axes: each is a column, or a term, whose rows are sorted into a few bins.
// Making them takes no account of the target.
import { basesOf, termChosen, termValues } from '../design/basis';
import { compute } from '../design/compute';
import type { Design } from '../design/design';
import { featureColumns } from '../design/features';
import type { Learned } from '../design/inputs';
import type { LevelCells, NumberCells } from '../design/loops';
import { isZeroOrOne } from '../design/sparse';
import type { Sample } from '../kernels/matrix';
import { thinSample } from '../kernels/sample';
import type { CategoryInput, NumberInput } from '../results/recipe';
import type { Team } from '../team';
import { binEdges, binOf, describeBins } from './number-bins';

export interface Axis {
  column: string;
  /** `missing` tells a number's missing cells from its others. */
  kind: 'number' | 'category' | 'missing';
  /** For a term of one of the user's own features: that feature's position in the recipe. No rule may use such an axis. */
  feature?: number;
  /** One of the user's features takes the column's place, so that only rules may use it. */
  replaced?: boolean;
  size: number;
  /** For each row of the table, on shared memory. */
  bins: Uint16Array;
  /** Of numbers: the upper end of each bin but the last, and a value to stand for each bin. */
  edges: number[];
  values: number[];
  /** Of numbers: each bin's share of the rows. */
  shares: number[];
  /** Of a number column. */
  ends?: { minimum: number; maximum: number };
  zeroOrOne?: boolean;
  /** Of a category: each bin's level, the commonest first. Any further bin holds all the rarer levels. */
  levels: string[];
}

/** Enough to place the edges of the bins. */
const SORTED_ROWS = 20_000;
const MOST_LEVELS = 20_000;

const sharedBins = (rows: number) => new Uint16Array(new SharedArrayBuffer(2 * rows));

function numberAxis(column: string, { values, fill }: NumberCells, few: Sample): Axis {
  const sorted = new Float64Array(few.rows.length);
  for (let i = 0; i < sorted.length; i++) sorted[i] = Number.isNaN(values[few.rows[i]]) ? fill : values[few.rows[i]];
  const edges = binEdges(sorted.sort());
  const bins = sharedBins(values.length);
  const ends = Float64Array.from(edges);
  for (let row = 0; row < bins.length; row++) bins[row] = binOf(ends, Number.isNaN(values[row]) ? fill : values[row]);
  return { column, kind: 'number', size: edges.length + 1, bins, edges, ...describeBins(sorted, edges), levels: [] };
}

function missingAxis(column: string, values: Float64Array): Axis {
  const bins = sharedBins(values.length);
  for (let row = 0; row < bins.length; row++) bins[row] = +Number.isNaN(values[row]);
  return { column, kind: 'missing', size: 2, bins, edges: [], values: [0, 1], shares: [], levels: [] };
}

/** `positions` has each row's place in `names`, or -1. */
function categoryAxis(column: string, positions: ArrayLike<number>, names: string[], { rows }: Sample): Axis {
  const counts = new Int32Array(names.length);
  for (let i = 0; i < rows.length; i++) counts[positions[rows[i]]]++;
  const order = [...names.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, MOST_LEVELS);
  const size = Math.min(names.length, MOST_LEVELS + 1);
  const binOfLevel = new Uint16Array(names.length + 1).fill(size - 1);
  order.forEach((position, bin) => (binOfLevel[position + 1] = bin));
  const bins = sharedBins(positions.length);
  for (let row = 0; row < bins.length; row++) bins[row] = binOfLevel[positions[row] + 1];
  return {
    column,
    kind: 'category',
    size,
    bins,
    edges: [],
    values: [0, 1],
    shares: [],
    levels: order.map((i) => names[i]),
  };
}

function columnAxes({ column, input, cells }: Learned, sample: Sample, few: Sample): Axis[] {
  if (column.kind === 'category') {
    const { codes, positions } = cells as LevelCells;
    const own = codes.map((code) => positions[code + 1]);
    return [categoryAxis(input.name, own, (input as CategoryInput).levels, sample)];
  }
  const { minimum, maximum } = input as NumberInput;
  const axis = numberAxis(input.name, cells as NumberCells, few);
  const own = { ...axis, ends: { minimum, maximum }, zeroOrOne: isZeroOrOne(column) };
  return column.missing > 0 ? [own, missingAxis(input.name, column.values)] : [own];
}

/** `design` is that of the options which the search starts from, with missing cells filled. */
export function axesOf(team: Team, { recipe, inputs }: Design, sample: Sample, rows: number): Axis[] {
  const few = thinSample(sample, SORTED_ROWS);
  const cells = inputs.map((input) => input.cells);
  const bases = basesOf(recipe);
  const plain = new Set(recipe.features.flatMap((feature) => (feature.kind === 'column' ? feature.column : [])));

  const ofColumns = inputs.flatMap((input) => {
    team.checkpoint();
    const [own, ...others] = columnAxes(input, sample, few);
    return [{ ...own, replaced: !plain.has(own.column) }, ...others];
  });
  const ofFeatures = recipe.features.flatMap((own, feature): Axis[] => {
    if (own.kind === 'column' || own.kind === 'missing') return [];
    const [column] = featureColumns(own);
    const basis = bases[feature];
    if (basis.level) {
      const names = Array.from({ length: basis.size + 1 }, String);
      return [{ ...categoryAxis(column, compute(team, [termChosen(basis)], cells, rows), names, sample), feature }];
    }
    return termValues(basis).map((term) => {
      const axis = numberAxis(column, { values: compute(team, [term], cells, rows), fill: 0 }, few);
      return { ...axis, feature };
    });
  });
  return [...ofColumns, ...ofFeatures].filter(({ size }) => size > 1);
}
