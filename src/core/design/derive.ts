// Learns the derived features that the options ask for.
import type { Sample } from '../kernels/matrix';
import { DERIVED } from '../options/derived';
import { keyOf, readsAs } from '../options/derived-rules';
import type { Condition, Derived, Options } from '../options/options';
import { conditionName } from '../options/rule-names';
import { Refusal } from '../results/finding';
import type { Feature, FeatureOf, Input, NumberInput } from '../results/recipe';
import type { Team } from '../team';
import { featureColumns } from './features';
import type { Learned } from './inputs';
import { learnKernel } from './kernel';
import { pairKey, type LevelCells, type NumberCells } from './loops';
import { quantiles } from './quantiles';

/** What is subtracted from a column before it is multiplied. */
type CentreOf = (source: Learned) => number;

/**
 * Each column or what replaces it, in the file's order; then crosses and products; then rules; then a term for each
 * number that was filled; then the kernel, unless that is `known`. Of two equal terms a fit keeps the earlier, so a column's own terms stay.
 */
export function learnFeatures(
  team: Team,
  learned: Learned[],
  sample: Sample,
  options: Options,
  known?: FeatureOf<'kernel'>,
): Feature[] {
  const byName = new Map(learned.map((entry) => [entry.input.name, entry]));
  const sourceOf = (name: string) => byName.get(name.trim())!;
  const requests = new Map(options.derived.map((derived) => [keyOf(derived), derived]));
  // Unscaled terms are a textbook's: x², and not (x − 49)².
  const centreOf: CentreOf = (source) => (options.scaling === 'none' ? 0 : roundCentre(team, source, sample));
  const replacements = new Map<Learned, Feature[]>();
  const crosses: Feature[] = [];
  const rules: Feature[] = [];
  const flagMarks = new Map<Learned, Marks>();
  for (const derived of requests.values()) {
    const sources = featureColumns(derived).map(sourceOf);
    const marks = marksOf(derived);
    const add = (list: Feature[], features: Feature[]) => list.push(...features.map((it) => ({ ...it, ...marks })));
    // A column that turned out constant has nothing to derive from, but the others still have their products.
    if (derived.kind === 'products') add(crosses, learnProducts(sources.filter(Boolean), derived.degree, centreOf));
    else if (!sources.every(Boolean)) continue;
    else if (derived.kind === 'cross') add(crosses, [learnCross(team, sources[0], sources[1], sample, centreOf)]);
    else if (derived.kind === 'rules') add(rules, [learnRules(derived.rules, sourceOf)]);
    else if (derived.kind === 'missing') flagMarks.set(sources[0], marks);
    else {
      if (!replacements.has(sources[0])) replacements.set(sources[0], []);
      add(replacements.get(sources[0])!, [learnSingle(team, derived, sources[0], sample, centreOf)]);
    }
  }

  const kernel = known ?? (options.kernel && learnKernel(team, learned, sample, options.kernel, options.seed));
  const inKernel = new Set(kernel ? featureColumns(kernel) : []);
  const crossed = new Set(crosses.flatMap(featureColumns));
  const inRules = (searched?: true) => new Set(rules.filter((it) => it.searched === searched).flatMap(featureColumns));
  const [inSearchedRules, inOwnRules] = [inRules(true), inRules()];
  const singles = learned.flatMap((entry): Feature[] => {
    const column = entry.input.name;
    const own = replacements.get(entry) ?? [];
    const elsewhere = inKernel.has(column) || (inSearchedRules.has(column) && !inOwnRules.has(column));
    // A cross needs its columns' own slopes beside it, or its centres would change the fit.
    const plain = crossed.has(column) ? !own.some(standsForSlope) : own.length === 0 && !elsewhere;
    return plain ? [{ kind: 'column', column }, ...own] : own;
  });
  const filled = options.missing === 'fill' ? learned.filter(({ column }) => lacksNumbers(column, sample.rows)) : [];
  const missing = filled.map((entry): Feature => ({
    kind: 'missing',
    column: entry.input.name,
    ...flagMarks.get(entry),
  }));
  return singles.concat(crosses, rules, missing, kernel ?? []);
}

