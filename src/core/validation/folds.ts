// How rows are split into folds: seeded and stratified, and never through a group. Nothing else knows how a split is made.
// What goes to a fold is a row, a whole group, or one of the cases that a weighted row stands for. Those of each class go
// to the folds in turn, in an order that is shuffled after every round.
import type { Sample } from '../kernels/matrix';
import { pickRows } from '../kernels/sample';
import { random, shuffle } from '../math/random';
import { cellsAt, sequence, sharedFloats, sharedIntegers } from '../math/shared';
import { moved, sum } from '../math/vector';
import type { Options } from '../options/options';
import { casesByClass } from '../selection/cases';
import type { Groups, Selection } from '../selection/selection';

export interface Fold {
  training: Sample;
  heldOut: Sample;
}

type Rows = Pick<Selection, 'sample' | 'target' | 'weightKind' | 'groups' | 'source'>;
/** What is never split: for each row its unit, and how many units there are. */
export type Units = Pick<Groups, 'codes' | 'count'>;

/** Gives the fold of a class's next unit, or -1 for a class of one: that is never held out, so every fold can learn it. */
type PickFold = (label: number) => number;

function foldPicker(units: number[], count: number, seed: number): PickFold {
  const next = random(seed);
  const rounds = units.map(() => Int32Array.from({ length: count }, (_, fold) => fold));
  const left = new Int32Array(units.length);
  return (label) => {
    if (units[label] < 2) return -1;
    if (left[label] === 0) left[label] = shuffle(rounds[label], next).length;
    return rounds[label][--left[label]];
  };
}

/** The rows whose `sides` entry is `side`, and the others. */
export function splitSample(sample: Sample, sides: Int8Array, side: number): Fold {
  let size = 0;
  for (let i = 0; i < sides.length; i++) size += +(sides[i] === side);
  const [heldOut, training] = [new Int32Array(size + 1), new Int32Array(sides.length - size + 1)];
  // Writing each position to both lists, and keeping it in one, needs no branch.
  for (let i = 0, held = 0; i < sides.length; i++) {
    heldOut[held] = training[i - held] = i;
    held += +(sides[i] === side);
  }
  return { training: pickRows(sample, training.subarray(0, -1)), heldOut: pickRows(sample, heldOut.subarray(0, -1)) };
}

const wholeRows = (sample: Sample, foldOf: Int8Array, count: number) =>
  Array.from({ length: count }, (_, fold) => splitSample(sample, foldOf, fold));

function withWeights(rows: Int32Array, all: Float64Array): Sample {
  let count = 0;
  for (let i = 0; i < all.length; i++) count += +(all[i] > 0);
  const sample = { rows: sharedIntegers(count), weights: sharedFloats(count), total: 0 };
  for (let i = 0, kept = 0; i < rows.length; i++) {
    if (!(all[i] > 0)) continue;
    sample.rows[kept] = rows[i];
    sample.total += sample.weights[kept++] = all[i];
  }
  return sample;
}

/** A row that stands for several cases is shared among the folds. */
function sharedRows(
  { sample: { rows }, target: { labels } }: Rows,
  weights: Float64Array,
  count: number,
  pickFold: PickFold,
): Fold[] {
  const shares = Array.from({ length: count }, () => new Float64Array(rows.length));
  for (let i = 0; i < rows.length; i++) {
    const each = Math.floor(weights[i] / count);
    for (let fold = 0; fold < count; fold++) shares[fold][i] = each;
    for (let rest = weights[i] - each * count; rest > 0; rest--) {
      const fold = pickFold(labels[rows[i]]);
      if (fold >= 0) shares[fold][i] += Math.min(rest, 1);
    }
  }
  return shares.map((share) => ({
    heldOut: withWeights(rows, share),
    training: withWeights(rows, moved(weights, -1, share)),
  }));
}

