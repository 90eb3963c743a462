// Lays out charts where there is no canvas for chart.js. It knows what a report needs: even axes, lines, points and intervals.
import { area, fitted, flow, label, legend, line, LINE_HEIGHT, markers, PAGE_WIDTH, shifted, textWidth } from './scene';
import type { Scene, Shape } from './scene';
import type { Axis, Point, Series, Spec } from './spec';
import { evenTicks, tickLabel } from './ticks';
import { dashOf } from './tones';

const PLOT_HEIGHT = 126;
const STRIP_HEIGHT = 14;
const LEFT = 38;
const RIGHT = 24;
const TOP = 42;
const TICK = 4;
/** Of more numbered levels, every other has its number on the axis. */
const MOST_NUMBERS = 14;
const WHISKER = 2.5;

/** Its ends, and the values that get a label. An end that is not given is a round value. */
function rangeOf({ min, max, covers = [Infinity, -Infinity], levels }: Axis, values: number[], mostTicks: number) {
  let [low, high] = [min ?? Math.min(covers[0], ...values), max ?? Math.max(covers[1], ...values)];
  if (levels) return { low, high, ticks: [...levels.keys()] };
  if (!(high > low)) high = low + 1;
  const [first, second = high] = evenTicks(low, high, mostTicks);
  const step = second - first;
  if (min === undefined) low = Math.floor(low / step + 1e-9) * step;
  if (max === undefined) high = Math.ceil(high / step - 1e-9) * step;
  const ticks = Array.from({ length: mostTicks + 4 }, (_, at) => Number((first + (at - 1) * step).toPrecision(14)));
  return { low, high, ticks: ticks.filter((tick) => tick >= low - step / 1e6 && tick <= high + step / 1e6) };
}

/** A band along a plain line, and otherwise a whisker through each point. */
function intervalShapes({ points, intervals, shape, tone }: Series, place: (point: Point) => Point): Shape[] {
  if (!intervals) return [];
  const [lows, highs] = [0, 1].map((end) => points.map(([x], at) => place([x, intervals[at][end]])));
  if (!shape) return [area([[...lows, ...highs.toReversed()]], tone, 0.16)];
  const caps = [...lows, ...highs].map(([x, y]) => [-WHISKER, WHISKER].map((side): Point => [x + side, y]));
  return [line([...lows.map((low, at) => [low, highs[at]]), ...caps], tone)];
}

function seriesShapes(series: Series, place: (point: Point) => Point): Shape[] {
  const { tone, shape, guide } = series;
  const places = series.points.map(place);
  if (places.length === 0) return [];
  return [
    ...(shape === 'dots' || shape === 'rings' ? [] : [line([places], tone, guide ? 0.75 : 1.5, dashOf(tone))]),
    ...(shape ? [markers(series, places)] : []),
  ];
}

