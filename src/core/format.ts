// Numbers and lists as people read them. The locale is fixed, so that the same model is always described in the same words.

const grouped = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

function nonFinite(value: number): string {
  if (Number.isNaN(value)) return 'n/a';
  return value > 0 ? '∞' : '-∞';
}

/** A whole number with thousands separators: 7,043. */
export function count(value: number): string {
  return Number.isFinite(value) ? grouped.format(Math.round(value) || 0) : nonFinite(value);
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

/** For a table's cell: blank where the figure does not apply. */
export const figureOrBlank = (value: number | null, digits?: number): string =>
  value === null ? '' : significant(value, digits);

/** "a, b and c", or "a, b, c, d, e and 7 more". */
export function list(names: readonly string[], most = 5): string {
  const parts = names.length > most + 1 ? [...names.slice(0, most), `${count(names.length - most)} more`] : names;
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

/** "1 row", "7,043 rows". */
export function counted(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

/** What a model answers. */
export function question(target: { column: string; classes: readonly string[] }): string {
  const { column, classes } = target;
  const { event } = familyFor(target);
  return event === null ? `Probability of each class of ${column}` : `Probability that ${column} = ${classes[event]}`;
}

import { familyFor } from './family/response';
import type { Method } from './results/model';

/** What people read. */
export const METHODS: Record<Method, string> = {
  ml: 'maximum likelihood',
  firth: "Firth's method",
  l1: 'lasso (L1)',
  l2: 'ridge (L2)',
  elasticnet: 'elastic net',
};
