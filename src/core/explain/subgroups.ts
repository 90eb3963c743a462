// With a cross, one column's odds ratio differs along the other. These are its odds ratios within that other's subgroups.
import type { FeatureOf, Input } from '../results/recipe';
import { labelOf, levelsOf, subgroupsOf, typicalValue } from './column-values';
import type { Contrast, TableRow, Units } from './descriptions';
import type { ModelIndex } from './model-index';
import { contrastOf, readAt } from './readings';
import type { TermGroup } from './term-groups';
import { stepOf } from './units';
import { valueText } from './words';

/** More would bury the table. The cross is then folded like any other feature. */
const MOST_ROWS = 60;

/** From one value of a column to another, and the words for that. */
interface Move {
  from: number;
  to: number;
  text: string;
  short: string;
  unit: TableRow['unit'];
}

export interface Subgroup {
  /** "sex = female" */
  label: string;
  move: Move;
  vector: number;
  contrast: () => Contrast;
}

function movesOf(index: ModelIndex, input: Input, units: Units): Move[] {
  const { name } = input;
  if (input.kind === 'category') {
    const [reference, ...others] = input.levels;
    return others.map((level, at) => {
      const text = `${name} = ${level} rather than ${reference}`;
      return { from: 0, to: at + 1, text, short: `${level} vs ${reference}`, unit: null };
    });
  }
  const step = stepOf(index, input, index.plainTerm(name), units);
  const from = step.unit ? typicalValue(input) : input.minimum;
  const move = { ...step, from, to: from + step.size };
  const isStraight = index.byColumn
    .get(name)!
    .every((feature) => ['column', 'cross', 'missing'].includes(index.model.recipe.features[feature].kind));
  if (isStraight || !step.unit) return [move];
  const [start, end] = [move.from, move.to].map((value) => valueText(value, input));
  return [{ ...move, text: `${name} = ${end} rather than ${start}`, short: `${step.short} from ${start}` }];
}

/** The column whose effect is given, and the one that makes the subgroups: the second, unless only the first has levels. */
function sidesOf(index: ModelIndex, { columns }: FeatureOf<'cross'>, swapped: boolean): [Input, Input] {
  const [first, second] = columns.map((name) => index.inputs.get(name)!);
  const hasLevels = (input: Input) => levelsOf(index, input, 1) !== null;
  return (hasLevels(first) && !hasLevels(second)) !== swapped ? [second, first] : [first, second];
}

/** Null for a group that is no cross, or whose subgroups are too many, or lost a term that they need as redundant. */
export function subgroupsIn(index: ModelIndex, { features }: TermGroup, units: Units, swapped: boolean) {
  const { model, family, bases, byFeature } = index;
  const cross = features.length === 1 ? model.recipe.features[features[0]] : null;
  if (cross?.kind !== 'cross' || byFeature[features[0]].length < bases[features[0]].size * family.vectors) return null;
  const [subject, partner] = sidesOf(index, cross, swapped);
  const sizeOf = (input: Input, ofNumber: number) => (input.kind === 'category' ? input.levels.length : ofNumber);
  if ((sizeOf(subject, 2) - 1) * sizeOf(partner, 3) * family.vectors > MOST_ROWS) return null;

  // Two levels that no row has together have no term, and no odds ratio.
  const pairs = new Set(
    cross.pairs.map((pair) => String(subject.name === cross.columns[0] ? pair : pair.toReversed())),
  );
  const occurs = (level: number, subgroup: number) =>
    subject.kind === 'number' || partner.kind === 'number' || subgroup === 0 || pairs.has(String([level, subgroup]));
  const reading = index.byColumn.get(subject.name)!;
  const values = subgroupsOf(index, partner, MOST_ROWS);
  const subgroups = movesOf(index, subject, units).flatMap((move) =>
    values
      .filter((value) => occurs(move.to, value))
      .flatMap((value) =>
        Array.from({ length: family.vectors }, (_, vector): Subgroup => {
          function contrast() {
            const places = new Map([[subject.name, [move.from, move.to]]]).set(partner.name, [value, value]);
            const [from, to] = readAt(index, reading, places);
            return contrastOf(index, vector, from, to);
          }
          return { label: `${partner.name} = ${labelOf(partner, value)}`, move, vector, contrast };
        }),
      ),
  );
  return { columns: [subject.name, partner.name], subgroups };
}
