// The Features tab: the derived features that are in the setup, the form for another, and the kernel.
import { counted, list } from '../../src/core/format';
import { DERIVED } from '../../src/core/options/derived';
import { columnsOf } from '../../src/core/options/derived-rules';
import { OPTIONS } from '../../src/core/options/descriptions';
import type { Derived, Options } from '../../src/core/options/options';
import { ruleName } from '../../src/core/options/rule-names';
import { namesIn } from '../../src/core/options/values';
import type { TableSummary } from '../../src/core/results/report';
import { Tool } from '../controls/buttons';
import { Checkbox, NumberField } from '../controls/fields';
import { change, set } from '../host';
import { FeatureForm } from './feature-form';
import { bounded } from './option-control';

const KERNEL = OPTIONS.kernel.values.fields;

const capsText = ({ from, to }: { from?: number; to?: number }) =>
  (from === undefined ? '' : ` from ${from}`) + (to === undefined ? '' : ` up to ${to}`);

function describe(feature: Derived): string {
  switch (feature.kind) {
    case 'log':
      return `Logarithm of ${feature.column}${capsText(feature)}`;
    case 'line':
      return `Line of ${feature.column}${capsText(feature)}`;
    case 'ramps':
      return `${feature.column} in ${counted(feature.knots ? feature.knots.length - 1 : (feature.count ?? DERIVED.ramps.size.default), 'ramp')}`;
    case 'levels':
      return `${feature.column}: ${list(feature.levels, 3)} against the rest`;
    case 'missing':
      return `Whether ${feature.column} is missing`;
    case 'rules':
      return feature.rules.length === 1
        ? ruleName(feature.rules[0])
        : `${counted(feature.rules.length, 'rule')} of ${list(columnsOf(feature))}`;
    case 'polynomial':
      return `${feature.column} to degree ${feature.degree}`;
    case 'bins':
      if (!feature.edges) return `${feature.column} in ${feature.count} bins`;
      return `${feature.column} in bins ${feature.right === false ? 'from' : 'up to'} ${feature.edges.join(', ')}`;
    case 'spline':
      return `Spline of ${feature.column}, ${feature.degreesOfFreedom} df`;
    case 'cross':
      return feature.columns.join(' × ');
    case 'products':
      return `Products of ${list(feature.columns)} to degree ${feature.degree}`;
  }
}

function Kernel({ kernel, isImproved }: Pick<Options, 'kernel'> & { isImproved: boolean }) {
  const isBarred = kernel === undefined && isImproved;
  return (
    <>
      <Checkbox
        hint={OPTIONS.kernel.hint}
        checked={kernel !== undefined}
        disabled={isBarred}
        onChange={(used) => set({ kernel: used ? {} : null })}
      >
        {OPTIONS.kernel.label}
      </Checkbox>
      {isBarred && <p class="caption">The kernel takes the place of Improve's features, so remove those first.</p>}
      {kernel && (
        <>
          <NumberField
            {...bounded(KERNEL.centres)}
            value={kernel.centres}
            onChange={(centres) => set({ kernel: { ...kernel, centres: centres ?? undefined } })}
          />
          <NumberField
            {...bounded(KERNEL.gamma)}
            value={kernel.gamma}
            onChange={(gamma) => set({ kernel: { ...kernel, gamma: gamma ?? undefined } })}
          />
        </>
      )}
    </>
  );
}

export function DerivedFeatures({ options, table }: { options: Options; table: TableSummary }) {
  const leftOutOf = (feature: Derived) =>
    namesIn(OPTIONS.derived.values.of, feature, 'column').find((name) => options.exclude.includes(name));
  const searched = options.derived.filter((feature) => feature.searched).length;
  return (
    <>
      {searched > 0 && (
        <div class="chip">
          <span>{counted(searched, 'feature')} from Improve</span>
          <Tool icon="close" label="Remove the features from Improve" onClick={() => change({ kind: 'undoSearch' })} />
        </div>
      )}
      {options.derived.map(
        (feature, at) =>
          !feature.searched && (
            <div key={at} class="chip">
              {leftOutOf(feature) === undefined ? (
                <span class="clip" title={describe(feature)}>
                  {describe(feature)}
                </span>
              ) : (
                <span class="clip muted" title={`It is used again when ${leftOutOf(feature)} is`}>
                  Not in use: {describe(feature)}
                </span>
              )}
              <Tool
                icon="close"
                label={`Remove ${describe(feature)}`}
                onClick={() => set({ derived: options.derived.toSpliced(at, 1) })}
              />
            </div>
          ),
      )}
      <FeatureForm options={options} table={table} />
      <Kernel kernel={options.kernel} isImproved={searched > 0} />
    </>
  );
}
