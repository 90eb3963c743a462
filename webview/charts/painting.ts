// What is painted beside a chart's series: their intervals, the strip that shows where the rows lie, and a boundary's line.
import type { Backdrop, Point, Series, Spec } from '../../src/core/charts/spec';
import type { ScatterChart } from './canvas';
import { colour } from './theme';

export const STRIP_HEIGHT = 22;
const STRIP_GAP = 4;
const WHISKER = 3;

/** A band along a plain line, and otherwise a whisker through each point. */
export function paintIntervals({ ctx, scales: { x, y } }: ScatterChart, all: Series[]) {
  const opacity = all.filter(({ intervals }) => intervals).length > 1 ? 0.13 : 0.2;
  for (const { points, intervals, shape, tone } of all) {
    if (!intervals) continue;
    const across = points.map(([value]) => x.getPixelForValue(value));
    const ends = intervals.map((interval) => interval.map((end) => y.getPixelForValue(end)));
    Object.assign(ctx, { fillStyle: colour(tone, opacity), strokeStyle: colour(tone), lineWidth: 1.5 });
    ctx.beginPath();
    if (shape === undefined) {
      across.forEach((pixel, at) => ctx.lineTo(pixel, ends[at][0]));
      for (let at = across.length - 1; at >= 0; at--) ctx.lineTo(across[at], ends[at][1]);
      ctx.fill();
      continue;
    }
    across.forEach((pixel, at) => {
      ctx.moveTo(pixel, ends[at][0]);
      ctx.lineTo(pixel, ends[at][1]);
      for (const end of ends[at]) {
        ctx.moveTo(pixel - WHISKER, end);
        ctx.lineTo(pixel + WHISKER, end);
      }
    });
    ctx.stroke();
  }
}

/** Bars between the plot and its labels. The smallest is still seen. */
export function paintStrip({ ctx, chartArea, scales: { x } }: ScatterChart, bars: NonNullable<Spec['strip']>) {
  const largest = Math.max(...bars.map(({ share }) => share));
  ctx.fillStyle = colour('muted', 0.32);
  for (const { from, to, share } of bars) {
    const [left, right] = [from, to].map((value) => Math.round(x.getPixelForValue(value)));
    const height = Math.max(1, Math.round(((STRIP_HEIGHT - STRIP_GAP) * share) / largest));
    ctx.fillRect(left, Math.round(chartArea.bottom) + STRIP_HEIGHT - height, Math.max(1, right - left - 1), height);
  }
}

export function paintSegments({ ctx, chartArea }: ScatterChart, { size, segments }: Backdrop) {
  const { left, bottom, width, height } = chartArea;
  const pixel = ([across, up]: Point) =>
    [left + (width * across) / (size - 1), bottom - (height * up) / (size - 1)] as const;
  Object.assign(ctx, { strokeStyle: colour('text'), lineWidth: 2, lineCap: 'round' });
  ctx.beginPath();
  for (const [from, to] of segments) {
    ctx.moveTo(...pixel(from));
    ctx.lineTo(...pixel(to));
  }
  ctx.stroke();
}
