import {
  Chart,
  Filler,
  LinearScale,
  LineElement,
  LogarithmicScale,
  PointElement,
  ScatterController,
  Tooltip,
} from 'chart.js';
import type { ChartConfiguration, Plugin } from 'chart.js';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useTheme } from './theme';

Chart.register(ScatterController, LineElement, PointElement, LinearScale, LogarithmicScale, Filler, Tooltip);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = 'en-US';

export type ScatterChart = Chart<'scatter'>;

export interface Drawing extends Pick<ChartConfiguration<'scatter'>, 'data' | 'options'> {
  /** Paint under and over the data. */
  under?: (chart: ScatterChart) => void;
  over?: (chart: ScatterChart) => void;
}

/** `current` is asked again at each redraw for what to paint under and over the data. */
export function chartOn(canvas: HTMLCanvasElement, current: () => Drawing): ScatterChart {
  const paint = (layer: 'under' | 'over') => (target: ScatterChart) => {
    target.ctx.save();
    current()[layer]?.(target);
    target.ctx.restore();
  };
  const layers: Plugin<'scatter'> = { id: 'layers', beforeDraw: paint('under'), afterDatasetsDraw: paint('over') };
  const { data, options } = current();
  return new Chart(canvas, { type: 'scatter', data, options, plugins: [layers] });
}

/** Keeps one chart on a canvas, and updates it in place when `content` or the theme changes. */
export function useChart(content: unknown, draw: () => Drawing) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<ScatterChart>();
  const drawing = useRef<Drawing>();
  const theme = useTheme();

  // The host sends its state whole, so equal content arrives in new objects.
  useLayoutEffect(() => {
    const { data, options } = (drawing.current = draw());
    if (chart.current) {
      Object.assign(chart.current, { data, options }).update();
      return;
    }
    chart.current = chartOn(canvas.current!, () => drawing.current!);
  }, [JSON.stringify(content), theme]);

  useLayoutEffect(() => () => chart.current?.destroy(), []);
  return { canvas, chart };
}
