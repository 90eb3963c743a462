// Learns a recipe on some rows, and lays its terms out as a matrix over all of them.
import { count, significant } from '../format';
import type { CategoryTerms, Matrix, NumberTerm, Sample } from '../kernels/matrix';
import { sharedIntegers } from '../math/shared';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Feature, Recipe } from '../results/recipe';
import { rangeOn } from '../selection/rows';
import { checkTerms } from '../selection/select';
import type { InputSelection } from '../selection/selection';
import type { Team } from '../team';
import { basesOf, countTerms, termChosen, termValues, type Basis } from './basis';
import { compute, DERIVED_CELLS } from './compute';
import { learnFeatures } from './derive';
import type { Design, DesignTerm } from './design';
import { INTERCEPT } from './features';
import { learnInputs, spreadOf, typicalRows, type Learned, type Spread } from './inputs';
import type { LevelCells } from './loops';
import { isZeroOrOne, packSparseColumns } from './sparse';
import { factorMaker, lineTerm } from './unstored';

/** `whole` is the design of all the rows, where the sample is a fold. What the fold would learn the same is taken from it. */
export function learnDesign(
  team: Team,
  selection: InputSelection,
  sample: Sample,
  options: Options,
  whole?: Design,
): Design {
  const inputs = learnInputs(team, selection, sample, options, whole?.inputs);
  if (whole && options.derived.length === 0 && inputs.every((input, i) => input === whole.inputs[i])) return whole;

  // A kernel is dear to compute, and learns nothing of the target. So every fold has that of all the rows.
  const kernel = whole?.recipe.features.find((feature) => feature.kind === 'kernel');
  const features = learnFeatures(team, inputs, sample, options, kernel);
  const recipe: Recipe = { inputs: inputs.map(({ input }) => input), features, mergeSpellings: options.mergeSpellings };
  const bases = basesOf(recipe);
  const size = countTerms(bases);
  checkTerms(size);
  checkMemory(recipe, bases, selection.table.rows);

  const positions = new Map(inputs.map(({ input }, position) => [input.name, position]));
  const matrix: Matrix = { size, numbers: [], categories: [] };
  const unseen: Design['unseen'] = [];
  /** The term of each input that is a number column as it stands in the table. */
  const plainNumbers = new Map<number, NumberTerm>();
  const known = sameInFolds(whole);
  const inputOf = (name: string) => inputs[positions.get(name)!];
  const factors = factorMaker(inputOf, options.mergeSpellings);
  features.forEach((feature, position) => {
    const basis = bases[position];
    const plain = feature.kind === 'column' ? inputOf(feature.column) : null;
    if (plain?.column.kind === 'category') {
      const { codes, positions: levels } = plain.cells as LevelCells;
      matrix.categories.push({ codes, terms: levels.map((level) => (level > 0 ? basis.first + level - 1 : -1)) });
      const unseenCodes = codesWithoutLevel(levels, options.missing === 'fill' && plain.column.missing > 0);
      if (unseenCodes.length > 0) unseen.push({ feature: position, codes, unseenCodes });
    } else if (plain && (plain.column.missing === 0 || plain.input.fill === null)) {
      const { name, values } = plain.column;
      const spread = isZeroOrOne(plain.column) ? { centre: plain.spread!.centre, scale: 1 } : plain.spread!;
      matrix.numbers.push(numberTerm(basis.first, values, spread, selection.ranges.get(name)!));
      plainNumbers.set(positions.get(name)!, matrix.numbers.at(-1)!);
    } else if (feature.kind === 'line' || (feature.kind === 'column' && feature.searched)) {
      // The spread of all the rows serves a fold too, which can then start from their fit.
      const input = positions.get(feature.column)!;
      const caps = feature.kind === 'line' ? feature : {};
      matrix.numbers.push({
        term: basis.first,
        ...lineTerm(inputs[input], caps, (whole?.inputs ?? inputs)[input].spread!),
      });
    } else if (feature.kind === 'ramps' || feature.kind === 'rules') {
      factors.termsOf(feature).forEach((own, term) => matrix.numbers.push({ term: basis.first + term, ...own }));
    } else if (feature.kind === 'levels') {
      const { codes } = inputOf(feature.column).cells as LevelCells;
      const terms = factors.placesAmong(feature.column, feature.levels).map((at) => (at < 0 ? -1 : basis.first + at));
      matrix.categories.push({ codes, terms });
    } else if (known.has(featureKey(feature))) {
      matrix.numbers.push({ ...known.get(featureKey(feature))!, term: basis.first });
    } else if (feature.kind === 'missing') {
      const values = compute(team, termValues(basis), cellsOfAll(inputs), selection.table.rows);
      matrix.numbers.push(numberTerm(basis.first, values, { centre: 0, scale: 1 }, [0, 1]));
    } else if (whole && feature === kernel) {
      const own = whole.matrix.numbers.slice(-basis.size);
      matrix.numbers.push(...own.map((number, term) => ({ ...number, term: basis.first + term })));
    } else if (basis.level) matrix.categories.push(computeLevels(team, basis, inputs, selection.table.rows));
    else matrix.numbers.push(...computeNumbers(team, feature, basis, inputs, selection, sample));
  });

  const sparse = whole ? whole.sparse : packSparseColumns(team, selection, [...plainNumbers.keys()]);
  if (sparse) {
    const packed = sparse.inputs.map((input) => Object.assign(plainNumbers.get(input)!, IN_SLOTS));
    const terms = Int32Array.from([-1, ...packed.map(({ term }) => term)]);
    matrix.slots = sparse.slots.map((codes) => ({ codes, terms }));
  }
  const zeroOrOne = [...plainNumbers]
    .filter(([input]) => isZeroOrOne(inputs[input].column))
    .map(([, { term }]) => term)
    .concat(features.flatMap((feature, position) => flagsOf(feature).map((term) => bases[position].first + term)));
  const unscaled = options.scaling === 'none';
  const terms = listTerms(bases, new Set(zeroOrOne));
  if (options.derived.length > 0) numberRepeats(terms);
  return { recipe, inputs, terms, matrix, unseen, sparse, unscaled };
}

