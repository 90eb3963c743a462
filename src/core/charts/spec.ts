// What a view says about a chart. Nothing here depends on chart.js.
import { significant, span } from '../format';
import type { Tone } from './tones';

export type Point = readonly [x: number, y: number];

export interface Series {
  label: string;
  points: readonly Point[];
  tone: Tone;
  /** A line by default. A band is a closed outline, and steps hold each value up to the next point. */
  shape?: 'marked' | 'dots' | 'rings' | 'steps' | 'band';
  /** For each point, its 95% interval. */
  intervals?: readonly (readonly [number, number])[];
  /** For each point, its radius. */
  sizes?: number[];
  /** A guide is left out of tooltips and of the table. */
  guide?: boolean;
  /** Faint, and left out of the legend. */
  unlisted?: boolean;
}

export interface Axis {
  title: string;
  log?: boolean;
  reverse?: boolean;
  whole?: boolean;
  min?: number;
  max?: number;
  /** Without `min` or `max`, it ends on the round values that take these in, and its points. */
  covers?: [number, number];
  format?: (value: number) => string;
  /** What the whole numbers from 0 stand for. */
  levels?: string[];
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
  /** Lines to draw over the cells and the series, as [from, to], counted in cells from the centre of the lowest. */
  segments: [Point, Point][];
}

export interface Spec {
  x: Axis;
  y: Axis;
  series: Series[];
  marks?: Mark[];
  backdrop?: Backdrop;
  /** Where the rows lie along x. */
  strip?: { from: number; to: number; share: number }[];
}

export const unit = (title: string): Axis => ({ title, min: 0, max: 1 });

export const guide = (label: string, from: Point, to: Point): Series => ({
  label,
  points: [from, to],
  tone: 'muted',
  guide: true,
});

export const valueText = (axis: Axis, value: number) =>
  axis.levels?.[Math.round(value)] ?? axis.format?.(value) ?? (axis.whole ? String(value) : significant(value, 4));

/** Blank for a point that has none. */
export const intervalText = (axis: Axis, { intervals }: Series, position: number) =>
  intervals ? span(intervals[position], (end) => valueText(axis, end)) : '';
