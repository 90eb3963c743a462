// The computed columns and the row filter. They are listed from the options, so that one with a fault can be mended.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { FormulaDraft } from '../../src/core/results/formula-preview';
import type { TableSummary } from '../../src/core/results/report';
import type { PanelState } from '../../src/protocol';
import { Link, Tool } from '../controls/buttons';
import { change, set } from '../host';
import { FormulaForm } from './formula-form';

interface EntryProps {
  /** What its buttons call it. */
  subject: string;
  text: string;
  onEdit: () => void;
  onRemove: () => void;
}

function Entry({ subject, text, onEdit, onRemove }: EntryProps) {
  return (
    <div class="chip formula">
      <span class="clip" title={text}>
        {text}
      </span>
      <Tool icon="edit" label={`Edit ${subject}`} onClick={onEdit} />
      <Tool icon="close" label={`Remove ${subject}`} onClick={onRemove} />
    </div>
  );
}

export function Formulas({ state, table }: { state: PanelState; table: TableSummary }) {
  const { computed, where = '' } = state.options;
  const [open, setOpen] = useState<FormulaDraft | null>(null);
  // The form takes the keyboard's focus, and gives it back when it shuts.
  const links = useRef<HTMLDivElement>(null);
  const wasOpen = useRef(false);
  useEffect(() => {
    if (wasOpen.current && !open) links.current!.querySelector('button')!.focus();
    wasOpen.current = open !== null;
  }, [open]);

  if (open) return <FormulaForm state={state} table={table} start={open} onClose={() => setOpen(null)} />;
  const editFilter = () => setOpen({ name: null, formula: where });
  return (
    <>
      {computed.map(({ name, formula }, at) => (
        <Entry
          key={at}
          subject={`the formula of ${name}`}
          text={`${name} = ${formula}`}
          onEdit={() => setOpen({ name, formula, replaces: name })}
          onRemove={() => change({ kind: 'removeComputed', name })}
        />
      ))}
      {where !== '' && (
        <Entry
          subject="the row filter"
          text={`Rows where ${where}`}
          onEdit={editFilter}
          onRemove={() => set({ where: null })}
        />
      )}
      <div class="row formula-links" ref={links}>
        <Link onClick={() => setOpen({ name: '', formula: '' })}>Compute a column…</Link>
        {where === '' && <Link onClick={editFilter}>Filter rows…</Link>}
      </div>
    </>
  );
}
