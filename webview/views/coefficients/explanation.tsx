import type { HTMLAttributes } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TermRow } from '../../../src/protocol';

const GAP = 2;

function Hover({ id, term, row }: { id: string; term: TermRow; row: HTMLElement }) {
  const box = useRef<HTMLDivElement>(null);
  function place() {
    const { style, offsetHeight } = box.current!;
    const { top, bottom, left } = row.getBoundingClientRect();
    const fitsBelow = bottom + GAP + offsetHeight < window.innerHeight;
    style.top = `${fitsBelow ? bottom + GAP : Math.max(0, top - GAP - offsetHeight)}px`;
    style.left = `${Math.max(0, left) + 8}px`;
  }
  useLayoutEffect(() => {
    // The top layer keeps it opaque over dimmed results.
    box.current!.togglePopover(true);
    place();
    window.addEventListener('scroll', place, true);
    return () => window.removeEventListener('scroll', place, true);
  });
  return (
    <div ref={box} id={id} role="tooltip" popover="manual" class="hover">
      <strong>{term.name}</strong>
      {term.explanation.map((sentence, at) => (
        <p key={at}>{sentence}</p>
      ))}
    </div>
  );
}

/** Explains the row under the pointer or the keyboard's focus. Escape puts it away. */
export function useExplanation(terms: TermRow[]) {
  const id = useId();
  const [shown, setShown] = useState<{ at: number; row: HTMLElement } | null>(null);
  useEffect(() => {
    const dismiss = (event: KeyboardEvent) => event.key === 'Escape' && setShown(null);
    window.addEventListener('keydown', dismiss);
    return () => window.removeEventListener('keydown', dismiss);
  }, []);

  function handlers(at: number): HTMLAttributes<HTMLTableRowElement> {
    const show = ({ currentTarget }: { currentTarget: HTMLElement }) =>
      setShown((shown) => (shown?.at === at ? shown : { at, row: currentTarget }));
    const hide = () => setShown((shown) => (shown?.at === at ? null : shown));
    return {
      onMouseMove: show,
      onFocus: show,
      onMouseLeave: hide,
      onBlur: hide,
      'aria-describedby': shown?.at === at ? id : undefined,
    };
  }

  const term = shown && terms.at(shown.at);
  return { handlers, tooltip: term && <Hover key={shown.at} id={id} term={term} row={shown.row} /> };
}
