// The conditions of a step or a rule that is added by hand.
import type { Condition } from '../../src/core/options/options';
import type { ColumnSummary } from '../../src/core/results/report';
import { Link } from '../controls/buttons';
import { among, choicesOf, named, numberIn, Select, TextField } from '../controls/fields';

const MOST_CONDITIONS = 3;

/** A condition as it is typed. Its `value` is a number's threshold or a category's level. */
export interface Draft {
  column: string;
  opposite: boolean;
  value: string;
}

export const BLANK: Draft = { column: '', opposite: false, value: '' };

const columnOf = ({ column }: Draft, columns: ColumnSummary[]): ColumnSummary | undefined =>
  columns.find(({ name }) => name === column) ?? columns[0];

/** Null while it is not complete. */
export function conditionOf(draft: Draft, columns: ColumnSummary[]): Condition | null {
  const summary = columnOf(draft, columns);
  if (!summary) return null;
  const column = summary.name;
  if (summary.levels) {
    const levels = [among(summary.levels.names, draft.value)];
    return draft.opposite ? { column, except: levels } : { column, levels };
  }
  const threshold = numberIn(draft.value);
  if (Number.isNaN(threshold)) return null;
  return draft.opposite ? { column, atMost: threshold } : { column, above: threshold };
}

interface Props {
  drafts: Draft[];
  columns: ColumnSummary[];
  onChange: (drafts: Draft[]) => void;
}

function ConditionFields({ drafts, at, columns, onChange }: Props & { at: number }) {
  const draft = drafts[at];
  const edit = (edits: Partial<Draft>) => onChange(drafts.with(at, { ...draft, ...edits }));
  const { name = '', levels, histogram } = columnOf(draft, columns) ?? {};
  return (
    <>
      <Select
        live
        label={at === 0 ? 'Where' : 'And where'}
        value={name}
        choices={named(columns.map((column) => column.name))}
        onChange={(column) => edit({ column, value: '' })}
      />
      <Select
        live
        label="Test"
        value={draft.opposite ? 'opposite' : 'plain'}
        choices={choicesOf(levels ? { plain: 'is', opposite: 'is not' } : { plain: 'above', opposite: 'at most' })}
        onChange={(test) => edit({ opposite: test === 'opposite' })}
      />
      {levels ? (
        <Select
          live
          label="Level"
          value={among(levels.names, draft.value)}
          choices={named(levels.names)}
          onChange={(value) => edit({ value })}
        />
      ) : (
        <TextField
          label="Value"
          placeholder={histogram ? `${histogram.minimum} to ${histogram.maximum}` : ''}
          value={draft.value}
          onInput={(value) => edit({ value })}
        />
      )}
    </>
  );
}

export function RuleForm(props: Props) {
  const { drafts, onChange } = props;
  return (
    <>
      {drafts.map((_, at) => (
        <ConditionFields key={at} at={at} {...props} />
      ))}
      <div class="row end">
        {drafts.length > 1 && <Link onClick={() => onChange(drafts.slice(0, -1))}>Remove the last condition</Link>}
        {drafts.length < MOST_CONDITIONS && <Link onClick={() => onChange([...drafts, BLANK])}>Add a condition</Link>}
      </div>
    </>
  );
}
