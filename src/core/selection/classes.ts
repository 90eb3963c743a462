// The target's classes, and which of them is the event.
import { count, list } from '../format';
import { atLeastOffers } from '../formulas/offers';
import { LIMITS } from '../limits';
import { sharedIntegers } from '../math/shared';
import { OPTIONS } from '../options/descriptions';
import { inOrder, readAs } from '../options/fixes';
import type { Options } from '../options/options';
import { dropping } from '../options/outdated';
import { alternatives } from '../options/values';
import { Refusal, type Fix } from '../results/finding';
import type { Model } from '../results/model';
import { asCategory } from '../table/as-category';
import { levelFinder } from '../table/level-finder';
import { measure } from '../table/measure';
import type { CategoryColumn, Column, Table } from '../table/table';
import { eventByWords } from './event';
import { completions, looksLikeCount } from './guess-counts';
import { findLabel, wordsOf } from './names';
import { codesInOrder } from './order';
import { weighCodes } from './rows';
import type { InputSelection, Target } from './selection';
import { refusalAfterDropping } from './too-little';
import { countDistinct } from './unusable';

const COUNT_NAME = /^(n|freq|frequency|counts?|weights?|wt|w)$/;

/** A number column with more values than this is a measurement, and so is one with half as many fractions. */
const NUMBERED_CLASSES = 20;

/** Why a column cannot be a target, or null if it can. */
export function whyNoTarget(table: Table, column: Column): string | null {
  const cells = table.rows - column.missing;
  if (cells === 0) return 'is empty';
  if (column.kind === 'text') return 'holds free text, not classes';
  if (column.kind === 'category') {
    const classes = column.levels.length;
    if (classes > LIMITS.classes) return `has ${count(classes)} classes, and the limit is ${LIMITS.classes}`;
    return classes > NUMBERED_CLASSES && classes > cells / 2
      ? 'is different in most rows, so it holds no classes'
      : null;
  }
  const most = column.integers ? NUMBERED_CLASSES : NUMBERED_CLASSES / 2;
  const limit = Math.max(2, Math.min(most, cells / 2));
  if (column.integers && column.maximum - column.minimum + 1 <= limit) return null;
  if (countDistinct(column, table.rows, limit + 1) <= limit) return null;
  return (
    `is continuous: it has many different numbers, from ${column.minimum} to ${column.maximum}. ` +
    'Logistic regression predicts classes, such as yes and no. If the numbers are codes, read the column as a category'
  );
}

/** Where a column of numbers holds no classes, the rows that the row filter keeps still may. */
export function targetOnKeptRows(table: Table, column: Column): Column {
  const { filter } = table;
  if (!filter?.kept.includes(1) || column.kind !== 'number' || whyNoTarget(table, column) === null) return column;
  const values = column.values.map((value, row) => (filter.kept[row] === 1 ? value : NaN));
  return { ...column, values, ...measure(values) };
}

/** `ordered` says that its numbers are grades, however many there are. */
export function labelsOf(table: Table, column: Column, ordered: boolean): CategoryColumn {
  const fault = whyNoTarget(table, column);
  if (column.kind === 'category' && fault === null) return column;
  if (column.kind !== 'number') throw new Refusal(`The target ${column.name} ${fault}.`);

  const few =
    fault === null ||
    (ordered && countDistinct(column, table.rows, LIMITS.classes + 1) <= LIMITS.classes && column.missing < table.rows);
  const labels = few ? asCategory(column) : null;
  const countable = column.integers && column.minimum >= 0 && column.missing < table.rows;
  if (labels && (ordered || !countable || !looksLikeCount(labels, true))) return labels;

  const ways = countable ? completions(table, column) : [];
  if (labels && !looksLikeCount(labels, ways.length > 0)) return labels;
  const { name } = column;
  const cause = labels
    ? `looks like a count: it has ${labels.levels.length} different numbers, with a handful of rows for each`
    : fault;
  const partners =
    ways.length > 0
      ? ` If it counts events, name the column of its trials or of its non-events, such as ${alternatives(ways.map((way) => way.column))}.`
      : '';
  const others: Fix[] = [inOrder(name, true), readAs(name, 'category')];
  const otherwise = labels
    ? ' If the numbers are grades or codes, make the classes ordinal, or read the column as a category.'
    : '';
  const cuts = atLeastOffers(table, column);
  const cutting = cuts.length > 0 ? ` To predict whether it is high, compute a target such as ${cuts[0].formula}.` : '';
  throw new Refusal(`The target ${name} ${cause}.${partners}${otherwise}${cutting}`, [
    ...ways.map(({ fix }) => fix),
    ...(labels ? others : []),
    ...cuts.map(({ fix }) => fix),
  ]);
}

