import { useState } from 'preact/hooks';
import type { Derived, Options } from '../../src/core/options/options';
import type { TableSummary } from '../../src/core/results/report';
import { Button, Tool } from '../controls/buttons';
import { among, Checkbox, choicesOf, named, NumberField, POSITIVE, Select, whole } from '../controls/fields';
import { change, set } from '../host';

const KINDS: Record<Derived['kind'], string> = {
  spline: 'Natural spline',
  polynomial: 'Polynomial',
  log: 'Logarithm',
  bins: 'Quantile bins',
  cross: 'Cross of two columns',
};

const SIZES = {
  spline: { label: 'Degrees of freedom', usual: 4, rule: whole(2, 12) },
  polynomial: { label: 'Degree', usual: 2, rule: whole(2, 6) },
  bins: { label: 'Bins', usual: 5, rule: whole(2, 50) },
};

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
      return { kind, column, degree: size ?? SIZES[kind].usual };
    case 'bins':
      return { kind, column, count: size ?? SIZES[kind].usual };
    case 'spline':
      return { kind, column, degreesOfFreedom: size ?? SIZES[kind].usual };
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
  const sizing = kind === 'log' || kind === 'cross' ? null : SIZES[kind];
  function choose(kind: Derived['kind']) {
    setKind(kind);
    setSize(null);
  }
  return (
    <>
      <Select label="Kind" value={kind} choices={choicesOf(KINDS)} onChange={choose} />
      <Select label="Of column" value={column} choices={named(names)} onChange={setFirst} />
      {kind === 'cross' && <Select label="With column" value={other} choices={named(others)} onChange={setSecond} />}
      {sizing && (
        <NumberField
          key={kind}
          label={sizing.label}
          value={size ?? sizing.usual}
          rule={sizing.rule}
          onChange={setSize}
        />
      )}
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
        hint="Lets the boundary bend in any way. The coefficients then have no plain meaning"
        checked={kernel !== undefined}
        onChange={(used) => set({ kernel: used ? {} : null })}
      >
        Gaussian kernel
      </Checkbox>
      {kernel && (
        <>
          <NumberField
            label="Centres"
            value={kernel.centres}
            rule={whole(2, 1000)}
            onChange={(centres) => set({ kernel: { ...kernel, centres: centres ?? undefined } })}
          />
          <NumberField
            label="Gamma"
            hint="Higher values give a more wiggly boundary"
            value={kernel.gamma}
            rule={POSITIVE}
            onChange={(gamma) => set({ kernel: { ...kernel, gamma: gamma ?? undefined } })}
          />
        </>
      )}
    </>
  );
}

export function DerivedFeatures({ options, table }: { options: Options; table: TableSummary }) {
  return (
    <>
      {options.derived.map((feature, at) => (
        <div key={at} class="chip">
          <span class="clip">{describe(feature)}</span>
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
