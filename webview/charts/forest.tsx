// The forest plot: one canvas laid over a column of the coefficients' table, with its axis in the table's heading.
import type { ChartDataset } from 'chart.js';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { forestRange, isOff, isUnsure, type Plotted } from '../../src/core/charts/forest-range';
import { logTicks, tickText } from '../../src/core/charts/ticks';
import { useChart, type Drawing } from './canvas';
import { colour, font } from './theme';

const AXIS_HEIGHT = 18;
const TONES = ['down', 'muted', 'up'] as const;

/** The rows, and where they are: in pixels from the top of the table's body. */
interface Layout {
  rows: Plotted[];
  middles: number[];
  height: number;
}

function forest({ rows, middles, height }: Layout): Drawing {
  const range = forestRange(rows);
  const [low, high] = range;
  const at = (logOdds: number, y: number) => ({ x: Math.exp(Math.min(high, Math.max(low, logOdds))), y });

  /** One dataset draws many level strokes, with a gap after each. An arrow ends one that runs off the plot. */
  const strokes = (spans: { ends: number[]; y: number }[], tint: string): ChartDataset<'scatter'> => ({
    data: spans.flatMap(({ ends, y }) => [...ends.map((end) => at(end, y)), { x: NaN, y: NaN }]),
    showLine: true,
    borderColor: tint,
    backgroundColor: tint,
    borderWidth: 2,
    pointStyle: 'triangle',
    pointRotation: spans.flatMap(({ ends }) => [...ends.map((end) => (end < 0 ? -90 : 90)), 0]),
    pointRadius: spans.flatMap(({ ends }) => [...ends.map((end) => (isOff(range, end) ? 3.5 : 0)), 0]),
    clip: false,
  });

  const placed = rows.map((row, position) => ({ ...row, y: middles[position] }));
  const datasets = TONES.flatMap((tone, position): ChartDataset<'scatter'>[] => {
    const sign = position - 1;
    const [tint, page] = [colour(tone), colour('page')];
    const own = placed.flatMap(({ effect, y }) =>
      effect && Math.sign(effect.estimate) === sign ? { ...effect, y } : [],
    );
    const dots: ChartDataset<'scatter'> = {
      data: own.map(({ estimate, y }) => at(estimate, y)),
      pointRadius: own.map(({ estimate }) => (isOff(range, estimate) ? 0 : 3.5)),
      pointBorderWidth: 1.5,
      pointBorderColor: tint,
      pointBackgroundColor: own.map((effect) => (isUnsure(effect) ? page : tint)),
      clip: false,
    };
    const intervals = own.flatMap(({ interval, y }) => (interval ? { ends: interval, y } : []));
    const stems = own.flatMap(({ estimate, interval, y }) => (interval ? [] : { ends: [0, estimate], y }));
    const reaches = placed.flatMap(({ reach, y }) => (reach && sign ? { ends: [0, reach[+(sign > 0)]], y } : []));
    return [
      dots,
      strokes(intervals, tint),
      { ...strokes(stems, tint), borderWidth: 1, borderDash: [1, 2] },
      { ...strokes(reaches, colour(tone, 0.4)), borderWidth: 7, pointBorderWidth: 0, pointBackgroundColor: tint },
    ];
  });
  return {
    data: { datasets: datasets.filter(({ data }) => data.length > 0) },
    options: {
      events: [],
      layout: { autoPadding: false },
      scales: {
        x: {
          type: 'logarithmic',
          position: 'top',
          min: Math.exp(low),
          max: Math.exp(high),
          border: { display: false },
          grid: { drawTicks: false, color: ({ tick }) => (tick?.value === 1 ? colour('muted', 0.7) : colour('grid')) },
          ticks: {
            color: colour('muted'),
            font: font(),
            maxRotation: 0,
            autoSkip: false,
            padding: 2,
            callback: (value) => tickText(Number(value), 1e4),
          },
          afterBuildTicks(axis) {
            axis.ticks = logTicks(axis.min, axis.max, Math.max(3, axis.chart.width / 42)).map((value) => ({ value }));
          },
          afterFit: (axis) => Object.assign(axis, { height: AXIS_HEIGHT, paddingLeft: 12, paddingRight: 12 }),
        },
        y: { display: false, reverse: true, min: 0, max: height || 1 },
      },
    },
  };
}

function Canvas({ layout }: { layout: Layout }) {
  const { canvas, chart } = useChart(layout, () => forest(layout));
  // chart.js would notice only a frame later.
  useLayoutEffect(() => chart.current!.resize(), [layout.height]);
  return <canvas ref={canvas} />;
}

/**
 * `rows` has one entry for each row of the table that it is in. Those differ in height, and a chart may stand between
 * them, so the plot is drawn once they are measured.
 */
export function Forest({ rows }: { rows: Plotted[] }) {
  const frame = useRef<HTMLDivElement>(null);
  const [layout, setLayout] = useState<Layout | null>(null);
  useLayoutEffect(() => {
    const body = frame.current!.closest('table')!.tBodies[0];
    function measure() {
      const { top, height } = body.getBoundingClientRect();
      const boxes = [...body.querySelectorAll(':scope > :not(.chart)')].map((row) => row.getBoundingClientRect());
      const middles = boxes.map((box) => Math.round(box.top - top + box.height / 2));
      const next = { rows, middles, height: Math.floor(height) };
      setLayout((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(body);
    return () => observer.disconnect();
  }, [rows]);
  const height = AXIS_HEIGHT + (layout?.height ?? 0);
  return (
    <div ref={frame} class="forest" style={{ height, marginTop: -AXIS_HEIGHT }} aria-hidden>
      {layout && <Canvas layout={layout} />}
    </div>
  );
}
