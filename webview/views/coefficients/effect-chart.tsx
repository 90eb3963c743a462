import { useLayoutEffect, useRef } from 'preact/hooks';
import { effectSpec } from '../../../src/core/charts/effect-spec';
import type { OpenChart } from '../../../src/protocol';
import { Plot } from '../../charts/plot';
import { named, Select, type Choice } from '../../controls/fields';
import { send } from '../../host';

/** The labels of more levels are slanted, and take more height. */
const LEVELS_SIDE_BY_SIDE = 6;

/** `columns` are those of the table's group that it stands under. */
export function EffectChartView({ chart, columns }: { chart: OpenChart; columns: string[] }) {
  const { group, column, by, partners, panels, summary, notes } = chart;
  const show = (column: string, by?: string | null) => send({ kind: 'chart', request: { group, column, by } });
  const frame = useRef<HTMLDivElement>(null);
  // It is brought into view when the user opens it, and not when the tab is opened again.
  useLayoutEffect(() => {
    const table = frame.current!.closest('table')!;
    if (table.contains(document.activeElement)) frame.current!.scrollIntoView({ block: 'nearest' });
  }, []);
  // A column may have any name, so the choices are positions.
  const lines = ['One line', ...partners].map((name, at): Choice<string> => [String(at), name]);
  return (
    <div ref={frame} class="section" role="group" aria-label={`Effect of ${column}`}>
      {partners.length > 0 && (
        <div class="row">
          {columns.length > 1 && (
            <Select
              live
              label="Along"
              value={column}
              choices={named(columns)}
              onChange={(next) => show(next, next === by ? column : by)}
            />
          )}
          <Select
            live
            label="Lines by"
            value={String(by === null ? 0 : partners.indexOf(by) + 1)}
            choices={lines}
            onChange={(at) => show(column, partners[Number(at) - 1] ?? null)}
          />
        </div>
      )}
      <div class="plots">
        {panels.map((panel, at) => (
          <Plot
            key={at}
            title={panel.title}
            tall={(chart.levels?.length ?? 0) > LEVELS_SIDE_BY_SIDE}
            summary={panels.length === 1 ? summary : ''}
            {...effectSpec(chart, panel)}
          />
        ))}
      </div>
      {panels.length > 1 && <p>{summary}</p>}
      <p class="caption">{notes.join(' ')}</p>
    </div>
  );
}
