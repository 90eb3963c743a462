import type { PanelState } from '../../src/protocol';
import { Section } from '../controls/sections';
import { Tabs } from '../controls/tabs';
import { Columns } from './columns';
import { DerivedFeatures } from './derived';
import { FileFormat } from './file-format';
import { Method, Validation } from './method';
import { Rows, Target } from './target';

export function Setup({ state }: { state: PanelState }) {
  const { options, table, model, status } = state;
  return (
    <aside class="setup" aria-label="Setup">
      {table && <Target state={state} table={table} />}
      <Tabs
        label="Parts of the setup"
        tabs={{
          Columns: table && <Columns state={state} table={table} />,
          Method: table && (
            <>
              <Method options={options} model={model} />
              <Section title="Validation and intervals">
                <Validation options={options} />
              </Section>
            </>
          ),
          Features: table && <DerivedFeatures options={options} table={table} />,
          // A file that cannot be read has no table, and its format is what may mend that.
          Data: (table || status.kind !== 'working') && (
            <>
              {table && <Rows options={options} table={table} />}
              <Section title="File format">
                <FileFormat options={options} format={table?.format} />
              </Section>
            </>
          ),
        }}
      />
    </aside>
  );
}
