// Learns the derived features that the options ask for.
import type { Sample } from '../kernels/matrix';
import type { Derived, Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Feature, FeatureOf, NumberInput } from '../results/recipe';
import type { Team } from '../team';
import { featureColumns } from './features';
import type { Learned } from './inputs';
import { learnKernel } from './kernel';
import { pairKey, type LevelCells, type NumberCells } from './loops';
import { quantiles } from './quantiles';

/**
 * Each column or what replaces it, in the file's order; then the crosses; then a term for each number that was filled;
 * then the kernel, unless that is `known`. Of two equal terms a fit keeps the earlier, so a column's own terms stay.
 */
export function learnFeatures(
  team: Team,
  learned: Learned[],
  sample: Sample,
  options: Options,
  known?: FeatureOf<'kernel'>,
): Feature[] {
  const byName = new Map(learned.map((entry) => [entry.input.name, entry]));
  const sourcesOf = (derived: Derived) => featureColumns(derived).map((name) => byName.get(name.trim())!);
  // Asking twice is changing one's mind. A column that turned out constant has nothing to derive from.
  const requests = new Map(options.derived.map((d) => [JSON.stringify([d.kind, featureColumns(d).toSorted()]), d]));
  const replacements = new Map<Learned, Feature[]>();
  const crosses: Feature[] = [];
  for (const derived of requests.values()) {
    const sources = sourcesOf(derived);
    if (!sources.every(Boolean)) continue;
    if (derived.kind === 'cross') crosses.push(learnCross(team, sources[0], sources[1], sample));
    else
      replacements.set(sources[0], [
        ...(replacements.get(sources[0]) ?? []),
        learnCurve(team, derived, sources[0], sample),
      ]);
  }

  const kernel = known ?? (options.kernel && learnKernel(team, learned, sample, options.kernel, options.seed));
  const inKernel = new Set(kernel ? featureColumns(kernel) : []);
  const crossed = new Set(crosses.flatMap(featureColumns));
  const singles = learned.flatMap((entry): Feature[] => {
    const column = entry.input.name;
    const own = replacements.get(entry) ?? [];
    // A cross needs its columns' own slopes beside it, or its centres would change the fit.
    const plain = crossed.has(column)
      ? !own.some(({ kind }) => kind === 'polynomial' || kind === 'spline')
      : own.length === 0 && !inKernel.has(column);
    return plain ? [{ kind: 'column', column }, ...own] : own;
  });
  const filled = options.missing === 'fill' ? learned.filter(({ column }) => lacksNumbers(column, sample.rows)) : [];
  const missing = filled.map(({ input }): Feature => ({ kind: 'missing', column: input.name }));
  return singles.concat(crosses, missing, kernel ?? []);
}

const lacksNumbers = (column: Learned['column'], rows: Int32Array) =>
  column.kind === 'number' && column.missing > 0 && rows.some((row) => Number.isNaN(column.values[row]));

function learnCurve(
  team: Team,
  derived: Exclude<Derived, { kind: 'cross' }>,
  source: Learned,
  sample: Sample,
): Feature {
  const { input } = source;
  const column = input.name;
  if (input.kind !== 'number') {
    throw new Refusal(`The derived feature ${derived.kind} needs a number column, but ${column} is a category.`);
  }
  const { values, fill } = source.cells as NumberCells;
  const cuts = (parts: number) =>
    quantiles(
      team,
      values,
      sample,
      Array.from({ length: parts + 1 }, (_, i) => i / parts),
      fill,
    );
  switch (derived.kind) {
    case 'log':
      // The shift comes from every row used, since held-out rows need a logarithm too.
      return { kind: 'log', column, shift: input.minimum > 0 ? 0 : 1 - Math.floor(input.minimum) };
    case 'polynomial':
      return { kind: 'polynomial', column, degree: derived.degree, centre: roundCentre(team, source, sample) };
    case 'bins': {
      const ends = cuts(derived.count).map(({ lower }) => lower);
      const edges = [...new Set(ends.slice(1))].slice(0, -1);
      return { kind: 'bins', column, edges: edges.length > 0 ? edges : [ends[0]] };
    }
    case 'spline': {
      const knots = [...new Set(cuts(derived.degreesOfFreedom).map(({ exact }) => exact))];
      return { kind: 'spline', column, knots: fewValues(values, fill, sample.rows, knots.length) ?? knots };
    }
  }
}

/** The different values in order, if there are at most `most`. No row could settle a knot between them. */
function fewValues(values: Float64Array, fill: number, rows: Int32Array, most: number): number[] | null {
  const seen = new Set<number>();
  for (let i = 0; i < rows.length && seen.size <= most; i++) {
    seen.add(Number.isNaN(values[rows[i]]) ? fill : values[rows[i]]);
  }
  return seen.size <= most ? [...seen].sort((a, b) => a - b) : null;
}

/** The median, to two digits of the spread, so that a term's name can state it in full. A 0/1 column keeps its 0. */
function roundCentre(team: Team, { input, cells, column }: Learned, sample: Sample): number {
  if (column.kind !== 'number') return 0;
  const { minimum, maximum } = input as NumberInput;
  if (column.integers && maximum - minimum === 1) return minimum;
  const { values, fill } = cells as NumberCells;
  const [low, median, high] = quantiles(team, values, sample, [0.25, 0.5, 0.75], fill).map(({ lower }) => lower);
  const exponent = Math.floor(Math.log10(high - low || maximum - minimum)) - 1;
  const steps = Math.round(median / 10 ** exponent);
  return Number.isSafeInteger(steps) ? Number(`${steps}e${exponent}`) : median;
}

function learnCross(team: Team, a: Learned, b: Learned, sample: Sample): Feature {
  if (a === b) throw new Refusal(`A cross needs two different columns. To square ${a.input.name}, add a polynomial.`);
  return {
    kind: 'cross',
    columns: [a.input.name, b.input.name],
    centres: [roundCentre(team, a, sample), roundCentre(team, b, sample)],
    pairs: 'codes' in a.cells && 'codes' in b.cells ? pairsOn(team, a.cells, b.cells, sample.rows) : [],
  };
}

/** The pairs of levels that occur, references aside, in R's order. */
function pairsOn(team: Team, a: LevelCells, b: LevelCells, rows: Int32Array): [number, number][] {
  const pairs = new Map<number, [number, number]>();
  for (let i = 0; i < rows.length; i++) {
    if (i % 65_536 === 0) team.checkpoint();
    const first = a.positions[a.codes[rows[i]] + 1];
    const second = b.positions[b.codes[rows[i]] + 1];
    if (first > 0 && second > 0 && !pairs.has(pairKey(first, second)))
      pairs.set(pairKey(first, second), [first, second]);
  }
  return [...pairs.values()].sort((p, q) => p[1] - q[1] || p[0] - q[0]);
}
