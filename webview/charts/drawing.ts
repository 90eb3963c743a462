// Turns a view's description of a chart into chart.js's.
import type { ChartDataset, Scale } from 'chart.js';
import {
  intervalText,
  valueText,
  type Axis,
  type Backdrop,
  type Mark,
  type Series,
  type Spec,
} from '../../src/core/charts/spec';
import { logTicks, tickLabel } from '../../src/core/charts/ticks';
import { dashOf, markerOf } from '../../src/core/charts/tones';
import type { Drawing, ScatterChart } from './canvas';
import { paintIntervals, paintSegments, paintStrip, STRIP_HEIGHT } from './painting';
import { colour, font } from './theme';

const MARK_LABEL_HEIGHT = 14;

function dataset({ label, points, tone, shape, guide, unlisted, sizes }: Series): ChartDataset<'scatter'> {
  const rings = shape === 'rings';
  const solid = colour(tone, unlisted && !rings ? 0.4 : 1);
  const area = shape === 'band' || shape === 'steps';
  return {
    label,
    data: points.map(([x, y]) => ({ x, y })),
    showLine: shape !== 'dots' && !rings,
    stepped: shape === 'steps',
    fill: area && (shape === 'band' ? 'shape' : 'origin'),
    borderColor: solid,
    backgroundColor: rings ? 'transparent' : colour(tone, area ? 0.18 : sizes ? 1 : 0.7),
    pointHoverBorderColor: solid,
    pointHoverBackgroundColor: solid,
    borderWidth: shape === 'band' ? 0 : guide || unlisted || shape === 'dots' ? 1 : 1.75,
    borderDash: unlisted ? [] : dashOf(tone),
    borderJoinStyle: 'round',
    pointStyle: rings ? 'circle' : markerOf(tone),
    ...(rings && { pointBorderWidth: 1.25 }),
    ...(sizes && { clip: false }),
    pointRadius: sizes ?? (shape === 'dots' || shape === 'marked' || points.length === 1 ? 2.75 : 0),
    pointHoverRadius: guide ? 0 : 4,
  };
}

/** `gap` is the room to leave between the plot and the labels. */
function scale(own: Axis, gap = 0) {
  const { title, log, reverse, whole, min, max, covers, levels } = own;
  const text = { color: colour('muted'), font: font() };
  return {
    type: log ? ('logarithmic' as const) : ('linear' as const),
    reverse,
    min,
    max,
    suggestedMin: covers?.[0],
    suggestedMax: covers?.[1],
    title: { display: true, text: title, padding: 2, ...text },
    grid: {
      color: colour('grid'),
      tickLength: gap || 4,
      drawOnChartArea: !levels,
      ...(gap > 0 && { tickColor: 'transparent' }),
    },
    border: { color: colour('grid') },
    afterBuildTicks(axis: Scale) {
      if (levels) axis.ticks = levels.map((_, value) => ({ value }));
      else if (log)
        axis.ticks = logTicks(axis.min, axis.max, 7)
          .filter((value) => !whole || Number.isInteger(value))
          .map((value) => ({ value }));
    },
    ticks: {
      ...text,
      maxTicksLimit: gap > 0 ? 11 : 7,
      maxRotation: 0,
      autoSkipPadding: 16,
      includeBounds: false,
      precision: whole ? 0 : undefined,
      callback: (value: string | number) => tickLabel(own, Number(value)),
      ...(levels && { autoSkip: false, maxRotation: 60 }),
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

export function drawing({ x, y, series, marks = [], backdrop, strip = [] }: Spec): Drawing {
  const paintBackdrop = backdrop && backdropPainter(backdrop);
  return {
    data: { datasets: series.map(dataset) },
    under(chart) {
      paintBackdrop?.(chart);
      paintIntervals(chart, series);
      paintStrip(chart, strip);
    },
    over(chart) {
      if (backdrop) paintSegments(chart, backdrop);
      paintMarks(chart, marks);
    },
    options: {
      layout: { padding: { top: 4 + marks.length * MARK_LABEL_HEIGHT, right: 6 } },
      scales: { x: scale(x, strip.length > 0 ? STRIP_HEIGHT : 0), y: scale(y) },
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
            label({ parsed, datasetIndex, dataIndex }) {
              const interval = intervalText(y, series[datasetIndex], dataIndex);
              return [
                `${x.title}: ${valueText(x, parsed.x!)}`,
                `${y.title}: ${valueText(y, parsed.y!)}${interval && ` (${interval})`}`,
              ];
            },
          },
        },
      },
    },
  };
}
