import { useState } from 'preact/hooks';
import { byName, count, list } from '../../src/core/format';
import { OPTIONS } from '../../src/core/options/descriptions';
import type { Options } from '../../src/core/options/options';
import type { Input } from '../../src/core/results/recipe';
import type { ColumnSummary } from '../../src/core/results/report';
import { Link, Tool } from '../controls/buttons';
import { Checkbox, choicesOf, Field, named, Select } from '../controls/fields';
import { change } from '../host';
import { plain, reading, rounded } from '../wording';
import type { Use } from './column-use';
import { naming } from './option-control';

const MOST_BARS = 24;

function Histogram({ column }: { column: ColumnSummary }) {
  const counts = column.histogram?.counts ?? column.levels?.counts.slice(0, MOST_BARS) ?? [];
  const highest = Math.max(1, ...counts);
  return (
    <svg class="histogram" viewBox={`0 0 ${counts.length} 1`} preserveAspectRatio="none" aria-hidden>
      {counts.map((value, at) => {
        const height = value && Math.max(0.07, value / highest);
        return <rect key={at} x={at} y={1 - height} width={column.histogram ? 1 : 0.85} height={height} />;
      })}
    </svg>
  );
}

interface Props {
  column: ColumnSummary;
  use: Use;
  options: Options;
  /** What the model made of it. */
  input: Input | undefined;
}

const isComputed = ({ column, options }: Pick<Props, 'column' | 'options'>) =>
  options.computed.some(({ name }) => name === column.name);

/** Shows the codes that are in effect, whether they were listed or guessed. Takes effect on Enter or on leaving it. */
function MissingCodes({ column, options }: Pick<Props, 'column' | 'options'>) {
  const { name } = column;
  const listed = options.missingCodes.find((entry) => entry.column === name);
  const shown = (listed?.codes ?? column.missingCodes ?? []).join('; ');
  function commit(text: string) {
    // A comma with no space after it may be a decimal mark, or part of a label.
    const codes = text
      .split(/;|, /)
      .map((code) => code.trim())
      .filter(Boolean);
    if (codes.join('; ') !== shown) change({ kind: 'missingCodes', column: name, codes });
  }
  const { label, hint } = OPTIONS.missingCodes;
  return (
    <>
      <Field label={label} hint={hint}>
        <vscode-textfield
          label={label}
          placeholder="None"
          value={shown}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      </Field>
      {listed && (
        <Link
          label={`Guess the missing codes of ${name}`}
          onClick={() => change({ kind: 'forget', named: 'column', names: [name], option: 'missingCodes' })}
        >
          Guess them again
        </Link>
      )}
    </>
  );
}

function Details({ column, use, options, input }: Props) {
  const { name, levels } = column;
  const category = options.categorical.includes(name) || (column.kind !== 'number' && !options.numeric.includes(name));
  const fitted = input?.kind === 'category' ? input.levels : undefined;
  const computed = isComputed({ column, options });
  const choices = fitted ?? levels?.names;
  return (
    <div class="details">
      {levels && (
        <p class="muted">
          {list(
            levels.names.map((level, at) => `${level} (${count(levels.counts[at])})`),
            8,
          )}
        </p>
      )}
      {(!computed || column.kind === 'number' || options.categorical.includes(name)) && (
        <Select
          {...naming(OPTIONS.categorical)}
          value={category ? 'category' : 'number'}
          choices={choicesOf({ number: 'Number', category: 'Category' })}
          onChange={(type) => change({ kind: 'readAs', column: name, type })}
        />
      )}
      {!computed && <MissingCodes column={column} options={options} />}
      {category && choices && use.role === 'feature' && (
        <Select
          {...naming(OPTIONS.references)}
          value={options.references.find((entry) => entry.column === name)?.level ?? choices[0]}
          choices={named(choices.toSorted(byName))}
          onChange={(level) => change({ kind: 'reference', column: name, level })}
        />
      )}
    </div>
  );
}

export function ColumnItem(props: Props) {
  const { column, use } = props;
  const [open, setOpen] = useState(false);
  const fixed = use.role !== 'feature' && use.role !== 'left-out';
  const role = column.name === props.options.failures ? 'non-events' : use.role;
  const values = reading(column, isComputed(props) ? rounded : plain);
  const line = use.reason ? `Left out: ${use.reason}` : fixed ? `${role} · ${values}` : values;
  return (
    <li class={use.role}>
      <Checkbox
        hint={column.name}
        checked={use.role === 'feature'}
        disabled={fixed}
        onChange={(used) => change({ kind: used ? 'use' : 'leaveOut', columns: [column.name] })}
      >
        <span class="clip">{column.name}</span>
      </Checkbox>
      <span class="reading clip" title={line}>
        {line}
      </span>
      <Histogram column={column} />
      <Tool
        icon={open ? 'chevron-up' : 'chevron-down'}
        label={`How ${column.name} is read`}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {open && <Details {...props} />}
    </li>
  );
}