/** The code of a label that an option names. */
export function codeOf(column: CategoryColumn, label: string, option: 'positive' | 'excludeClasses'): number {
  const code = findLabel(column, label);
  if (code >= 0) return code;
  const { purpose } = OPTIONS[option];
  throw new Refusal(`${column.name} has no class "${label}" ${purpose}. It has ${list(column.levels, 10)}.`, [
    dropping(`Go on without ${label}`, {
      change: { kind: 'forget', named: 'class', names: [label], option },
      note: `${column.name} no longer has the class ${label} ${purpose}, so that setting was dropped.`,
    }),
  ]);
}

export function targetOf(column: Column, labels: CategoryColumn, selection: InputSelection, options: Options): Target {
  const { levels } = labels;
  const { sample, table } = selection;
  const whole = sample.rows.length === table.rows && !sample.weights;
  const weights = whole ? labels.counts : Array.from(weighCodes(labels, sample).subarray(1));
  const present = levels.map((_, code) => code).filter((code) => weights[code] > 0);
  const positive = chosenEvent(labels, options);
  if (present.length < 2 || (positive !== null && weights[positive] === 0)) {
    const fault = present.length < 2 ? `only one class, ${levels[present[0]]},` : `no ${levels[positive!]}`;
    throw refusalAfterDropping(`The target ${column.name} has ${fault} on the rows used.`, selection, options);
  }

  const order = options.ordinal === undefined ? null : codesInOrder(table, labels, present, options.ordinal);
  const event = positive ?? (present.length === 2 ? (order?.[1] ?? defaultEvent(table, labels, present)) : null);
  const others = present.filter((code) => code !== event);
  const groups = event === null ? (order ?? present).map((code) => [code]) : [others, [event]];
  const classOf = new Int32Array(levels.length + 1).fill(-1);
  groups.forEach((codes, position) => codes.forEach((code) => (classOf[code + 1] = position)));
  return {
    column,
    ...(order && event === null && { family: 'ordinal' }),
    classes: groups.map((codes) => (codes.length > 1 ? `not ${levels[event!]}` : levels[codes[0]])),
    labels: recode(labels.codes, classOf),
    counts: groups.map((codes) => codes.reduce((sum, code) => sum + weights[code], 0)),
    pooled: groups[0].length > 1 ? others.map((code) => ({ label: levels[code], count: weights[code] })) : [],
  };
}

/** The code of the event that the options name. While its class is left out, the choice lies dormant. */
function chosenEvent(labels: CategoryColumn, { positive, excludeClasses }: Options): number | null {
  if (positive === undefined) return null;
  const code = codeOf(labels, positive, 'positive');
  return excludeClasses.some((label) => findLabel(labels, label) === code) ? null : code;
}

/**
 * The class that the labels' words point to, and otherwise the rarer. That is judged on the whole file, whichever rows
 * and weights are used, so that no option but the event itself can turn a model round.
 */
function defaultEvent(table: Table, labels: CategoryColumn, [earlier, later]: number[]): number {
  const { levels, counts } = labels;
  const meant = eventByWords(labels.name, [levels[earlier], levels[later]]);
  if (meant !== null) return [earlier, later][meant];
  const sizes = counts[earlier] === counts[later] ? tabulatedSizes(table, labels) : counts;
  return sizes[earlier] < sizes[later] ? earlier : later;
}

/** A table of counts has as many rows for one class as for another. Its column of counts says how large each is. */
function tabulatedSizes(table: Table, labels: CategoryColumn): number[] {
  const column = table.columns.find(({ name, kind }) => kind === 'number' && COUNT_NAME.test(wordsOf(name)));
  if (column?.kind !== 'number') return labels.counts;
  const sizes = labels.levels.map(() => 0);
  labels.codes.forEach((code, row) => {
    if (code >= 0) sizes[code] += column.values[row] || 0;
  });
  return sizes;
}

/** What a model keeps of its target. */
export function describeTarget({ column, family, classes, counts, pooled }: Target): Model['target'] {
  const { name, missingCodes } = column;
  return {
    column: name,
    ...(family && { family }),
    classes,
    counts,
    pooled: pooled.length > 0,
    ...(missingCodes && { missingCodes }),
  };
}

function recode(codes: Int32Array, classOf: Int32Array): Int32Array {
  if (classOf.every((position, slot) => position === slot - 1)) return codes;
  const labels = sharedIntegers(codes.length);
  for (let row = 0; row < codes.length; row++) labels[row] = classOf[codes[row] + 1];
  return labels;
}

/** Finds the position among a model's classes of a label in another file, or -1. */
export function classFinder({ target: { classes, pooled }, recipe, options }: Model): (label: string) => number {
  const find = levelFinder({ levels: classes, numeric: true }, recipe.mergeSpellings);
  if (!pooled) return find;
  // A pooled baseline takes in every label but the event and those that were left out.
  const isLeftOut = (label: string) => findLabel({ levels: options.excludeClasses, numeric: false }, label) >= 0;
  return (label) => (isLeftOut(label) ? -1 : Math.max(0, find(label)));
}
