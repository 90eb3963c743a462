// A chart for paper, as lines and words at their places. SVG, Word and a canvas each draw it as it stands.
import type { Point, Series } from './spec';
import { dashOf, markerOf, type Marker, type Tone } from './tones';

export interface Path {
  kind: 'path';
  /** Each is drawn without lifting the pen. */
  runs: (readonly Point[])[];
  closed?: boolean;
  stroke?: Tone;
  width?: number;
  dash?: number[];
  fill?: Tone;
  /** Of the fill. */
  opacity?: number;
}

/** It is always level: not every word processor can turn the text of a shape. */
export interface Label {
  kind: 'label';
  text: string;
  /** The place of its anchor, halfway up its line. */
  at: Point;
  anchor: 'start' | 'middle' | 'end';
  tone?: Tone;
  bold?: boolean;
}

export type Shape = Path | Label;

/** In pixels of 1/96 inch, from the top left. */
export interface Scene {
  width: number;
  height: number;
  shapes: Shape[];
}

/** The width of the text on an A4 page. */
export const PAGE_WIDTH = 624;
export const FONT = { family: 'Arial', size: 11 };
export const LINE_HEIGHT = 16;

/** No font is at hand to measure with, so these are about Arial's widths, as shares of its size. */
const LETTER_WIDTHS: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [/[ .,:;'!|()/[\]fijlrtI-]/, 0.3],
  [/[mwMW%@…]/, 0.9],
  [/\p{Lu}/u, 0.7],
  [/[^\0-\u22ff]/u, 1],
];

export function textWidth(text: string, size = FONT.size): number {
  let width = 0;
  for (const letter of text) width += LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.56;
  return width * size;
}

/** On one line, and cut short with an ellipsis if it is wider than `room`. */
export function fitted(text: string, room: number): string {
  let [kept, width] = ['', 0];
  for (const letter of text.replace(/\s+/g, ' ')) {
    if ((width += textWidth(letter)) > room) return `${Array.from(kept).slice(0, -2).join('')}…`;
    kept += letter;
  }
  return kept;
}

export const label = (text: string, at: Point, anchor: Label['anchor'], more?: Partial<Label>): Label => ({
  kind: 'label',
  text,
  at,
  anchor,
  ...more,
});

export const line = (runs: Path['runs'], stroke: Tone, width = 1, dash?: number[]): Path => ({
  kind: 'path',
  runs,
  stroke,
  width,
  dash,
});

export const area = (runs: Path['runs'], fill: Tone, opacity = 1): Path => ({
  kind: 'path',
  runs,
  closed: true,
  fill,
  opacity,
});

/** Each is a regular polygon: its corners, and the angle of the first in turns. */
const POLYGONS: Record<Marker, [corners: number, turn: number]> = {
  circle: [20, 0],
  triangle: [3, -1 / 4],
  rect: [4, 1 / 8],
  rectRot: [4, 0],
  crossRot: [4, 1 / 8],
};

export function outline(marker: Marker, [x, y]: Point, radius: number): Point[] {
  const [count, turn] = POLYGONS[marker];
  const corners = Array.from({ length: count }, (_, corner): Point => {
    const angle = 2 * Math.PI * (turn + corner / count);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
  return marker === 'crossRot' ? corners.flatMap((corner): Point[] => [[x, y], corner]) : corners;
}

/** A series' points, at these places. */
export function markers({ tone, shape, sizes }: Pick<Series, 'tone' | 'shape' | 'sizes'>, places: Point[]): Path {
  const rings = shape === 'rings';
  const runs = places.map((place, at) => outline(rings ? 'circle' : markerOf(tone), place, 0.8 * (sizes?.[at] ?? 3.5)));
  return { ...line(runs, tone), closed: true, fill: rings ? undefined : tone };
}

export function shifted(shapes: Shape[], right: number, down: number): Shape[] {
  const move = ([x, y]: Point): Point => [x + right, y + down];
  return shapes.map((shape) =>
    shape.kind === 'label'
      ? { ...shape, at: move(shape.at) }
      : { ...shape, runs: shape.runs.map((run) => run.map(move)) },
  );
}

const KEY_WIDTH = 20;

function keyOf({ tone, shape, sizes }: Series): Path {
  if (shape === 'dots' || shape === 'rings')
    return markers({ tone, shape, sizes: shape === 'dots' ? sizes : undefined }, [[KEY_WIDTH / 2, 0]]);
  const ends: Point[] = [
    [0, 0],
    [KEY_WIDTH, 0],
  ];
  if (shape !== 'band') return line([ends], tone, 1.5, dashOf(tone));
  return area([[...ends.map(([x]): Point => [x, -4]), ...ends.toReversed().map(([x]): Point => [x, 4])]], tone, 0.2);
}

/** Entries side by side, in as many lines as they take. One with a `key` has that before its text. */
export function flow(entries: { text: string; key?: Path }[], width: number): Scene {
  let [x, height] = [Infinity, 0];
  const shapes = entries.flatMap(({ text: whole, key }) => {
    const start = key ? KEY_WIDTH + 4 : 0;
    const text = fitted(whole, width - start);
    if (x + start + textWidth(text) > width) [x, height] = [0, height + LINE_HEIGHT];
    const entry = shifted([...(key ? [key] : []), label(text, [start, 0], 'start')], x, height - LINE_HEIGHT / 2);
    x += start + textWidth(text) + 12;
    return entry;
  });
  return { width, height, shapes };
}

/** A single series needs none. */
export function legend(series: Series[], width: number): Scene {
  const listed = series.filter(({ unlisted }) => !unlisted);
  return flow(listed.length > 1 ? listed.map((one) => ({ text: one.label, key: keyOf(one) })) : [], width);
}

/** The lines of a path in SVG's notation, which a canvas reads too. */
export const pathData = ({ runs, closed }: Path): string =>
  runs
    .map((run) => `M${run.map(([x, y]) => `${+x.toFixed(1)} ${+y.toFixed(1)}`).join('L')}${closed ? 'Z' : ''}`)
    .join('');
