// What a view says about a chart. Nothing here depends on chart.js.
import { significant } from '../../src/core/format';
import type { Tone } from './theme';

export type Point = readonly [x: number, y: number];

export interface Series {
  label: string;
  points: readonly Point[];
  tone: Tone;
  /** A line by default. A band is a closed outline, and steps hold each value up to the next point. */
  shape?: 'marked' | 'dots' | 'steps' | 'band';
  /** A guide is left out of tooltips and of the table. */
  guide?: boolean;
  /** Left out of the legend. */
  unlisted?: boolean;
}

export interface Axis {
  title: string;
  log?: boolean;
  reverse?: boolean;
  whole?: boolean;
  min?: number;
  max?: number;
  format?: (value: number) => string;
}

/** An upright line with a label. The strong one is the user's choice. */
export interface Mark {
  x: number;
  label: string;
  strong?: boolean;
}

/** Square cells, row by row from the lowest y, centred on points that reach both ends of each axis. */
export interface Backdrop {
  size: number;
  tones: number[];
  opacities: number[];
}

export interface Spec {
  x: Axis;
  y: Axis;
  series: Series[];
  marks?: Mark[];
  backdrop?: Backdrop;
}

export const unit = (title: string): Axis => ({ title, min: 0, max: 1 });

export const guide = (label: string, from: Point, to: Point): Series => ({
  label,
  points: [from, to],
  tone: 'muted',
  guide: true,
});

export const valueText = (axis: Axis, value: number) =>
  axis.format?.(value) ?? (axis.whole ? String(value) : significant(value, 4));

/** A tick's value is round already, so it needs only its floating-point dust removed. */
export function tickText(value: number): string {
  const round = Number(value.toPrecision(12));
  const size = Math.abs(round);
  return size !== 0 && (size < 1e-3 || size >= 1e9)
    ? round.toExponential().replace('e+', 'e')
    : round.toLocaleString('en-US', { maximumFractionDigits: 12 });
}

/** Round values for a logarithmic axis: powers of ten, with more between them where the range is short. */
export function logTicks(min: number, max: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(min)), Math.ceil(Math.log10(max))];
  const within = (steps: number[], stride = 1) =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at)
      .filter((power) => power % stride === 0)
      .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
      .filter((value) => value >= min && value <= max);
  const dense = [
    [1, 1.1, 1.2, 1.5, 2, 3, 4, 5, 6, 7, 8, 9],
    [1, 1.5, 2, 3, 5, 7],
    [1, 2, 5],
    [1, 3],
  ].map((steps) => within(steps));
  return dense.find((ticks) => ticks.length <= most) ?? within([1], Math.ceil(within([1]).length / most) || 1);
}
