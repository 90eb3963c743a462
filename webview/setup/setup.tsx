import type { PanelState } from '../../src/protocol';
import { Section } from '../controls/sections';
import { Tabs } from '../controls/tabs';
import { Collection, RowsLeftOut } from './collection';
import { groupOf } from './column-use';
import { Columns } from './columns';
import { DerivedFeatures } from './derived';
import { FileFormat } from './file-format';
import { Method, Validation } from './method';
import { Rows, Target } from './target';
import { targetKindOf } from './target-kind';

export function Setup({ state }: { state: PanelState }) {
  const { options, table, model, report, status } = state;
  const group = groupOf(options, model?.options ?? options, report?.columns ?? []);
  const method = table && (
    <>
      <Method options={options} model={model} hasEvent={targetKindOf(state, table).hasEvent} />
      <Section title="Validation and intervals">
        <Validation options={options} model={model} />
      </Section>
    </>
  );
  // A file that cannot be read has no table, and its format is what may mend that.
  const data = (table || status.kind !== 'working') && (
    <>
      {table && <Rows options={options} table={table} />}
      {table && <Collection state={state} table={table} />}
      <RowsLeftOut options={options} />
      <Section title="File format">
        <FileFormat options={options} format={table?.format} />
      </Section>
    </>
  );
  return (
    <aside class="setup" aria-label="Setup">
      {table && <Target state={state} table={table} />}
      <Tabs
        id="setup"
        label="Parts of the setup"
        tabs={[
          { id: 'columns', label: 'Columns', content: table && <Columns state={state} table={table} /> },
          { id: 'method', label: 'Method', content: method },
          {
            id: 'features',
            label: 'Features',
            content: table && <DerivedFeatures options={{ ...options, group }} table={table} />,
          },
          { id: 'data', label: 'Data', content: data },
        ]}
      />
    </aside>
  );
}