/** The positions of a derived feature's number terms that hold only 0 and 1. */
function flagsOf(feature: Feature): number[] {
  if (feature.kind !== 'rules') return feature.kind === 'missing' ? [0] : [];
  return feature.rules.flatMap((rule, term) => (rule.some((condition) => 'from' in condition) ? [] : term));
}

const featureKey = (feature: Feature) => ('column' in feature ? `${feature.kind} ${feature.column}` : '');

/** By their features' keys, the stored terms that are the same in every fold. A logarithm is, unless a fold's fill enters it. */
function sameInFolds(whole?: Design): Map<string, NumberTerm> {
  const complete = new Set(whole?.inputs.flatMap(({ column }) => (column.missing === 0 ? column.name : [])));
  return new Map(
    whole?.matrix.numbers.flatMap((number) => {
      const feature = whole.recipe.features[whole.terms[number.term].feature!];
      const same = feature.kind === 'missing' || (feature.kind === 'log' && complete.has(feature.column));
      return same ? [[featureKey(feature), number] as const] : [];
    }),
  );
}

const IN_SLOTS = { centre: 0, scale: 1, reach: 1, inSlots: true } as const;

/** `levels` has a level's position at [code + 1]. A missing cell, whose code is -1, counts only if it is to be filled. */
function codesWithoutLevel(levels: Int32Array, filled: boolean): number[] {
  const codes: number[] = [];
  for (let code = filled ? -1 : 0; code < levels.length - 1; code++) if (levels[code + 1] < 0) codes.push(code);
  return codes;
}

const cellsOfAll = (inputs: Learned[]) => inputs.map(({ cells }) => cells);

function computeLevels(team: Team, basis: Basis, inputs: Learned[], rows: number): CategoryTerms {
  const codes = sharedIntegers(rows);
  codes.set(compute(team, [termChosen(basis)], cellsOfAll(inputs), rows));
  const terms = Int32Array.from({ length: basis.size + 2 }, (_, slot) => (slot > 1 ? basis.first + slot - 2 : -1));
  return { codes, terms };
}

function computeNumbers(
  team: Team,
  feature: Feature,
  basis: Basis,
  inputs: Learned[],
  selection: InputSelection,
  sample: Sample,
): NumberTerm[] {
  const { rows } = selection.table;
  const computed = compute(team, termValues(basis), cellsOfAll(inputs), rows);
  const few = typicalRows(sample);
  return Array.from({ length: basis.size }, (_, term) => {
    team.checkpoint();
    const values = computed.subarray(term * rows, (term + 1) * rows);
    const spread = spreadOf(values, few, sample.rows);
    // A row's kernel terms have a length of at most 1, and their penalty is meant for that scale.
    if (feature.kind === 'kernel') return numberTerm(basis.first + term, values, { ...spread, scale: 1 }, [-1, 1]);
    return numberTerm(basis.first + term, values, spread, rangeOn(values, selection.sample.rows));
  });
}

function numberTerm(term: number, values: Float64Array, { centre, scale }: Spread, [least, greatest]: number[]) {
  return { term, values, centre, scale, reach: Math.max(greatest - centre, centre - least) / scale };
}

function listTerms(bases: Basis[], zeroOrOne: Set<number>): DesignTerm[] {
  const terms: DesignTerm[] = [{ name: INTERCEPT, index: 0, feature: null, level: null, indicator: false }];
  bases.forEach((basis, feature) => {
    for (let term = 0; term < basis.size; term++) {
      const [index, level] = [basis.first + term, basis.level?.(term) ?? null];
      terms.push({ name: basis.name(term), index, feature, level, indicator: level !== null || zeroOrOne.has(index) });
    }
  });
  return terms;
}

/** Two rules may differ only in levels that their names leave out. The later one is then numbered. */
function numberRepeats(terms: DesignTerm[]): void {
  const taken = new Set<string>();
  for (const term of terms) {
    const { name } = term;
    for (let repeat = 2; taken.has(term.name); repeat++) term.name = `${name} (${repeat})`;
    taken.add(term.name);
  }
}

/** These take no memory, or no more than their own column. */
const UNCOUNTED: Feature['kind'][] = ['column', 'missing', 'line', 'ramps', 'levels', 'rules'];

function checkMemory({ features }: Recipe, bases: Basis[], rows: number) {
  const columns = bases.reduce(
    (sum, { level, size }, i) => sum + (UNCOUNTED.includes(features[i].kind) ? 0 : level ? 1 : size),
    0,
  );
  if (columns * rows <= DERIVED_CELLS) return;
  const gibibytes = (cells: number) => `${significant((8 * cells) / 2 ** 30, 2)} GiB`;
  throw new Refusal(
    `The derived and kernel terms would take ${gibibytes(columns * rows)} of memory (${count(columns)} terms on ` +
      `${count(rows)} rows), and the limit is ${gibibytes(DERIVED_CELLS)}. Use fewer derived features or kernel centres.`,
  );
}
