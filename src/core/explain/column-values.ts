// The values of a column at which a model is worth reading. A level's value is its position among the input's levels.
import { byName } from '../format';
import type { Input, NumberInput } from '../results/recipe';
import { naturalOrder } from '../selection/order';
import type { ModelIndex } from './model-index';
import { isTwoValued } from './units';
import { valueText } from './words';

/** Of a category with more, a chart has the commonest. */
export const MOST_LEVELS = 20;
export const MOST_SUBGROUPS = 6;

/** The least of 1, 2 or 5 times a power of ten that reaches `size`. */
export function roundStep(size: number): number {
  const power = Math.floor(Math.log10(size));
  return [1, 2, 5, 10].map((factor) => Number(`${factor}e${power}`)).find((step) => step >= size) ?? size;
}

export const typicalValue = (input: Input): number =>
  input.kind === 'number' ? input.typical : input.levels.indexOf(input.typical);

export const labelOf = (input: Input, value: number): string =>
  input.kind === 'number' ? valueText(value, input) : input.levels[value];

/** Some things that each have a level, along the levels' own scale if they have one, and otherwise by name. */
export function inReadingOrder<Item>(items: Item[], levelOf: (item: Item) => string): Item[] {
  const levels = [...new Set(items.map(levelOf))];
  const order = (levels.length <= MOST_LEVELS && naturalOrder(levels)) || levels.sort(byName);
  const places = new Map(order.map((level, place) => [level, place]));
  return items.toSorted((a, b) => places.get(levelOf(a))! - places.get(levelOf(b))!);
}

/** A category's levels, or the two values of a number that has no others. Null for any other number. */
export function levelsOf(index: ModelIndex, input: Input, most: number): number[] | null {
  const bins = index.observed.get(input.name)?.bins;
  if (input.kind === 'number') {
    const term = index.plainTerm(input.name);
    const twoValued = term ? isTwoValued(input, term) : bins?.length === 2 && input.maximum - input.minimum === 1;
    return twoValued ? [input.minimum, input.maximum] : null;
  }
  const shares = new Map(bins);
  const commonestFirst = [...input.levels.keys()].sort((a, b) => (shares.get(b) ?? 0) - (shares.get(a) ?? 0));
  return commonestFirst.slice(0, most).sort((a, b) => a - b);
}

/** The training range, less any far-out values. */
export function rangeOf({ observed }: ModelIndex, { name, minimum, maximum }: NumberInput): [number, number] {
  const own = observed.get(name);
  if (!own) return [minimum, maximum];
  const low = Math.max(minimum, own.bins[0][0] - own.width / 2);
  const high = Math.min(maximum, own.bins.at(-1)![0] + own.width / 2);
  return low < high ? [low, high] : [minimum, maximum];
}

export const evenValues = ([low, high]: [number, number], count: number): number[] =>
  Array.from({ length: count }, (_, i) => (i === count - 1 ? high : low + ((high - low) * i) / (count - 1)));

/** About the value that a share of the rows lie below. Where the rows' spread is not known, they crowd near the typical value. */
export function quantileOf({ observed }: ModelIndex, input: NumberInput, share: number): number {
  const { name, minimum, maximum, typical } = input;
  const own = observed.get(name);
  if (!own) return typical + ((share < 0.5 ? minimum : maximum) - typical) * Math.abs(2 * share - 1) ** 2.5;
  let left = share * own.bins.reduce((sum, [, weight]) => sum + weight, 0);
  for (const [middle, weight] of own.bins) {
    if (left <= weight && weight > 0)
      return Math.min(maximum, Math.max(minimum, middle + own.width * (left / weight - 0.5)));
    left -= weight;
  }
  return maximum;
}

/** Its levels, or else a low, a middle and a high round value. */
export function subgroupsOf(index: ModelIndex, input: Input, most = MOST_SUBGROUPS): number[] {
  const levels = levelsOf(index, input, most);
  if (levels || input.kind === 'category') return levels!;
  const { minimum, maximum, typical } = input;
  const values = [0.1, 0.5, 0.9].map((share) => quantileOf(index, input, share));
  const step = roundStep((values[2] - values[0] || maximum - minimum) / 15);
  const unit = [minimum, maximum, typical].every(Number.isInteger) && maximum - minimum > 1 ? Math.max(1, step) : step;
  const rounded = values.map((value) => Number((Math.round(value / unit) * unit).toPrecision(15)));
  const distinct = [...new Set(rounded.map((value) => Math.min(maximum, Math.max(minimum, value || 0))))];
  return distinct.length > 1 ? distinct : [minimum, maximum];
}
