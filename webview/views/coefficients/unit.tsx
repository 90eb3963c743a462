import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TableRow } from '../../../src/core/explain/descriptions';
import { UNIT_RANGE } from '../../../src/panel-limits';

interface Props {
  unit: NonNullable<TableRow['unit']>;
  tabIndex: number;
  /** Null when the field is emptied. */
  onChange: (size: number | null) => void;
}

/** "per 10". A click turns it into a field, which takes effect on Enter or on leaving it. */
export function UnitControl({ unit: { column, size, text }, tabIndex, onChange }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const field = useRef<HTMLInputElement>(null);
  const cancelled = useRef(false);
  useLayoutEffect(() => {
    cancelled.current = false;
    field.current?.focus();
    field.current?.select();
  }, [draft === null]);

  if (draft === null) {
    const title = `Change the unit of ${column}`;
    return (
      <button type="button" class="unit" title={title} tabIndex={tabIndex} onClick={() => setDraft(String(size))}>
        {text}
      </button>
    );
  }
  // 10,000 is how the table writes it. Any other comma could be a decimal mark, and is refused.
  const typed = draft.trim() === '' ? null : Number(draft.replace(/(?<=^\s*[1-9][\d,]*),(?=\d{3}\b)/g, ''));
  const isValid = typed === null || (typed >= UNIT_RANGE[0] && typed <= UNIT_RANGE[1]);
  function leave() {
    setDraft(null);
    if (!cancelled.current && isValid && typed !== size) onChange(typed);
  }
  function onKeyDown({ key }: KeyboardEvent) {
    cancelled.current = key === 'Escape';
    if (key === 'Escape' || (key === 'Enter' && isValid)) field.current!.closest('tr')!.focus();
  }
  return (
    <label>
      per{' '}
      <input
        ref={field}
        class="unit"
        aria-label={`Unit of ${column}`}
        aria-invalid={!isValid}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={leave}
      />
      {!isValid && <span role="alert"> Enter a number above 0.</span>}
    </label>
  );
}
