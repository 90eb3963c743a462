// The phrases that explanations are made of.
import { significant } from '../format';
import type { Model, Term } from '../results/model';
import type { NumberInput } from '../results/recipe';

/** A value of a column, with no more digits than tell it from its neighbours. */
export function valueText(value: number, { minimum, maximum }: NumberInput): string {
  const digits = 4 + Math.ceil(Math.log10(Math.abs(value) / (maximum - minimum)) || 0);
  const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(Math.min(17, Math.max(4, digits))));
  // Years read badly with a separator.
  const size = Math.abs(rounded);
  return size >= 10_000 && size < 1e15
    ? rounded.toLocaleString('en-US', { maximumFractionDigits: 20 })
    : String(rounded);
}

/** "the odds that Churn = Yes", or for softmax "the odds that tier = Gold rather than Bronze". */
export function oddsOf({ target }: Model, term: Term): string {
  const event = `the odds that ${target.column} = ${term.class ?? target.classes[1]}`;
  return target.classes.length > 2 ? `${event} rather than ${target.classes[0]}` : event;
}

/** A change in the log-odds as "12% higher", "74% lower" or "3.20 times as high". */
export function change(logRatio: number): string {
  const factor = Math.exp(Math.abs(logRatio));
  if (logRatio === 0) return 'unchanged';
  if (factor > 1e6) return logRatio > 0 ? 'over a million times as high' : 'under a millionth as high';
  if (logRatio >= Math.LN2) return `${significant(factor)} times as high`;
  if (logRatio < 0 && factor > 50) return `1/${significant(factor, 2)} as high`;
  return `${significant(100 * Math.abs(Math.expm1(logRatio)), 2)}% ${logRatio > 0 ? 'higher' : 'lower'}`;
}

/** "2.9% to 4.1% lower", "1.81 to 3.37 times as high", or "8.5% lower to 2.1% higher". */
export function changeBetween(low: number, high: number): string {
  if (low > 0 && high >= Math.LN2 && Math.exp(high) <= 1e6) return `${significant(Math.exp(low))} to ${change(high)}`;
  const [from, to] = (high < 0 ? [high, low] : [low, high]).map(change);
  const shared = [' higher', ' lower'].find((words) => from.endsWith(words) && to.endsWith(words));
  return `${shared ? from.slice(0, -shared.length) : from} to ${to}`;
}

/** A difference in a number column that a reader can picture, and the words for it. */
export interface Step {
  size: number;
  /** "each increase of 1,000 in income", or "smoke = 1 rather than 0". */
  text: string;
  twoValued: boolean;
}

/** One unit, unless that is tiny or huge beside the column's spread: then the power of ten below the spread. */
export function stepOf(input: NumberInput, term?: Term): Step {
  const { name, minimum, maximum, typical } = input;
  const deviation = term?.deviation ?? (maximum - minimum) / 5;
  // Only a column with nothing between its ends has so great a variance.
  if (term && deviation ** 2 > (1 - 1e-6) * (term.mean - minimum) * (maximum - term.mean)) {
    const text = `${name} = ${valueText(maximum, input)} rather than ${valueText(minimum, input)}`;
    return { size: maximum - minimum, text, twoValued: true };
  }
  const whole = [minimum, maximum, typical].every(Number.isInteger) && maximum - minimum > 1;
  const tooSmall = deviation >= 10 && Math.abs(term?.estimate ?? 0) < 0.01;
  const tooLarge = deviation > 0 && deviation < 0.5 && !whole;
  const size = tooSmall || tooLarge ? Number(`1e${Math.floor(Math.log10(deviation))}`) : 1;
  return { size, text: `each increase of ${significant(size, 1)} in ${name}`, twoValued: false };
}
