// The forest plot for paper, where it must carry its own names and figures.
import type { TableGroup, TableRow } from '../explain/descriptions';
import { nameWithin, ratioText } from '../explain/row-cells';
import { forestRange, isOff, isUnsure } from './forest-range';
import {
  area,
  fitted,
  label,
  line,
  LINE_HEIGHT,
  outline,
  PAGE_WIDTH,
  textWidth,
  type Scene,
  type Shape,
} from './scene';
import type { Point } from './spec';
import { logTicks, tickText } from './ticks';

const INDENT = 10;
const GAP = 14;
const WIDEST_NAME = 270;
const ARROW = 4;

/** A point and its interval, or a bar as far as a folded row's odds ratios reach. An arrow ends what runs off the plot. */
function marksOf({ effect, reach }: TableRow, y: number, range: number[], xAt: (logRatio: number) => number): Shape[] {
  const ends = effect?.interval ?? reach ?? [];
  const stroke = ends.map((end): Point => [xAt(end), y]);
  const arrows = [...ends, ...(effect && !effect.interval ? [effect.estimate] : [])].flatMap((end) => {
    const [x, back] = [xAt(end), end < 0 ? ARROW : -ARROW];
    const corners = [-1, 0, 1].map((side): Point => [x + Math.abs(side) * back, y + side * 0.75 * ARROW]);
    return isOff(range, end) ? area([corners], 'text') : [];
  });
  const edge = (down: number) => stroke.map(([x]): Point => [x, y + down]);
  if (!effect) return reach ? [area([[...edge(-3), ...edge(3).toReversed()]], 'muted', 0.4), ...arrows] : [];
  const square = [outline('rect', [xAt(effect.estimate), y], 4.25)];
  const point: Shape = { ...line(square, 'text'), closed: true, fill: isUnsure(effect) ? 'page' : 'text' };
  return [
    ...(ends.length > 0 ? [line([stroke], 'text')] : []),
    ...arrows,
    ...(isOff(range, effect.estimate) ? [] : [point]),
  ];
}

/** Null if there is nothing to plot. */
export function forestScene(groups: TableGroup[]): Scene | null {
  const isPlotted = ({ effect, reach }: TableRow) => (effect ?? reach) !== null;
  const entries = groups
    .filter(({ rows }) => rows.some(isPlotted))
    .flatMap((group) =>
      group.rows
        .filter((row, at) => at === 0 || isPlotted(row))
        .map((row, at) => {
          const { name, detail } = nameWithin(group, row);
          return { row, name, detail, left: at === 0 ? 0 : INDENT, figures: ratioText(row) };
        }),
    );
  if (entries.length === 0) return null;

  const heading = `Odds ratio${entries.some(({ row }) => row.effect?.interval) ? ' (95% CI)' : ''}`;
  const names = Math.min(
    WIDEST_NAME,
    Math.max(...entries.map(({ name, detail, left }) => left + textWidth(`${name}, ${detail}`))),
  );
  const figures = Math.max(1.1 * textWidth(heading), ...entries.map((entry) => textWidth(entry.figures)));
  const [left, right] = [names + GAP, Math.max(names + 8 * GAP, PAGE_WIDTH - figures - GAP)];
  const range = forestRange(entries.map(({ row }) => row));
  const [low, high] = range;
  const xAt = (logRatio: number) =>
    left + ((right - left) * (Math.min(high, Math.max(low, logRatio)) - low)) / (high - low);
  const top = LINE_HEIGHT + 4;
  const bottom = top + LINE_HEIGHT * entries.length + 4;
  const ticks = logTicks(Math.exp(low), Math.exp(high), Math.max(3, (right - left) / 38));
  const upright = (ratio: number, from: number, to: number) => [from, to].map((y): Point => [xAt(Math.log(ratio)), y]);

  const shapes = [
    label(heading, [PAGE_WIDTH, LINE_HEIGHT / 2], 'end', { bold: true }),
    line(
      ticks.map((tick) => upright(tick, top, bottom)),
      'grid',
      0.75,
    ),
    line([upright(1, top, bottom)], 'muted', 0.75),
    line(
      [[left, right].map((x): Point => [x, bottom]), ...ticks.map((tick) => upright(tick, bottom, bottom + 4))],
      'text',
      0.75,
    ),
    ...ticks.map((tick) => label(tickText(tick, 1e4), [xAt(Math.log(tick)), bottom + 12], 'middle')),
    label('Odds ratio (logarithmic scale)', [(left + right) / 2, bottom + 12 + LINE_HEIGHT], 'middle'),
    ...entries.flatMap((entry, at) => {
      const y = top + LINE_HEIGHT * (at + 0.5);
      const name = [entry.name, entry.detail].filter(Boolean).join(', ');
      return [
        label(fitted(name, names - entry.left + 1), [entry.left, y], 'start'),
        ...marksOf(entry.row, y, range, xAt),
        ...(entry.figures ? [label(entry.figures, [PAGE_WIDTH, y], 'end')] : []),
      ];
    }),
  ];
  return { width: PAGE_WIDTH, height: bottom + 2.5 * LINE_HEIGHT, shapes };
}
