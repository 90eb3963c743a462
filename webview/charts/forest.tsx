// The forest plot: one canvas laid over a column of the coefficients' table, with its axis in the table's heading.
import type { ChartDataset } from 'chart.js';
import { useChart, type Drawing } from './canvas';
import { forestRange, type Effect } from './effects';
import { logTicks, tickText } from './ticks';
import { colour, font } from './theme';

const AXIS_HEIGHT = 18;

const toneOf = ({ estimate }: Effect) => (estimate === 0 ? 'muted' : estimate > 0 ? 'up' : 'down');
/** Hollow where the effect may well be nothing. */
const isUnsure = ({ estimate, interval }: Effect) => (interval ? interval[0] <= 0 && interval[1] >= 0 : estimate === 0);

function forest(effects: (Effect | null)[]): Drawing {
  const [low, high] = forestRange(effects);
  const at = (logOdds: number, y: number) => ({ x: Math.exp(Math.min(high, Math.max(low, logOdds))), y });
  const shown = effects.flatMap((effect, row) => (effect ? [{ effect, row, tint: colour(toneOf(effect)) }] : []));
  const estimates: ChartDataset<'scatter'> = {
    data: shown.map(({ effect, row }) => at(effect.estimate, row)),
    pointRadius: 3.5,
    pointBorderWidth: 1.5,
    pointBorderColor: shown.map(({ tint }) => tint),
    pointBackgroundColor: shown.map(({ effect, tint }) => (isUnsure(effect) ? colour('page') : tint)),
    clip: false,
  };
  const intervals = shown.map(({ effect: { estimate, interval }, row, tint }): ChartDataset<'scatter'> => {
    const ends = interval ?? [0, estimate];
    return {
      data: ends.map((end) => at(end, row)),
      showLine: true,
      borderColor: tint,
      backgroundColor: tint,
      borderWidth: interval ? 2 : 1,
      borderDash: interval ? [] : [1, 2],
      // An arrow ends an interval that runs off the plot.
      pointStyle: 'triangle',
      pointRotation: [-90, 90],
      pointRadius: ends.map((end) => (end < low || end > high ? 3 : 0)),
      clip: false,
    };
  });
  return {
    data: { datasets: [estimates, ...intervals] },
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
        y: { display: false, reverse: true, min: -0.5, max: effects.length - 0.5 },
      },
    },
  };
}

/** One effect for each row of the table, or null where a row has none. */
export function Forest({ effects, rowHeight }: { effects: (Effect | null)[]; rowHeight: number }) {
  const { canvas } = useChart(effects, () => forest(effects));
  return (
    <div
      class="forest"
      style={{ height: AXIS_HEIGHT + effects.length * rowHeight, marginTop: -AXIS_HEIGHT }}
      aria-hidden
    >
      <canvas ref={canvas} />
    </div>
  );
}
