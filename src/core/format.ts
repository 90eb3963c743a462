// Numbers and lists as people read them. The locale is fixed, so that the same model is always described in the same words.
import { eventOf, type Modelled } from './family/response';
import type { Method } from './results/model';
import type { Calibration, Estimate } from './results/on-request';

// A thread's first Intl object takes about 15 ms to make, so each waits until it is needed.
let lists: Intl.ListFormat | undefined;
let plurals: Intl.PluralRules | undefined;

function nonFinite(value: number): string {
  if (Number.isNaN(value)) return 'n/a';
  return value > 0 ? '∞' : '-∞';
}

/** Puts commas into the whole part of a number's text. Every run prints counts, so this does without Intl. */
export const withThousands = (digits: string): string =>
  digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','));

/** A whole number with thousands separators: 7,043. */
export function count(value: number): string {
  return Number.isFinite(value) ? withThousands(String(BigInt(Math.round(value)))) : nonFinite(value);
}

/** 0.0421, 1.50, 12,346, 3.20e-7. Whole digits are never rounded away, and only an exact zero is "0". */
export function significant(value: number, digits = 3): string {
  if (!Number.isFinite(value)) return nonFinite(value);
  if (value === 0) return '0';
  const size = Math.abs(Number(value.toPrecision(digits)));
  if (size < 1e-4 || size >= 1e9) return value.toExponential(digits - 1).replace('e+', 'e');
  return size >= 10 ** (digits - 1) ? count(value) : value.toPrecision(digits);
}

/** A fraction as 26.5%. Nothing short of none or all is shown as 0% or 100%. */
export function percent(fraction: number): string {
  if (!Number.isFinite(fraction)) return nonFinite(fraction);
  if (fraction > 0 && fraction < 0.001) return '<0.1%';
  if (fraction < 1 && fraction > 0.999) return '>99.9%';
  const tenths = Math.round(fraction * 1000);
  return `${Math.abs(tenths) >= 10_000 ? count(tenths / 10) : tenths / 10}%`;
}

/** 0.032, 0.50 or <0.001. A value below 0.05 never reads as 0.050. */
export function pValue(p: number): string {
  if (Number.isNaN(p)) return nonFinite(p);
  if (p < 0.001) return '<0.001';
  if (p < 0.05) return Math.min(p, 0.049).toFixed(3);
  return p.toFixed(p < 0.1 ? 3 : 2);
}

/** +0.42 or -1.30. */
export const signed = (value: number, digits?: number): string => (value > 0 ? '+' : '') + significant(value, digits);

/** "0.93 to 0.95". */
export function span([low, high]: readonly number[], format: (value: number) => string = significant): string {
  return `${format(low)} to ${format(high)}`;
}

/** A double holds no more digits than this for certain. */
const MOST_DIGITS = 15;

/**
 * A ratio and its interval, such as "1.000012" and "1.000008 to 1.000016", with as many digits as it takes to tell the
 * three from each other and from 1, which is no effect. Without an interval, that is blank.
 */
export function ratioWithInterval(ratio: number, ends: readonly number[] | null): { ratio: string; interval: string } {
  const values = [...new Set([1, ratio, ...(ends ?? [])])];
  let digits = 3;
  const areApart = () => new Set(values.map((value) => significant(value, digits))).size === values.length;
  while (digits < MOST_DIGITS && !areApart()) digits++;
  const show = (value: number) => significant(value, digits);
  return { ratio: show(ratio), interval: ends ? span(ends, show) : '' };
}

/** exp() overflows for a column in tiny units, where the estimate still has its digits. */
const isExtreme = (logRatio: number) => Math.abs(logRatio) > 200;

/** The odds ratio of a difference in log-odds, and its interval. */
export function ratioOf({ estimate, interval }: { estimate: number; interval: readonly number[] | null }) {
  if (![estimate, ...(interval ?? [])].some(isExtreme))
    return ratioWithInterval(Math.exp(estimate), interval?.map(Math.exp) ?? null);
  const bounded = (logRatio: number) =>
    isExtreme(logRatio) ? (logRatio > 0 ? '>1e86' : '<1e-86') : significant(Math.exp(logRatio));
  return { ratio: bounded(estimate), interval: interval ? span(interval, bounded) : '' };
}

/** For a table's cell: blank where the figure does not apply. */
export const figureOrBlank = (value: number | null, digits?: number): string =>
  value === null ? '' : significant(value, digits);

/** "a, b and c", or "a, b, c, d, e and 7 more". */
export function list(names: readonly string[], most = 5): string {
  const parts = names.length > most + 1 ? [...names.slice(0, most), `${count(names.length - most)} more`] : names;
  return parts.length < 2 ? parts.join('') : (lists ??= new Intl.ListFormat('en-GB')).format(parts);
}

/** "1 row", "7,043 rows". */
export function counted(value: number, one: string, many = `${one}s`): string {
  plurals ??= new Intl.PluralRules('en');
  return `${count(value)} ${plurals.select(Math.round(value)) === 'one' ? one : many}`;
}

let collator: Intl.Collator | undefined;

/** The order in which a reader looks for names: "site 3" comes before "site 11". */
export const byName = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);

type NamedTarget = Modelled & { column: string };

/** What a model's probability is of: "Churn = Yes", or "one trial is an event of faulty". Null where there is no event. */
export function eventText(target: NamedTarget): string | null {
  const event = eventOf(target);
  if (event === null) return null;
  const { column, family } = target;
  if (family === 'trials') return `one trial is an event of ${column}`;
  // A column that is named by a comparison, as a computed one may be, says the event itself.
  if (!/\S\s*[<>=]+\s*\S/.test(column)) return `${column} = ${event}`;
  return event === '1' ? column : `(${column}) = ${event}`;
}

/** What a model answers. */
export function question(target: NamedTarget): string {
  const event = eventText(target);
  return event === null ? `Probability of each class of ${target.column}` : `Probability that ${event}`;
}

/** A share that the user gave, with all its digits: 0.02%. */
export const exactPercent = (share: number): string => `${Number((100 * share).toPrecision(12))}%`;

/** The name of each method of fitting, in a sentence. */
export const METHODS: Record<Method, string> = {
  ml: 'maximum likelihood',
  firth: "Firth's method",
  l1: 'lasso (L1)',
  l2: 'ridge (L2)',
  elasticnet: 'elastic net',
};

/** A test file's calibration in figures: a line for the event, or for each class. */
export function calibrationLines(calibration: Calibration[]): string[] {
  const figure = (found: Estimate | null) => (found ? significant(Number(found.estimate.toFixed(4))) : 'not finite');
  return calibration.map(({ label, intercept, slope }) => {
    const subject = calibration.length > 1 ? `Calibration of ${label}` : 'Calibration';
    return `${subject}: intercept ${figure(intercept)} (best 0), slope ${figure(slope)} (best 1)`;
  });
}
