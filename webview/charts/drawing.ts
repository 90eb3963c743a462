// Turns a view's description of a chart into chart.js's.
import type { ChartDataset, PointStyle, Scale } from 'chart.js';
import type { Drawing, ScatterChart } from './canvas';
import { valueText, type Axis, type Backdrop, type Mark, type Series, type Spec } from './spec';
import { colour, dashOf, font, type Tone } from './theme';
import { logTicks, tickText } from './ticks';

const MARKERS: PointStyle[] = ['circle', 'triangle', 'rect', 'rectRot', 'crossRot'];
const MARK_LABEL_HEIGHT = 14;

export const markerOf = (tone: Tone) => (typeof tone === 'number' ? tone % MARKERS.length : 0);

function dataset({ label, points, tone, shape, guide, unlisted }: Series): ChartDataset<'scatter'> {
  const solid = colour(tone, unlisted ? 0.4 : 1);
  const area = shape === 'band' || shape === 'steps';
  return {
    label,
    data: points.map(([x, y]) => ({ x, y })),
    showLine: shape !== 'dots',
    stepped: shape === 'steps',
    fill: area && (shape === 'band' ? 'shape' : 'origin'),
    borderColor: solid,
    backgroundColor: colour(tone, area ? 0.18 : 0.7),
    pointHoverBorderColor: solid,
    pointHoverBackgroundColor: solid,
    borderWidth: shape === 'band' ? 0 : guide || unlisted || shape === 'dots' ? 1 : 1.75,
    borderDash: unlisted ? [] : dashOf(tone),
    borderJoinStyle: 'round',
    pointStyle: MARKERS[markerOf(tone)],
    pointRadius: shape === 'dots' || shape === 'marked' || points.length === 1 ? 2.75 : 0,
    pointHoverRadius: guide ? 0 : 4,
  };
}

function scale({ title, log, reverse, whole, min, max, format }: Axis) {
  const text = { color: colour('muted'), font: font() };
  return {
    type: log ? ('logarithmic' as const) : ('linear' as const),
    reverse,
    min,
    max,
    title: { display: true, text: title, padding: 2, ...text },
    grid: { color: colour('grid'), tickLength: 4 },
    border: { color: colour('grid') },
    afterBuildTicks(axis: Scale) {
      if (log)
        axis.ticks = logTicks(axis.min, axis.max, 7)
          .filter((value) => !whole || Number.isInteger(value))
          .map((value) => ({ value }));
    },
    ticks: {
      ...text,
      maxTicksLimit: 7,
      maxRotation: 0,
      includeBounds: false,
      precision: whole ? 0 : undefined,
      callback: (value: string | number) => (format ?? tickText)(Number(value)),
    },
  };
}

function paintMarks({ ctx, chartArea, scales }: ScatterChart, marks: Mark[]) {
  ctx.font = `${font().size}px ${font().family}`;
  ctx.textBaseline = 'top';
  // Each label has a line of its own above the plot, since marks may coincide.
  marks.forEach(({ x, label, strong }, at) => {
    const pixel = Math.min(chartArea.right, Math.max(chartArea.left, scales.x.getPixelForValue(x)));
    const top = chartArea.top - (at + 1) * MARK_LABEL_HEIGHT;
    const flipped = pixel + ctx.measureText(label).width + 8 > chartArea.right;
    ctx.strokeStyle = ctx.fillStyle = colour(strong ? 'text' : 'muted');
    ctx.lineWidth = strong ? 2 : 1;
    ctx.setLineDash(strong ? [] : [3, 3]);
    ctx.beginPath();
    ctx.moveTo(pixel, top);
    ctx.lineTo(pixel, chartArea.bottom);
    ctx.stroke();
    ctx.textAlign = flipped ? 'right' : 'left';
    ctx.fillText(label, pixel + (flipped ? -5 : 5), top);
  });
}

function backdropPainter({ size, tones, opacities }: Backdrop) {
  const image = new OffscreenCanvas(size, size);
  const pen = image.getContext('2d')!;
  const colours = new Map([...new Set(tones)].map((tone) => [tone, colour(tone)]));
  tones.forEach((tone, at) => {
    pen.fillStyle = colours.get(tone)!;
    pen.globalAlpha = opacities[at];
    pen.fillRect(at % size, size - 1 - Math.floor(at / size), 1, 1);
  });
  return ({ ctx, chartArea: { left, top, width, height } }: ScatterChart) =>
    ctx.drawImage(image, 0.5, 0.5, size - 1, size - 1, left, top, width, height);
}

export function drawing({ x, y, series, marks = [], backdrop }: Spec): Drawing {
  return {
    data: { datasets: series.map(dataset) },
    under: backdrop && backdropPainter(backdrop),
    over: (chart) => paintMarks(chart, marks),
    options: {
      layout: { padding: { top: 4 + marks.length * MARK_LABEL_HEIGHT, right: 6 } },
      scales: { x: scale(x), y: scale(y) },
      interaction: { mode: 'nearest', intersect: false },
      plugins: {
        tooltip: {
          backgroundColor: colour('hover'),
          borderColor: colour('hover-border'),
          borderWidth: 1,
          cornerRadius: 3,
          displayColors: false,
          titleColor: colour('text'),
          bodyColor: colour('text'),
          titleFont: font(),
          bodyFont: font(),
          filter: (_, at, items) => at === items.findIndex((other) => !series[other.datasetIndex]?.guide),
          callbacks: {
            title: (items) => items[0]?.dataset.label ?? '',
            label: ({ parsed }) => [`${x.title}: ${valueText(x, parsed.x!)}`, `${y.title}: ${valueText(y, parsed.y!)}`],
          },
        },
      },
    },
  };
}
