// Learns a recipe on some rows, and lays its terms out as a matrix over all of them.
import { count, significant } from '../format';
import type { Matrix, Sample } from '../kernels/matrix';
import { DENSE_TERMS } from '../limits';
import { sharedIntegers } from '../math/shared';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { Recipe } from '../results/recipe';
import { rangeOn } from '../selection/rows';
import { checkTerms } from '../selection/select';
import type { InputSelection } from '../selection/selection';
import type { Team } from '../team';
import { basesOf, countTerms, termChosen, termValues, type Basis } from './basis';
import { compute, DERIVED_CELLS } from './compute';
import { learnFeatures } from './derive';
import type { Design, DesignTerm } from './design';
import { INTERCEPT } from './features';
import { glanceAt, learnInputs, spreadOf, type Spread } from './inputs';
import type { LevelCells } from './loops';

export function learnDesign(team: Team, selection: InputSelection, sample: Sample, options: Options): Design {
  const learned = learnInputs(team, selection, sample, options);
  const recipe: Recipe = {
    inputs: learned.map(({ input }) => input),
    features: learnFeatures(team, learned, sample, options),
    mergeSpellings: options.mergeSpellings,
  };
  const bases = basesOf(recipe);
  const size = countTerms(bases);
  const { rows } = selection.table;
  checkTerms(size);
  checkMemory(recipe, bases, rows);
  for (const input of recipe.inputs) if (input.kind === 'category' && size > DENSE_TERMS) input.unseen = 'no-effect';

  const byName = new Map(learned.map((entry) => [entry.input.name, entry]));
  const allCells = learned.map(({ cells }) => cells);
  const glance = glanceAt(sample);
  const matrix: Matrix = { size, numbers: [], categories: [] };
  const unseen: Design['unseen'] = [];
  recipe.features.forEach((feature, position) => {
    const basis = bases[position];
    const plain = feature.kind === 'column' ? byName.get(feature.column)! : null;
    if (plain?.column.kind === 'category') {
      const { codes, positions } = plain.cells as LevelCells;
      matrix.categories.push({ codes, terms: positions.map((level) => (level > 0 ? basis.first + level - 1 : -1)) });
      const unseenCodes: number[] = [];
      const least = options.missing === 'fill' && plain.column.missing > 0 ? -1 : 0;
      for (let code = least; code < positions.length - 1; code++) if (positions[code + 1] < 0) unseenCodes.push(code);
      if (unseenCodes.length > 0) unseen.push({ feature: position, codes, unseenCodes });
    } else if (plain && (plain.column.missing === 0 || plain.input.fill === null)) {
      const range = selection.ranges.get(plain.input.name)!;
      matrix.numbers.push(numberTerm(basis.first, plain.column.values, plain.spread!, range));
    } else if (basis.level) {
      const codes = sharedIntegers(rows);
      codes.set(compute(team, [termChosen(basis)], allCells, rows));
      const terms = Int32Array.from({ length: basis.size + 2 }, (_, slot) => (slot > 1 ? basis.first + slot - 2 : -1));
      matrix.categories.push({ codes, terms });
    } else {
      const computed = compute(team, termValues(basis), allCells, rows);
      for (let term = 0; term < basis.size; term++) {
        team.checkpoint();
        const values = computed.subarray(term * rows, (term + 1) * rows);
        const spread = spreadOf(values, glance, sample.rows);
        // A row's kernel terms have a length of at most 1, and their penalty is meant for that scale.
        if (feature.kind === 'kernel') spread.scale = 1;
        const range = feature.kind === 'kernel' ? [-1, 1] : rangeOn(values, selection.sample.rows);
        matrix.numbers.push(numberTerm(basis.first + term, values, spread, range));
      }
    }
  });
  return { recipe, terms: listTerms(bases), matrix, unseen };
}

function numberTerm(term: number, values: Float64Array, { centre, scale }: Spread, [least, greatest]: number[]) {
  return { term, values, centre, scale, reach: Math.max(greatest - centre, centre - least) / scale };
}

function listTerms(bases: Basis[]): DesignTerm[] {
  const terms: DesignTerm[] = [{ name: INTERCEPT, index: 0, feature: null, level: null }];
  bases.forEach((basis, feature) => {
    for (let term = 0; term < basis.size; term++) {
      terms.push({ name: basis.name(term), index: basis.first + term, feature, level: basis.level?.(term) ?? null });
    }
  });
  return terms;
}

function checkMemory({ features }: Recipe, bases: Basis[], rows: number) {
  const columns = bases.reduce(
    (sum, { level, size }, i) => sum + (features[i].kind === 'column' ? 0 : level ? 1 : size),
    0,
  );
  if (columns * rows <= DERIVED_CELLS) return;
  const gibibytes = (cells: number) => `${significant((8 * cells) / 2 ** 30, 2)} GiB`;
  throw new Refusal(
    `The derived and kernel terms would take ${gibibytes(columns * rows)} of memory (${count(columns)} terms on ` +
      `${count(rows)} rows), and the limit is ${gibibytes(DERIVED_CELLS)}. Use fewer derived features or kernel centres.`,
  );
}
