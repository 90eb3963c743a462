// Classes that have an order: the one that the options give, or one that their labels show.
import { list } from '../format';
import { leaveOutClass, setting } from '../options/fixes';
import { Refusal } from '../results/finding';
import { firstRows, lineOf, type CategoryColumn, type Table } from '../table/table';
import { findLabel, wordsOf } from './names';

/** Each scale rises. Words that share a place have a bar between them. */
const SCALES = [
  'very low|lowest, low, medium|mid|middle|moderate|med|average|intermediate|normal, high, very high|highest|critical',
  'none|no|absent|healthy|normal, minimal|trace, mild|slight|minor|some, moderate, severe|major|serious|marked, very severe|critical|extreme|fatal',
  'very poor|very bad|terrible, poor|bad, fair|average|ok|okay, good, very good, excellent|great',
  'never, rarely|seldom, sometimes|occasionally, often|frequently|usually, very often|always',
  'strongly disagree, disagree, somewhat disagree|slightly disagree, neutral|undecided|neither agree nor disagree, somewhat agree|slightly agree, agree, strongly agree',
  'very dissatisfied|very unsatisfied, dissatisfied|unsatisfied, neutral, satisfied, very satisfied',
  'very unlikely, unlikely, neutral|somewhat likely, likely, very likely',
  'not at all|not, not very|a little|slightly, somewhat|moderately, very|a lot, extremely',
  'very negative, negative, neutral, positive, very positive',
  'xs|extra small, s|small, m|medium, l|large, xl|extra large',
  'bronze, silver, gold, platinum',
  'i|stage i, ii|stage ii, iii|stage iii, iv|stage iv, v',
  'worse, same|unchanged, better|improved',
  '低, 中, 高',
].map((scale) => scale.split(', ').map((place) => place.split('|')));

/** A number, or the one that a grade starts with: 3+, `1 - Never`, `2 = Fair` or `(3) Good`. Not that of `6 months`. */
function numberOf(label: string): number {
  const [, leading] = /^\(?(\d+)(?:\+$|[.):] +\p{L}| *= *\p{L}| [-–] \p{L}| \(\p{L})/u.exec(label) ?? [];
  return Number(leading ?? label);
}

/** The labels from lowest to highest, if they are numbers, numbered, or the words of a known scale. */
export function naturalOrder(labels: string[]): string[] | null {
  const byPlace = (places: number[]) =>
    places.every(Number.isFinite) && new Set(places).size === labels.length
      ? labels.toSorted((a, b) => places[labels.indexOf(a)] - places[labels.indexOf(b)])
      : null;
  const placesIn = (scale: string[][]) =>
    labels
      .map((label) => scale.findIndex((words) => words.includes(wordsOf(label))))
      .map((place) => (place < 0 ? NaN : place));
  return byPlace(labels.map(numberOf)) ?? SCALES.map((scale) => byPlace(placesIn(scale))).find(Boolean) ?? null;
}

const UNORDERED = setting('Model the classes without an order', { ordinal: null });

/** The codes that are `present`, from lowest to highest. A class in the order that no row has lies dormant. */
export function codesInOrder(
  table: Table,
  labels: CategoryColumn,
  present: number[],
  ordinal: true | string[],
): number[] {
  const { name, levels } = labels;
  const order = ordinal === true ? naturalOrder(present.map((code) => levels[code])) : ordinal;
  if (!order?.length)
    throw new Refusal(
      `${order ? 'The order of the classes is empty' : `The classes of ${name} are not numbers`}, so list them in order, from lowest to highest: ${list(levels, 10)}.`,
      [UNORDERED],
    );

  const codes = order.map((label) => findLabel(labels, label)).filter((code) => present.includes(code));
  const twice = codes.find((code, i) => codes.indexOf(code) < i);
  if (twice !== undefined) throw new Refusal(`The order of the classes names ${levels[twice]} twice.`, [UNORDERED]);
  const stray = present.find((code) => !codes.includes(code));
  if (stray === undefined) return codes;
  const [row] = firstRows(table, (at) => labels.codes[at] === stray, 1);
  throw new Refusal(
    `${name} is "${levels[stray]}" on line ${lineOf(table, row)}, which is not in the order of the classes: ${list(order, 10)}.`,
    [leaveOutClass(name, levels[stray]), UNORDERED],
  );
}
