// The phrases that explanations are made of.
import { familyFor } from '../family/response';
import { eventText, significant, withThousands } from '../format';
import type { Model, Term } from '../results/model';
import type { NumberInput } from '../results/recipe';

/** A value of a column, with no more digits than tell it from its neighbours. */
export function valueText(value: number, { minimum, maximum }: NumberInput): string {
  const digits = 4 + Math.ceil(Math.log10(Math.abs(value) / (maximum - minimum)) || 0);
  const rounded = Number.isInteger(value) ? value : Number(value.toPrecision(Math.min(17, Math.max(4, digits))));
  // Years read badly with a separator.
  const size = Math.abs(rounded);
  return size >= 10_000 && size < 1e15 ? withThousands(String(rounded)) : String(rounded);
}

/** A place along a curve that runs between `ends`, to about a hundredth of its length. */
export function roughText(value: number, input: NumberInput, ends: [number, number]): string {
  const unit = 10 ** Math.floor(Math.log10((ends[1] - ends[0]) / 10));
  const rounded = Number((Math.round(value / unit) * unit).toPrecision(15)) || 0;
  const isExact = ends.includes(value);
  return valueText(isExact ? value : rounded, input);
}

/** "the odds that Churn = Yes", "the odds of a higher class of grade", or for softmax "the odds that tier = Gold rather than Bronze". */
export function oddsOf({ target }: Model, term: Pick<Term, 'class'>): string {
  if (familyFor(target).sharesSlopes) return `the odds of a higher class of ${target.column}`;
  return `the odds that ${eventText(target) ?? `${target.column} = ${term.class} rather than ${target.classes[0]}`}`;
}

/** A change in the odds: its size, and the words that say which way it goes. */
interface Change {
  size: string;
  way: 'higher' | 'lower' | 'times as high' | 'as high';
}

function changeOf(logRatio: number, digits: number): Change {
  const factor = Math.exp(Math.abs(logRatio));
  if (factor > 1e6) {
    return logRatio > 0
      ? { size: 'over a million', way: 'times as high' }
      : { size: 'under a millionth', way: 'as high' };
  }
  if (logRatio >= Math.LN2) return { size: significant(factor, digits + 1), way: 'times as high' };
  if (logRatio < 0 && factor > 50) return { size: `1/${significant(factor, digits)}`, way: 'as high' };
  return {
    size: `${significant(100 * Math.abs(Math.expm1(logRatio)), digits)}%`,
    way: logRatio > 0 ? 'higher' : 'lower',
  };
}

/** A change in the log-odds as "12% higher", "74% lower" or "3.20 times as high". */
export function change(logRatio: number, digits = 2): string {
  if (logRatio === 0) return 'unchanged';
  const { size, way } = changeOf(logRatio, digits);
  return `${size} ${way}`;
}

const MOST_DIGITS = 6;

/** "2.9% to 4.1% lower", "1.81 to 3.37 times as high", or "8.5% lower to 2.1% higher". Close ends get more digits. */
export function changeBetween(low: number, high: number): string {
  let digits = 2;
  while (digits < MOST_DIGITS && change(low, digits) === change(high, digits)) digits++;
  if (low > 0 && high >= Math.LN2 && Math.exp(high) <= 1e6) {
    return `${significant(Math.exp(low), digits + 1)} to ${change(high, digits)}`;
  }
  const [from, to] = high < 0 ? [high, low] : [low, high];
  const { size, way } = changeOf(from, digits);
  const sharesWay = from !== 0 && to !== 0 && (way === 'higher' || way === 'lower') && way === changeOf(to, digits).way;
  return `${sharesWay ? size : change(from, digits)} to ${change(to, digits)}`;
}
