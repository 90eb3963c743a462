import { eventOf } from '../../src/core/family/response';
import { byName } from '../../src/core/format';
import { OPTIONS } from '../../src/core/options/descriptions';
import { withoutEvent } from '../../src/core/options/in-effect';
import type { Options } from '../../src/core/options/options';
import type { TableSummary } from '../../src/core/results/report';
import type { PanelState } from '../../src/protocol';
import { Link } from '../controls/buttons';
import { Checkbox, named, Select } from '../controls/fields';
import { useOpenTab } from '../controls/tabs';
import { change, set } from '../host';
import { naming, OptionControl } from './option-control';
import { targetKindOf } from './target-kind';

/** Stands in place of the event class, for a target that has none to choose. */
function Family({ options: { trials, failures, ordinal } }: { options: Options }) {
  const [, open] = useOpenTab('setup');
  const counts = trials === undefined ? `Events against ${failures}` : `Events out of ${trials}`;
  return (
    <div class="field">
      <span class="name">Modelled as</span>
      <span class="row">
        {ordinal === undefined ? counts : 'Ordered classes'}
        <Link label="Change how the target is modelled" onClick={() => open('data')}>
          Change…
        </Link>
      </span>
    </div>
  );
}

export function Target({ state, table }: { state: PanelState; table: TableSummary }) {
  const { options } = state;
  const { family, fitted, kept, labels, many, chosen } = targetKindOf(state, table);
  const left = options.excludeClasses;
  const fittedEvent = (fitted && !many && eventOf(fitted)) || '';
  return (
    <div class="content">
      <Select
        {...naming(OPTIONS.target)}
        value={options.target ?? ''}
        choices={named(table.columns.map((column) => column.name))}
        onChange={(column) => change({ kind: 'target', column })}
      />
      {family && <Family options={options} />}
      {!family && (many || kept.length === 2) && (
        <Select
          {...naming(OPTIONS.positive)}
          value={chosen ?? fittedEvent}
          choices={[...(many ? [['', 'All (softmax)'] as const] : []), ...named(kept.toSorted(byName))]}
          onChange={(positive) => set(positive ? { positive } : { positive: null, ...withoutEvent(options) })}
        />
      )}
      {family !== 'trials' && (kept.length > 2 || left.length > 0) && (
        <div class="field" role="group" aria-label={OPTIONS.excludeClasses.label}>
          <span class="name">{OPTIONS.excludeClasses.label}</span>
          <div class="row">
            {labels.map((label) => (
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
  const taken = [options.target, options.trials, options.failures, options.group];
  const numbers = table.columns.filter(({ kind, name }) => kind === 'number' && !taken.includes(name));
  return (
    <>
      <OptionControl name="missing" options={options} />
      <OptionControl name="newLevels" options={options} />
      <Select
        {...naming(OPTIONS.weights)}
        value={options.weights ?? ''}
        choices={[['', 'None'], ...named(numbers.map((column) => column.name))]}
        onChange={(weights) => set({ weights: weights || null, weightKind: null })}
      />
      {(options.prevalence === undefined || options.classWeights === 'balanced') && (
        <OptionControl name="classWeights" options={options} />
      )}
      <OptionControl name="mergeSpellings" options={options} />
    </>
  );
}
