import { useState } from 'preact/hooks';
import { counted, list } from '../../src/core/format';
import { countProducts, edgesFault, productsFault } from '../../src/core/options/derived-rules';
import { DERIVED, OPTIONS } from '../../src/core/options/descriptions';
import type { Derived, Options } from '../../src/core/options/options';
import { namesIn } from '../../src/core/options/values';
import type { TableSummary } from '../../src/core/results/report';
import { Button, Tool } from '../controls/buttons';
import { among, Checkbox, choicesOf, Invalid, named, NumberField, NumbersField, Select } from '../controls/fields';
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

/** What the form holds. Each kind reads its own part. */
interface Form {
  kind: Derived['kind'];
  column: string;
  other: string;
  /** The columns of products. */
  factors: string[];
  size: number | null;
  edges: number[] | null;
  edgesRefused: boolean;
  right: boolean;
}

const UNSIZED = { size: null, edges: null, edgesRefused: false, right: true };

function build({ kind, column, other, factors, size, edges, right }: Form): Derived {
  switch (kind) {
    case 'log':
      return { kind, column };
    case 'polynomial':
      return { kind, column, degree: size ?? DERIVED[kind].size.default };
    case 'bins':
      return { kind, column, count: size ?? DERIVED[kind].size.default, ...(edges && { edges, right }) };
    case 'spline':
      return { kind, column, degreesOfFreedom: size ?? DERIVED[kind].size.default };
    case 'cross':
      return { kind, columns: [column, other] };
    case 'products':
      return { kind, columns: factors, degree: size ?? DERIVED[kind].size.default };
  }
}

/** The columns that a kind of feature can be made of. */
function usableNames(kind: Derived['kind'], options: Options, table: TableSummary): string[] {
  const barred = new Set([
    options.target,
    options.weights,
    options.trials,
    options.failures,
    options.group,
    ...options.exclude,
    ...(kind === 'cross' ? [] : options.categorical),
  ]);
  return table.columns
    .filter(
      (column) => !barred.has(column.name) && (kind === 'cross' ? column.kind !== 'text' : column.kind === 'number'),
    )
    .map((column) => column.name);
}

interface PartProps {
  form: Form;
  edit: (edits: Partial<Form>) => void;
}

function Factors({ form: { factors }, edit, names }: PartProps & { names: string[] }) {
  const others = names.filter((name) => !factors.includes(name));
  return (
    <>
      {factors.map((name, at) => (
        <div key={name} class="chip">
          <span class="clip">{name}</span>
          <Tool icon="close" label={`Take out ${name}`} onClick={() => edit({ factors: factors.toSpliced(at, 1) })} />
        </div>
      ))}
      {others.length > 0 && (
        <Select
          label={factors.length > 0 ? 'And column' : 'Of column'}
          value=""
          choices={[['', 'Choose…'], ...named(others)]}
          onChange={(name) => edit({ factors: [...factors, name] })}
        />
      )}
    </>
  );
}

function Edges({ form: { edges, right }, edit }: PartProps) {
  return (
    <>
      <NumbersField
        label="Edges"
        hint="Where one bin ends and the next begins, such as 18.5, 25, 30. Without them, the bins hold equal shares of the rows"
        placeholder="Quantiles, or such as 30, 50"
        value={edges ?? undefined}
        fault={edgesFault}
        onChange={(edges) => edit({ edges })}
        onRefused={(edgesRefused) => edit({ edgesRefused })}
      />
      {edges && (
        <Select
          live
          label={`Exactly ${edges[0]} is in`}
          value={right ? 'below' : 'above'}
          choices={choicesOf({ below: 'The bin below', above: 'The bin above' })}
          onChange={(side) => edit({ right: side === 'below' })}
        />
      )}
    </>
  );
}

function NewFeature({ options, table }: { options: Options; table: TableSummary }) {
  const [held, setHeld] = useState<Form>({ kind: 'spline', column: '', other: '', factors: [], ...UNSIZED });
  const edit = (edits: Partial<Form>) => setHeld((before) => ({ ...before, ...edits }));
  const { kind } = held;
  const names = usableNames(kind, options, table);
  const column = among(names, held.column);
  const others = names.filter((name) => name !== column);
  const factors = held.factors.filter((name) => names.includes(name));
  const form = { ...held, column, other: among(others, held.other), factors };
  const feature = build(form);
  const sizing = form.edges ? null : DERIVED[kind].size;
  const products = feature.kind === 'products' && factors.length > 1 ? feature : null;
  const fault = products && productsFault(products);
  const complete = kind === 'products' ? products !== null : kind === 'cross' ? form.other !== '' : column !== '';
  return (
    <>
      <Select live label="Kind" value={kind} choices={KINDS} onChange={(kind) => edit({ kind, ...UNSIZED })} />
      {kind === 'products' ? (
        <Factors form={form} edit={edit} names={names} />
      ) : (
        <Select live label="Of column" value={column} choices={named(names)} onChange={(column) => edit({ column })} />
      )}
      {kind === 'cross' && (
        <Select
          live
          label="With column"
          value={form.other}
          choices={named(others)}
          onChange={(other) => edit({ other })}
        />
      )}
      {kind === 'bins' && <Edges form={form} edit={edit} />}
      {sizing && (
        <NumberField
          key={kind}
          {...bounded(sizing)}
          value={form.size ?? sizing.default}
          onChange={(size) => edit({ size })}
        />
      )}
      {fault && <Invalid fault={fault} />}
      <div class="row end">
        {products && !fault && (
          <span class="muted">{counted(countProducts(factors.length, products.degree), 'term')}</span>
        )}
        <Button
          disabled={!complete || !!fault || form.edgesRefused}
          onClick={() => change({ kind: 'derive', feature })}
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
