// The form that adds a derived feature.
import { useState } from 'preact/hooks';
import { counted } from '../../src/core/format';
import { DERIVED } from '../../src/core/options/derived';
import { countProducts, edgesFault, lineFault, productsFault } from '../../src/core/options/derived-rules';
import type { Derived, Options } from '../../src/core/options/options';
import type { ColumnSummary, TableSummary } from '../../src/core/results/report';
import { Button, Tool } from '../controls/buttons';
import {
  among,
  choicesOf,
  Invalid,
  named,
  NumberField,
  numberIn,
  NumbersField,
  Select,
  TextField,
} from '../controls/fields';
import { change } from '../host';
import { bounded } from './option-control';
import { BLANK, conditionOf, RuleForm, type Draft } from './rule-form';

/** The others are a search's, or are written in the options. */
const BY_HAND = ['spline', 'polynomial', 'log', 'line', 'ramps', 'bins', 'rules', 'cross', 'products'] as const;
const KINDS = BY_HAND.map((kind) => [kind, DERIVED[kind].label] as const);

/** What the form holds. Each kind reads its own part. */
interface Form {
  kind: (typeof BY_HAND)[number];
  column: string;
  other: string;
  /** The columns of products. */
  factors: string[];
  size: number | null;
  edges: number[] | null;
  edgesRefused: boolean;
  right: boolean;
  /** A line's caps, as they are typed. */
  from: string;
  to: string;
  drafts: Draft[];
}

const UNSIZED = { size: null, edges: null, edgesRefused: false, right: true, from: '', to: '', drafts: [BLANK] };

const capOf = (text: string) => (text.trim() === '' ? undefined : numberIn(text));

/** Null while the form is not complete. */
function build(form: Form, columns: ColumnSummary[]): Derived | null {
  const { kind, column, other, factors, size, edges, right } = form;
  if (column === '' || form.edgesRefused) return null;
  switch (kind) {
    case 'line': {
      const [from, to] = [form.from, form.to].map(capOf);
      return (from ?? to) === undefined || [from, to].includes(NaN) ? null : { kind, column, from, to };
    }
    case 'ramps':
      return { kind, column, count: size ?? DERIVED[kind].size.default };
    case 'rules': {
      const conditions = form.drafts.flatMap((draft) => conditionOf(draft, columns) ?? []);
      return conditions.length === form.drafts.length ? { kind, rules: [conditions] } : null;
    }
    case 'log':
      return { kind, column };
    case 'polynomial':
      return { kind, column, degree: size ?? DERIVED[kind].size.default };
    case 'bins':
      return { kind, column, count: size ?? DERIVED[kind].size.default, ...(edges && { edges, right }) };
    case 'spline':
      return { kind, column, degreesOfFreedom: size ?? DERIVED[kind].size.default };
    case 'cross':
      return other === '' ? null : { kind, columns: [column, other] };
    case 'products':
      return factors.length < 2 ? null : { kind, columns: factors, degree: size ?? DERIVED[kind].size.default };
  }
}

/** The columns that a kind of feature can be made of. */
function usableColumns(kind: Derived['kind'], options: Options, table: TableSummary): ColumnSummary[] {
  const anyKind = kind === 'cross' || kind === 'rules';
  const barred = new Set([
    options.target,
    options.weights,
    options.trials,
    options.failures,
    options.group,
    ...options.exclude,
    ...(anyKind ? [] : options.categorical),
  ]);
  return table.columns.filter(
    (column) => !barred.has(column.name) && (anyKind ? column.kind !== 'text' : column.kind === 'number'),
  );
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

function Caps({ form: { from, to }, edit }: PartProps) {
  const hint = 'A value beyond a cap counts as the cap, so the effect is flat there';
  return (
    <>
      <TextField label="Lower cap" hint={hint} placeholder="None" value={from} onInput={(from) => edit({ from })} />
      <TextField label="Upper cap" hint={hint} placeholder="None" value={to} onInput={(to) => edit({ to })} />
    </>
  );
}

export function FeatureForm({ options, table }: { options: Options; table: TableSummary }) {
  const [held, setHeld] = useState<Form>({ kind: 'spline', column: '', other: '', factors: [], ...UNSIZED });
  const edit = (edits: Partial<Form>) => setHeld((before) => ({ ...before, ...edits }));
  const { kind } = held;
  const columns = usableColumns(kind, options, table);
  const names = columns.map(({ name }) => name);
  const column = among(names, held.column);
  const others = names.filter((name) => name !== column);
  const factors = held.factors.filter((name) => names.includes(name));
  const form = { ...held, column, other: among(others, held.other), factors };
  const feature = build(form, columns);
  const sizing = form.edges ? null : DERIVED[kind].size;
  const products = feature?.kind === 'products' ? feature : null;
  const fault = products ? productsFault(products) : feature?.kind === 'line' && lineFault(feature);
  return (
    <>
      <Select live label="Kind" value={kind} choices={KINDS} onChange={(kind) => edit({ kind, ...UNSIZED })} />
      {kind === 'products' ? (
        <Factors form={form} edit={edit} names={names} />
      ) : kind === 'rules' ? (
        <RuleForm drafts={form.drafts} columns={columns} onChange={(drafts) => edit({ drafts })} />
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
      {kind === 'line' && <Caps form={form} edit={edit} />}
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
        <Button disabled={!feature || !!fault} onClick={() => feature && change({ kind: 'derive', feature })}>
          Add feature
        </Button>
      </div>
    </>
  );
}