type Marks = Pick<Derived, 'strength' | 'searched'>;

const marksOf = ({ strength, searched }: Derived): Marks => ({
  ...(strength && { strength }),
  ...(searched && { searched }),
});

/** Whether a feature takes its column's place even beside a cross. */
function standsForSlope(feature: Feature): boolean {
  return feature.kind === 'log' ? feature.searched === true || feature.from !== undefined : feature.kind !== 'bins';
}

/** What is added to a column with this least value, so that it has a logarithm. */
export const logShift = (minimum: number) => (minimum > 0 ? 0 : 1 - Math.floor(minimum));

const lacksNumbers = (column: Learned['column'], rows: Int32Array) =>
  column.kind === 'number' && column.missing > 0 && rows.some((row) => Number.isNaN(column.values[row]));

const COLUMN_KINDS = { number: 'a number column', category: 'a category' };

function checkKind({ input }: Learned, needed: Input['kind'], subject: string): void {
  if (input.kind === needed) return;
  throw new Refusal(`${subject} needs ${COLUMN_KINDS[needed]}, but ${input.name} is ${COLUMN_KINDS[input.kind]}.`);
}

function numberInput(source: Learned, kind: Derived['kind']): NumberInput {
  checkKind(source, 'number', `The derived feature ${kind}`);
  return source.input as NumberInput;
}

function learnRules(rules: Condition[][], sourceOf: (name: string) => Learned): Feature {
  const learnCondition = (condition: Condition): Condition => {
    const source = sourceOf(condition.column);
    checkKind(source, readsAs(condition), `The condition "${conditionName(condition)}"`);
    return { ...condition, column: source.input.name };
  };
  return { kind: 'rules', rules: rules.map((rule) => rule.map(learnCondition)) };
}

function learnSingle(
  team: Team,
  derived: Exclude<Extract<Derived, { column: string }>, { kind: 'missing' }>,
  source: Learned,
  sample: Sample,
  centreOf: CentreOf,
): Feature {
  if (derived.kind === 'levels') {
    checkKind(source, 'category', 'The derived feature levels');
    return { kind: 'levels', column: source.input.name, levels: derived.levels };
  }
  const input = numberInput(source, derived.kind);
  const column = input.name;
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
    case 'log': {
      // The shift comes from every row used, since held-out rows need a logarithm too.
      const shift = logShift(input.minimum);
      if (derived.from === undefined) return { kind: 'log', column, shift };
      return { kind: 'log', column, shift, from: derived.from + shift > 0 ? derived.from : input.minimum };
    }
    case 'line': {
      const { from, to } = derived;
      const caps = { ...(from !== undefined && { from }), ...(to !== undefined && { to }) };
      return from === undefined && to === undefined ? { kind: 'column', column } : { kind: 'line', column, ...caps };
    }
    case 'ramps': {
      const knots =
        derived.knots ?? new Set(cuts(derived.count ?? DERIVED.ramps.size.default).map(({ lower }) => lower));
      return { kind: 'ramps', column, knots: [...knots] };
    }
    case 'polynomial':
      return { kind: 'polynomial', column, degree: derived.degree, centre: centreOf(source) };
    case 'bins': {
      const side = derived.right === false ? { right: false as const } : {};
      if (derived.edges) {
        const bins: Bins = { kind: 'bins', column, edges: derived.edges, ...side };
        return withoutEmptyBins(bins, source.cells as NumberCells, sample.rows);
      }
      // The end of the range that an edge would leave with no rows beyond it is no edge.
      const ends = cuts(derived.count).map(({ lower }) => lower);
      const idle = derived.right === false ? ends[0] : ends.at(-1);
      const edges = [...new Set(ends.slice(1, -1))].filter((edge) => edge !== idle);
      const only = derived.right === false ? ends.at(-1)! : ends[0];
      return { kind: 'bins', column, edges: edges.length > 0 ? edges : [only], ...side };
    }
    case 'spline': {
      const knots = [...new Set(cuts(derived.degreesOfFreedom).map(({ exact }) => exact))];
      return { kind: 'spline', column, knots: fewValues(values, fill, sample.rows, knots.length) ?? knots };
    }
  }
}