function plotScene(title: string, { x, y, series, strip = [] }: Spec, width: number): Scene {
  const [right, bottom] = [width - RIGHT, TOP + PLOT_HEIGHT];
  const base = bottom + (strip.length > 0 ? STRIP_HEIGHT + TICK : 0);
  const valuesAlong = (side: number) => series.flatMap(({ points }) => points.map((point) => point[side]));
  const widestOf = (axis: Axis, ticks: number[]) => Math.max(...ticks.map((tick) => textWidth(tickLabel(axis, tick))));
  const roomy = rangeOf(x, valuesAlong(0), 7);
  const isCrowded = (widestOf(x, roomy.ticks) + 6) * roomy.ticks.length > right - LEFT;
  const [across, up] = [isCrowded ? rangeOf(x, valuesAlong(0), 4) : roomy, rangeOf(y, valuesAlong(1), 6)];
  const xAt = (value: number) => LEFT + ((right - LEFT) * (value - across.low)) / (across.high - across.low);
  const yAt = (value: number) => bottom - (PLOT_HEIGHT * (value - up.low)) / (up.high - up.low);
  const place = (point: Point): Point => [xAt(point[0]), yAt(point[1])];
  const level = (from: number, to: number, height: number) => [from, to].map((end): Point => [end, height]);
  const upright = (at: number, from: number, to: number) => [from, to].map((end): Point => [at, end]);

  // Levels that do not fit side by side are numbered, and named below.
  const numbered = isCrowded ? x.levels : undefined;
  const names = flow(numbered?.map((name, at) => ({ text: `${at + 1}: ${fitted(name, right / 2)}` })) ?? [], right);
  const labelsEnd = base + TICK + LINE_HEIGHT;
  const xLabels = across.ticks
    .filter((tick) => !numbered || numbered.length <= MOST_NUMBERS || tick % 2 === 0)
    .map((tick) =>
      label(numbered ? String(tick + 1) : tickLabel(x, tick), [xAt(tick), labelsEnd - LINE_HEIGHT / 2], 'middle'),
    );
  const tallest = Math.max(...strip.map(({ share }) => share));
  const bars = strip.map(({ from, to, share }) => {
    const [start, end] = [xAt(from), Math.max(xAt(from) + 0.5, xAt(to) - 0.75)];
    return [...level(start, end, base), ...level(end, start, base - Math.max(0.75, (STRIP_HEIGHT * share) / tallest))];
  });
  const keys = legend(series, right - LEFT);
  const shapes = [
    label(fitted(title, 0.9 * right), [0, LINE_HEIGHT / 2], 'start', { bold: true }),
    line(
      up.ticks.map((tick) => level(LEFT, right, yAt(tick))),
      'grid',
      0.75,
    ),
    ...(bars.length > 0 ? [area(bars, 'muted', 0.3)] : []),
    ...series.flatMap((one) => intervalShapes(one, place)),
    ...series.toReversed().flatMap((one) => seriesShapes(one, place)),
    line(
      [
        upright(LEFT, TOP, bottom),
        level(LEFT, right, base),
        ...up.ticks.map((tick) => level(LEFT - TICK, LEFT, yAt(tick))),
        ...across.ticks.map((tick) => upright(xAt(tick), base, base + TICK)),
      ],
      'text',
      0.75,
    ),
    ...up.ticks.map((tick) => label(tickLabel(y, tick), [LEFT - TICK - 2, yAt(tick)], 'end')),
    ...xLabels,
    label(y.title, [0, 1.5 * LINE_HEIGHT], 'start', { tone: 'muted' }),
    label(fitted(x.title, right - LEFT), [(LEFT + right) / 2, labelsEnd + LINE_HEIGHT / 2], 'middle'),
    ...shifted(keys.shapes, LEFT, labelsEnd + LINE_HEIGHT),
    ...shifted(names.shapes, 0, labelsEnd + LINE_HEIGHT + keys.height),
  ];
  return { width, height: labelsEnd + LINE_HEIGHT + keys.height + names.height + 10, shapes };
}

export interface Plot {
  title: string;
  spec: Spec;
}

export const letterOf = (position: number) => String.fromCharCode(65 + position);

/** Two abreast, and each under its letter. */
export function plotsScene(plots: Plot[]): Scene {
  if (plots.length === 1) return plotScene(plots[0].title, plots[0].spec, 0.65 * PAGE_WIDTH);
  const scenes = plots.map(({ title, spec }, at) => plotScene(`(${letterOf(at)}) ${title}`, spec, PAGE_WIDTH / 2));
  const whole: Scene = { width: PAGE_WIDTH, height: 0, shapes: [] };
  for (let first = 0; first < scenes.length; first += 2) {
    const pair = scenes.slice(first, first + 2);
    whole.shapes.push(...pair.flatMap(({ shapes, width }, side) => shifted(shapes, side * width, whole.height)));
    whole.height += Math.max(...pair.map(({ height }) => height));
  }
  return whole;
}
