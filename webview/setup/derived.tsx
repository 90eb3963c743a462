import { useState } from 'preact/hooks';
import { DERIVED, OPTIONS } from '../../src/core/options/descriptions';
import type { Derived, Options } from '../../src/core/options/options';
import { namesIn } from '../../src/core/options/values';
import type { TableSummary } from '../../src/core/results/report';
import { Button, Tool } from '../controls/buttons';
import { among, Checkbox, named, NumberField, Select } from '../controls/fields';
import { change, set } from '../host';
import { bounded } from './option-control';

const KINDS = Object.entries(DERIVED).map(([kind, { label }]) => [kind as Derived['kind'], label] as const);
const KERNEL = OPTIONS.kernel.values.fields;

function describe(feature: Derived): string {
  switch (feature.kind) {
    case 'log':
      return `Logarithm of ${feature.column}`;
    case 'polynomial':
      return `${feature.column} to degree ${feature.degree}`;
    case 'bins':
      return `${feature.column} in ${feature.count} bins`;
    case 'spline':
      return `Spline of ${feature.column}, ${feature.degreesOfFreedom} df`;
    case 'cross':
      return feature.columns.join(' × ');
  }
}

function build(kind: Derived['kind'], column: string, other: string, size: number | null): Derived {
  switch (kind) {
    case 'log':
      return { kind, column };
    case 'polynomial':
      return { kind, column, degree: size ?? DERIVED[kind].size.default };
    case 'bins':
      return { kind, column, count: size ?? DERIVED[kind].size.default };
    case 'spline':
      return { kind, column, degreesOfFreedom: size ?? DERIVED[kind].size.default };
    case 'cross':
      return { kind, columns: [column, other] };
  }
}

function NewFeature({ options, table }: { options: Options; table: TableSummary }) {
  const [kind, setKind] = useState<Derived['kind']>('spline');
  const [first, setFirst] = useState('');
  const [second, setSecond] = useState('');
  const [size, setSize] = useState<number | null>(null);
  const barred = new Set([
    options.target,
    options.weights,
    options.trials,
    options.failures,
    options.group,
    ...options.exclude,
    ...(kind === 'cross' ? [] : options.categorical),
  ]);
  const names = table.columns
    .filter(
      (column) => !barred.has(column.name) && (kind === 'cross' ? column.kind !== 'text' : column.kind === 'number'),
    )
    .map((column) => column.name);
  const column = among(names, first);
  const others = names.filter((name) => name !== column);
  const other = among(others, second);
  const sizing = DERIVED[kind].size;
  function choose(kind: Derived['kind']) {
    setKind(kind);
    setSize(null);
  }
  return (
    <>
      <Select live label="Kind" value={kind} choices={KINDS} onChange={choose} />
      <Select live label="Of column" value={column} choices={named(names)} onChange={setFirst} />
      {kind === 'cross' && (
        <Select live label="With column" value={other} choices={named(others)} onChange={setSecond} />
      )}
      {sizing && <NumberField key={kind} {...bounded(sizing)} value={size ?? sizing.default} onChange={setSize} />}
      <div class="row end">
        <Button
          disabled={!(kind === 'cross' ? other : column)}
          onClick={() => change({ kind: 'derive', feature: build(kind, column, other, size) })}
        >
          Add feature
        </Button>
      </div>
    </>
  );
}

function Kernel({ kernel }: Pick<Options, 'kernel'>) {
  return (
    <>
      <Checkbox
        hint={OPTIONS.kernel.hint}
        checked={kernel !== undefined}
        onChange={(used) => set({ kernel: used ? {} : null })}
      >
        {OPTIONS.kernel.label}
      </Checkbox>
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
  return (
    <>
      {options.derived.map((feature, at) => (
        <div key={at} class="chip">
          {leftOutOf(feature) === undefined ? (
            <span class="clip">{describe(feature)}</span>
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
      ))}
      <NewFeature options={options} table={table} />
      <Kernel kernel={options.kernel} />
    </>
  );
}
