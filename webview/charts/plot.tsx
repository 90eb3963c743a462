// A chart with its title, its legend and its text equivalents: a sentence, and its points as a table.
import { useState } from 'preact/hooks';
import { intervalText, valueText, type Series, type Spec } from '../../src/core/charts/spec';
import { dashOf, markerOf, type Marker } from '../../src/core/charts/tones';
import { Tool } from '../controls/buttons';
import { Table } from '../controls/table';
import { useChart } from './canvas';
import { drawing } from './drawing';
import { savePlot } from './picture';
import { variable } from './theme';

const MARKER_PATHS: Record<Marker, string> = {
  circle: 'M7 5a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  triangle: 'M7 9h8L11 1z',
  rect: 'M7.5 1.5h7v7h-7z',
  rectRot: 'M11 1l4 4-4 4-4-4z',
  crossRot: 'M7 1l8 8m0-8-8 8',
};

function Key({ series: { label, tone, shape, sizes } }: { series: Series }) {
  return (
    <li>
      <svg viewBox="0 0 22 10" style={{ color: `var(${variable(tone)})` }} aria-hidden>
        {shape === 'band' ? (
          <rect width={22} height={10} opacity={0.25} stroke="none" />
        ) : shape === 'rings' ? (
          <path d={MARKER_PATHS.circle} fill="none" />
        ) : shape === 'dots' ? (
          <path
            d={MARKER_PATHS[markerOf(tone)]}
            transform-origin="11 5"
            transform={`scale(${Math.min(1, (sizes?.[0] ?? 4) / 4)})`}
          />
        ) : (
          <path d="M0 5h22" stroke-width={2} stroke-dasharray={dashOf(tone).join(' ')} />
        )}
      </svg>
      <span>{label}</span>
    </li>
  );
}

interface Handlers {
  /** While the pointer is held down. */
  onDrag?: (x: number) => void;
  /** On a click, or at the end of a drag. */
  onPick?: (x: number) => void;
  /** A click on a point. */
  onPoint?: (series: number, position: number) => void;
}

interface Props extends Spec, Handlers {
  title: string;
  /** What the chart shows, in a sentence. */
  summary: string;
  tall?: boolean;
}

function Canvas({ spec, label, onDrag, onPick, onPoint }: Handlers & { spec: Spec; label: string }) {
  const { canvas, chart } = useChart(spec, () => drawing(spec));
  function xOf(event: PointerEvent): number {
    const { x } = chart.current!.scales;
    return Math.min(x.max, Math.max(x.min, x.getValueForPixel(event.offsetX)!));
  }
  const held = (event: PointerEvent) => canvas.current!.hasPointerCapture(event.pointerId);
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label}
      class={onDrag ? 'draggable' : (onPick ?? onPoint) && 'pickable'}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        canvas.current!.setPointerCapture(event.pointerId);
        onDrag?.(xOf(event));
      }}
      onPointerMove={(event) => held(event) && onDrag?.(xOf(event))}
      onPointerUp={(event) => {
        if (!held(event)) return;
        onPick?.(xOf(event));
        const [point] = chart.current!.getElementsAtEventForMode(event, 'nearest', { intersect: true }, false);
        if (point) onPoint?.(point.datasetIndex, point.index);
      }}
    />
  );
}

function Points({ title, spec: { x, y, series }, onPoint }: { title: string; spec: Spec } & Handlers) {
  const rows = series.flatMap(({ label, points, guide }, at) =>
    guide ? [] : points.map((point, position) => ({ label, point, at, position })),
  );
  return (
    <Table
      label={title}
      rows={rows}
      onPick={onPoint && ((row) => onPoint(row.at, row.position))}
      columns={[
        { title: 'Series', text: true, cell: (row) => row.label },
        { title: x.title, cell: (row) => valueText(x, row.point[0]) },
        { title: y.title, cell: (row) => valueText(y, row.point[1]) },
        ...(series.some(({ intervals }) => intervals)
          ? [
              {
                title: '95% interval',
                cell: (row: (typeof rows)[number]) => intervalText(y, series[row.at], row.position),
              },
            ]
          : []),
      ]}
    />
  );
}

export function Plot({ title, summary, tall, onDrag, onPick, onPoint, ...spec }: Props) {
  const [asTable, setAsTable] = useState(false);
  const keys = spec.series.filter((series) => !series.unlisted);
  return (
    <figure class={tall ? 'plot tall' : 'plot'} aria-label={title}>
      <h2>{title}</h2>
      <span class="on-approach">
        <Tool icon="device-camera" label={`Save as a picture: ${title}`} onClick={() => savePlot(title, spec)} />
      </span>
      <Tool
        repeatable
        icon={asTable ? 'graph-line' : 'table'}
        label={`Show as a ${asTable ? 'chart' : 'table'}: ${title}`}
        onClick={() => setAsTable(!asTable)}
      />
      <div class={asTable ? 'area points' : 'area'}>
        {asTable ? (
          <Points title={title} spec={spec} onPoint={onPoint} />
        ) : (
          <Canvas spec={spec} label={`${title}. ${summary}`} onDrag={onDrag} onPick={onPick} onPoint={onPoint} />
        )}
      </div>
      {keys.length > 1 && (
        <ul class="legend" aria-hidden>
          {keys.map((series, at) => (
            <Key key={at} series={series} />
          ))}
        </ul>
      )}
      <figcaption class="caption">{summary}</figcaption>
    </figure>
  );
}
