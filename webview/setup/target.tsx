import { familyFor } from '../../src/core/family/response';
import { OPTIONS } from '../../src/core/options/descriptions';
import type { Options } from '../../src/core/options/options';
import type { TableSummary } from '../../src/core/results/report';
import type { PanelState } from '../../src/protocol';
import { Checkbox, named, Select } from '../controls/fields';
import { change, set } from '../host';
import { naming, OptionControl } from './option-control';

export function Target({ state: { options, model }, table }: { state: PanelState; table: TableSummary }) {
  const fitted = model && model.target.column === options.target ? model.target : null;
  const levels = table.columns.find((column) => column.name === options.target)?.levels?.names;
  const left = options.excludeClasses;
  // A pooled baseline is no label of the file, and stands for several.
  const labels = fitted?.pooled ? (levels ?? fitted.classes.slice(1)) : (fitted?.classes ?? levels ?? []);
  const kept = labels.filter((label) => !left.includes(label));
  const many = fitted?.pooled || kept.length > 2;
  const event = fitted && familyFor(fitted).event;
  const fittedEvent = fitted && event !== null && !many ? fitted.classes[event] : '';
  // A chosen event lies dormant while its class is left out.
  const chosen = options.positive !== undefined && left.includes(options.positive) ? undefined : options.positive;
  return (
    <div class="content">
      <Select
        {...naming(OPTIONS.target)}
        value={options.target ?? ''}
        choices={named(table.columns.map((column) => column.name))}
        onChange={(column) => change({ kind: 'target', column })}
      />
      {(many || kept.length === 2) && (
        <Select
          {...naming(OPTIONS.positive)}
          value={chosen ?? fittedEvent}
          choices={[...(many ? [['', 'All (softmax)'] as const] : []), ...named(kept.toSorted())]}
          onChange={(positive) => set({ positive: positive || null })}
        />
      )}
      {(kept.length > 2 || left.length > 0) && (
        <div class="field" role="group" aria-label={OPTIONS.excludeClasses.label}>
          <span class="name">{OPTIONS.excludeClasses.label}</span>
          <div class="row">
            {[...kept, ...left].toSorted().map((label) => (
              <Checkbox
                key={label}
                checked={!left.includes(label)}
                disabled={kept.length === 2 && kept.includes(label)}
                onChange={(used) =>
                  used
                    ? set({ excludeClasses: left.filter((other) => other !== label) })
                    : change({ kind: 'leaveOutClass', label })
                }
              >
                {label}
              </Checkbox>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

export function Rows({ options, table }: { options: Options; table: TableSummary }) {
  const numbers = table.columns.filter(({ kind, name }) => kind === 'number' && name !== options.target);
  return (
    <>
      <OptionControl name="missing" options={options} />
      <Select
        {...naming(OPTIONS.weights)}
        value={options.weights ?? ''}
        choices={[['', 'None'], ...named(numbers.map((column) => column.name))]}
        onChange={(weights) => set({ weights: weights || null })}
      />
      <OptionControl name="classWeights" options={options} />
      <OptionControl name="mergeSpellings" options={options} />
    </>
  );
}
