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
