import { useState } from 'preact/hooks';
import { count } from '../../src/core/format';
import { Tool } from './buttons';

interface Props {
  /** What is paged, in the plural. */
  items: string;
  offset: number;
  size: number;
  total: number;
  onChange: (offset: number) => void;
}

const lastOffset = (total: number, size: number) => Math.max(0, Math.ceil(total / size) - 1) * size;

export function Pager({ items, offset, size, total, onChange }: Props) {
  if (total <= size) return null;
  const last = lastOffset(total, size);
  const step = (icon: string, name: string, to: number) => (
    <Tool repeatable icon={icon} label={`${name} ${items}`} disabled={to === offset} onClick={() => onChange(to)} />
  );
  return (
    <nav class="pager" aria-label={`Pages of ${items}`}>
      <span aria-live="polite">
        {count(offset + 1)}–{count(Math.min(offset + size, total))} of {count(total)}
      </span>
      {total > 3 * size && step('fold-up', 'First', 0)}
      {step('chevron-left', 'Previous', Math.max(0, offset - size))}
      {step('chevron-right', 'Next', Math.min(last, offset + size))}
      {total > 3 * size && step('fold-down', 'Last', last)}
    </nav>
  );
}

/** A page of a list that the panel holds whole, and its pager. */
export function usePage<T>(all: readonly T[], size: number, items: string) {
  const [wanted, setOffset] = useState(0);
  const offset = Math.min(wanted, lastOffset(all.length, size));
  const pager = <Pager items={items} offset={offset} size={size} total={all.length} onChange={setOffset} />;
  return { page: all.slice(offset, offset + size), offset, pager };
}
