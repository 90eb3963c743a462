import type { PanelState } from '../../src/protocol';
import { Fold } from '../controls/sections';
import { Columns } from './columns';
import { DerivedFeatures } from './derived';
import { FileFormat } from './file-format';
import { Method, Validation } from './method';
import { Rows, Target } from './target';

export function Setup({ state }: { state: PanelState }) {
  const { options, table, report, model } = state;
  const used = report?.columns.filter((column) => column.role === 'feature').length;
  const derived = options.derived.length + (options.kernel ? 1 : 0);
  return (
    <aside class="setup" aria-label="Setup">
      {table && (
        <>
          <Target state={state} table={table} />
          <Fold title="Columns" detail={used === undefined ? undefined : `${used} used`} startsOpen>
            <Columns state={state} table={table} />
          </Fold>
          <Fold title="Rows and weights">
            <Rows options={options} table={table} />
          </Fold>
          <Fold title="Derived features" detail={derived ? String(derived) : undefined}>
            <DerivedFeatures options={options} table={table} />
          </Fold>
        </>
      )}
      <Fold title="Penalty and solver">
        <Method options={options} model={model} />
      </Fold>
      <Fold title="Validation and intervals">
        <Validation options={options} />
      </Fold>
      <Fold title="File format" startsOpen={!table && state.status.kind === 'failed'}>
        <FileFormat options={options} format={table?.format} />
      </Fold>
    </aside>
  );
}