type Bins = FeatureOf<'bins'>;

/** A bin without rows joins the next that has some, or else the one before. The feature needs one edge at least. */
function withoutEmptyBins(bins: Bins, { values, fill }: NumberCells, rows: Int32Array): Bins {
  const { edges, right } = bins;
  const held = new Set<number>();
  for (let i = 0; i < rows.length && held.size <= edges.length; i++) {
    const value = Number.isNaN(values[rows[i]]) ? fill : values[rows[i]];
    let bin = 0;
    while (right === false ? value >= edges[bin] : value > edges[bin]) bin++;
    held.add(bin);
  }
  const highest = Math.max(...held);
  const used = edges.filter((_, bin) => held.has(bin) && bin < highest);
  return { ...bins, edges: used.length > 0 ? used : edges.slice(0, 1) };
}

/** The different values in order, if there are at most `most`. No row could settle a knot between them. */
function fewValues(values: Float64Array, fill: number, rows: Int32Array, most: number): number[] | null {
  const seen = new Set<number>();
  for (let i = 0; i < rows.length && seen.size <= most; i++) {
    seen.add(Number.isNaN(values[rows[i]]) ? fill : values[rows[i]]);
  }
  return seen.size <= most ? [...seen].sort((a, b) => a - b) : null;
}

const hasTwoValues = ({ input, column }: Pick<Learned, 'input' | 'column'>) =>
  input.kind === 'number' && column.kind === 'number' && column.integers && input.maximum - input.minimum === 1;

/** The median, to two digits of the spread, so that a term's name can state it in full. A 0/1 column keeps its 0. */
function roundCentre(team: Team, { input, cells, column }: Learned, sample: Sample): number {
  if (column.kind !== 'number') return 0;
  const { minimum, maximum } = input as NumberInput;
  if (hasTwoValues({ input, column })) return minimum;
  const { values, fill } = cells as NumberCells;
  const [low, median, high] = quantiles(team, values, sample, [0.25, 0.5, 0.75], fill).map(({ lower }) => lower);
  const exponent = Math.floor(Math.log10(high - low || maximum - minimum)) - 1;
  const steps = Math.round(median / 10 ** exponent);
  return Number.isSafeInteger(steps) ? Number(`${steps}e${exponent}`) : median;
}

/** Each way to share a degree among columns, none above its `highest` power: x², xy, y². */
function sharings(degree: number, highest: number[]): number[][] {
  if (highest.length === 0) return degree === 0 ? [[]] : [];
  const most = Math.min(degree, highest[0]);
  const firsts = Array.from({ length: most + 1 }, (_, less) => most - less);
  return firsts.flatMap((first) => sharings(degree - first, highest.slice(1)).map((rest) => [first, ...rest]));
}

function learnProducts(sources: Learned[], degree: number, centreOf: CentreOf): Feature[] {
  const inputs = sources.map((source) => numberInput(source, 'products'));
  // The square of a 0/1 column is that column again.
  const highest = sources.map((source) => (hasTwoValues(source) ? 1 : degree));
  const powers = Array.from({ length: degree - 1 }, (_, more) => sharings(more + 2, highest)).flat();
  // The powers of a column that lies far from 0 are all but collinear. One that lies about 0 can stay as it is.
  const centres = inputs.map(({ minimum, maximum }, at) => (minimum < 0 && maximum > 0 ? 0 : centreOf(sources[at])));
  return powers.length > 0 ? [{ kind: 'products', columns: inputs.map(({ name }) => name), centres, powers }] : [];
}

function learnCross(team: Team, a: Learned, b: Learned, sample: Sample, centreOf: CentreOf): Feature {
  if (a === b) throw new Refusal(`A cross needs two different columns. To square ${a.input.name}, add a polynomial.`);
  return {
    kind: 'cross',
    columns: [a.input.name, b.input.name],
    centres: [centreOf(a), centreOf(b)],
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