/** For each class, how many groups have it. And for each group the class by which it is placed: the one that fewest have. */
function classesOfGroups({ sample: { rows }, target: { labels, classes } }: Rows, { codes, count }: Units) {
  const has = new Uint8Array(count * classes.length);
  const groupsWith = classes.map(() => 0);
  for (let i = 0; i < rows.length; i++) {
    const at = codes[rows[i]] * classes.length + labels[rows[i]];
    groupsWith[labels[rows[i]]] += 1 - has[at];
    has[at] = 1;
  }
  const rarestFirst = [...classes.keys()].sort((a, b) => groupsWith[a] - groupsWith[b]);
  const rarest = new Int32Array(count).fill(-1);
  for (const label of rarestFirst.toReversed()) {
    for (let group = 0; group < count; group++) if (has[group * classes.length + label]) rarest[group] = label;
  }
  return { groupsWith, rarest, rarestFirst };
}

function wholeGroups(selection: Rows, groups: Units, { folds, seed }: Pick<Options, 'folds' | 'seed'>): Fold[] {
  const { groupsWith, rarest, rarestFirst } = classesOfGroups(selection, groups);
  const count = countFolds(groupsWith, folds);
  // One run of turns through all the classes leaves no fold empty.
  const shuffled = shuffle(sequence(groups.count), random(seed));
  const foldOfGroup = new Int8Array(groups.count).fill(-1);
  let turn = 0;
  for (const label of rarestFirst.filter((own) => groupsWith[own] > 1)) {
    for (let i = 0; i < shuffled.length; i++)
      if (rarest[shuffled[i]] === label) foldOfGroup[shuffled[i]] = turn++ % count;
  }
  const { rows } = selection.sample;
  return wholeRows(
    selection.sample,
    new Int8Array(rows.length).map((_, i) => foldOfGroup[groups.codes[rows[i]]]),
    count,
  );
}

/** Fewer than are wanted where the second largest class has too few units to go round. */
const countFolds = (units: number[], wanted: number) =>
  Math.max(2, Math.min(wanted, units.toSorted((a, b) => b - a)[1]));

/** With each class in this many rows of the file, no fold misses a row much. */
const PLENTY_OF_ROWS = 200;

/** The trials of one row of the file may be alike. */
export const rowsOfTrials = ({ source }: Pick<Rows, 'source'>): Units | null =>
  source ? { codes: source.rows, count: source.selection.table.rows } : null;

/** A row's trials stay together if the rows are plenty. */
function wholeRowsOfTrials(selection: Rows): Units | null {
  if (!selection.source) return null;
  const { rows } = selection.sample;
  const withEvents = sum(cellsAt(selection.target.labels, rows));
  return Math.min(withEvents, rows.length - withEvents) >= PLENTY_OF_ROWS ? rowsOfTrials(selection) : null;
}

/** `copies` are rows that must stay together though the selection has no groups. */
export function makeFolds(selection: Rows, options: Pick<Options, 'folds' | 'seed'>, copies?: Units | null): Fold[] {
  const { sample, weightKind, target } = selection;
  const groups = selection.groups ?? wholeRowsOfTrials(selection) ?? copies;
  if (groups) return wholeGroups(selection, groups, options);

  const cases = casesByClass(selection);
  const count = countFolds(cases, options.folds);
  const pickFold = foldPicker(cases, count, options.seed);
  if (sample.weights && weightKind === 'frequency') return sharedRows(selection, sample.weights, count, pickFold);
  const foldOf = new Int8Array(sample.rows.length);
  for (let i = 0; i < foldOf.length; i++) foldOf[i] = pickFold(target.labels[sample.rows[i]]);
  return wholeRows(sample, foldOf, count);
}

/** Why no rows can be held out, or null if some can. */
export function whyNoFolds(selection: Rows, { folds }: Pick<Options, 'folds'>): string | null {
  if (folds === 0) return 'Validation is switched off: the number of folds is 0.';
  const { groups, target } = selection;
  const single = (groups ? classesOfGroups(selection, groups).groupsWith : casesByClass(selection)).findIndex(
    (units) => units < 2,
  );
  const unit = groups ? `group of ${groups.column.name}` : 'row';
  return single < 0
    ? null
    : `Only one ${unit} has ${target.column.name} = ${target.classes[single]}, so it cannot be both learned and held out.`;
}
