import type { Options } from '../../src/core/options/options';
import type { TableSummary } from '../../src/core/results/report';
import type { PanelState } from '../../src/protocol';
import { Checkbox, choicesOf, named, Select } from '../controls/fields';
import { change, set } from '../host';

export function Target({ state: { options, model }, table }: { state: PanelState; table: TableSummary }) {
  const fitted = model && model.target.column === options.target ? model.target.classes : null;
  const levels = table.columns.find((column) => column.name === options.target)?.levels?.names;
  const left = options.excludeClasses;
  // One class against the rest has a made-up baseline, which is no label of the file.
  const againstRest = fitted !== null && fitted[0] === `not ${model?.options.positive}` && !levels?.includes(fitted[0]);
  const labels = againstRest ? (levels ?? fitted.slice(1)) : (fitted ?? levels ?? []);
  const kept = labels.filter((label) => !left.includes(label));
  const many = againstRest || kept.length > 2;
  return (
    <div class="content">
      <Select
        label="Target"
        hint="The column to predict"
        value={options.target ?? ''}
        choices={named(table.columns.map((column) => column.name))}
        onChange={(column) => change({ kind: 'target', column })}
      />
      {(many || kept.length === 2) && (
        <Select
          label="Event class"
          hint="The class whose probability is modelled"
          value={options.positive ?? (many ? '' : (fitted?.[1] ?? ''))}
          choices={[...(many ? [['', 'All (softmax)'] as const] : []), ...named(kept.toSorted())]}
          onChange={(positive) => set({ positive: positive || null })}
        />
      )}
      {(kept.length > 2 || left.length > 0) && (
        <div class="field" role="group" aria-label="Classes">
          <span class="name">Classes</span>
          <div class="row">
            {[...kept, ...left].toSorted().map((label) => (
              <Checkbox
                key={label}
                checked={!left.includes(label)}
                disabled={kept.length === 2 && kept.includes(label)}
                onChange={(used) =>
                  used
                    ? set({ excludeClasses: left.filter((other) => other !== label), positive: null })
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
      <Select
        label="Missing cells"
        hint="Filling uses the training median, or a level of its own"
        value={options.missing}
        choices={choicesOf({ drop: 'Drop the row', fill: 'Fill the cell' })}
        onChange={(missing) => set({ missing })}
      />
      <Select
        label="Row weights"
        hint="A column that says how many times each row occurred"
        value={options.weights ?? ''}
        choices={[['', 'None'], ...named(numbers.map((column) => column.name))]}
        onChange={(weights) => set({ weights: weights || null })}
      />
      <Select
        label="Class weights"
        hint="Balanced weights make each class count equally. The probabilities are then no longer calibrated"
        value={options.classWeights}
        choices={choicesOf({ none: 'None', balanced: 'Balanced' })}
        onChange={(classWeights) => set({ classWeights })}
      />
      <Checkbox
        hint="Labels that differ only in letter case or a final full stop are one label"
        checked={options.mergeSpellings}
        onChange={(mergeSpellings) => set({ mergeSpellings })}
      >
        Merge spellings of a label
      </Checkbox>
    </>
  );
}
