// How a panel of an effect chart is drawn: the predictions with their intervals, rings for the observed rates, and the rows below.
import type { EffectChart, ObservedRate } from '../explain/descriptions';
import type { Axis, Series, Spec } from './spec';
import { tickText } from './ticks';
import type { Tone } from './tones';

/** At a level, the lines stand side by side within so much of the way to the next. */
const DODGE = 0.5;

export const percentText = (share: number) => `${tickText(Number((100 * share).toPrecision(3)))}%`;

/** From 0, or up to 1 where all are high, so that a small effect looks small. It is the same in every panel. */
function probabilityAxis(panels: EffectChart['panels']): Axis {
  const lines = panels.flatMap((panel) => panel.lines);
  const values = [
    ...lines.flatMap(({ points }) => points.flatMap(({ probability, interval }) => interval ?? probability)),
    ...[...panels, ...lines].flatMap(({ observed }) =>
      observed.flatMap(({ rate, predicted }) => [rate, predicted ?? rate]),
    ),
  ];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { title: 'Probability', covers: low > 0.5 ? [low, 1] : [0, high], format: percentText };
}

export function effectSpec(
  { column, levels, rows, panels }: EffectChart,
  { lines, observed }: EffectChart['panels'][number],
): Spec {
  const several = lines.length > 1;
  const gap = levels ? DODGE / Math.max(2, lines.length) : 0;
  const shiftOf = (line: number) => gap * (line - (lines.length - 1) / 2);
  const largest = Math.max(...[observed, ...lines.map((line) => line.observed)].flat().map(({ share }) => share));

  /** A ring's area follows its share of the rows. A small dot is the prediction for those same rows. */
  function rings(label: string, rates: ObservedRate[], tone: Tone, shift: number): Series[] {
    if (rates.length === 0) return [];
    const sizes = rates.map(({ share }) => Math.max(3, 5.5 * Math.sqrt(share / largest)));
    const points = rates.map(({ x, rate }) => [x + shift, rate] as const);
    const unlisted = several && tone !== 'muted';
    const observed: Series = { label, points, sizes, tone, shape: 'rings', unlisted };
    const fitted = rates.flatMap(({ x, predicted }) => (predicted === null ? [] : [[x + shift, predicted] as const]));
    if (fitted.length === 0) return [observed];
    const name = unlisted ? `${label}: predicted for those rows` : 'Predicted for those rows';
    return [observed, { label: name, points: fitted, sizes: fitted.map(() => 1.75), tone, shape: 'dots', unlisted }];
  }

  const isAdjusted = [observed, lines[0].observed].flat().some(({ predicted }) => predicted !== null);
  const predicted = lines.map(({ label, points }, at): Series => ({
    label: several ? label : isAdjusted ? 'Other columns held fixed' : 'Predicted',
    points: points.map(({ x, probability }) => [x + shiftOf(at), probability]),
    intervals: points[0].interval ? points.map(({ interval }) => interval!) : undefined,
    tone: at,
    ...(levels && { shape: several ? 'marked' : 'dots', sizes: points.map(() => 4.5) }),
  }));
  const series = [
    ...predicted,
    ...lines.flatMap((line, at) =>
      several
        ? rings(`${line.label}, observed`, line.observed, at, shiftOf(at) + 0.4 * gap)
        : rings('Observed', line.observed, 'muted', 0.4 * gap),
    ),
    ...rings('Observed, all together', observed, 'muted', shiftOf(lines.length)),
  ];
  const [first, last] = [lines[0].points[0].x, lines[0].points.at(-1)!.x];
  const x: Axis = levels
    ? { title: column, min: -0.5, max: levels.length - 0.5, levels }
    : { title: column, min: Math.min(first, rows.at(0)?.from ?? first), max: Math.max(last, rows.at(-1)?.to ?? last) };
  return { x, y: probabilityAxis(panels), series, strip: rows };
}
