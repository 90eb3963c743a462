import type { HTMLAttributes } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TableRow } from '../../../src/core/explain/descriptions';

const GAP = 2;

function Hover({ id, term, row }: { id: string; term: TableRow; row: HTMLElement }) {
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

/** Explains the row under the pointer or the keyboard's focus. Escape puts it away, and so does using the row. */
export function useExplanation(terms: TableRow[]) {
  const id = useId();
  const [shown, setShown] = useState<{ at: number; row: HTMLElement } | null>(null);
  const used = useRef<number | null>(null);
  useEffect(() => {
    const dismiss = (event: KeyboardEvent) => event.key === 'Escape' && setShown(null);
    window.addEventListener('keydown', dismiss);
    return () => window.removeEventListener('keydown', dismiss);
  }, []);

  function handlers(at: number): HTMLAttributes<HTMLTableRowElement> {
    const show = ({ currentTarget }: { currentTarget: HTMLElement }) =>
      used.current !== at && setShown((shown) => (shown?.at === at ? shown : { at, row: currentTarget }));
    const hide = () => setShown((shown) => (shown?.at === at ? null : shown));
    function use() {
      used.current = at;
      hide();
    }
    function leave() {
      if (used.current === at) used.current = null;
      hide();
    }
    return {
      onMouseMove: show,
      onFocus: show,
      onClickCapture: use,
      onKeyDownCapture: ({ key }) => key === 'Enter' && use(),
      onMouseLeave: leave,
      onBlur: leave,
      'aria-describedby': shown?.at === at ? id : undefined,
    };
  }

  const term = shown && terms.at(shown.at);
  return { handlers, tooltip: term && <Hover key={shown.at} id={id} term={term} row={shown.row} /> };
}
