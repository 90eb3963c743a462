// The box in which a formula is typed. It completes names, and underlines a fault where it is.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ColumnSummary } from '../../src/core/results/report';
import { Icon } from '../controls/buttons';
import { completions, type Completion } from './formula-completion';

const ICONS = { column: 'symbol-variable', function: 'symbol-function', level: 'symbol-string' };

interface Props {
  label: string;
  placeholder: string;
  value: string;
  columns: ColumnSummary[];
  fault: { from: number; to: number } | null;
  onInput: (formula: string) => void;
  onEnter: () => void;
}

/** A copy of the text lies under the box. It carries the underline, and gives the box its height. */
function Underlay({ value, fault }: Pick<Props, 'value' | 'fault'>) {
  const { from, to } = fault ?? { from: value.length, to: value.length };
  return (
    <div class="underlay" aria-hidden>
      {value.slice(0, from)}
      {fault && <mark>{value.slice(from, to) || '\u00a0\u00a0'}</mark>}
      {`${value.slice(to)} `}
    </div>
  );
}

export function FormulaBox({ label, placeholder, value, columns, fault, onInput, onEnter }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [offers, setOffers] = useState<Completion[]>([]);
  const [active, setActive] = useState(0);
  useLayoutEffect(() => box.current!.focus(), []);

  function offer(asked: boolean) {
    setOffers(completions(box.current!.value, box.current!.selectionStart, columns, asked));
    setActive(0);
  }
  function accept({ text, from, to }: Completion) {
    box.current!.setRangeText(text, from, to, 'end');
    onInput(box.current!.value);
    setOffers([]);
  }
  /** What a key does, where that is not what it does in any box. */
  function actionOf({ key, ctrlKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
    if (key === ' ' && ctrlKey) return () => offer(true);
    if (shiftKey) return undefined;
    if (offers.length === 0) return key === 'Enter' ? onEnter : undefined;
    if (key === 'Enter' || key === 'Tab') return () => accept(offers[active]);
    if (key === 'Escape') return () => setOffers([]);
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? offers.length - 1 : 0;
    return step ? () => setActive((active + step) % offers.length) : undefined;
  }
  function onKeyDown(event: KeyboardEvent) {
    if (['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) setOffers([]);
    const action = event.isComposing ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  return (
    <div class="formula-box">
      <Underlay value={value} fault={offers.length > 0 ? null : fault} />
      <textarea
        ref={box}
        rows={1}
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={offers.length > 0}
        aria-controls="completions"
        aria-activedescendant={offers.length > 0 ? `completion-${active}` : undefined}
        aria-invalid={fault !== null}
        spellcheck={false}
        placeholder={placeholder}
        value={value}
        onInput={(event) => {
          onInput(event.currentTarget.value);
          offer(false);
        }}
        onKeyDown={onKeyDown}
        onClick={() => setOffers([])}
        onBlur={() => setOffers([])}
      />
      {offers.length > 0 && (
        <ul id="completions" role="listbox" aria-label="Completions">
          {offers.map((completion, at) => (
            <li
              key={at}
              id={`completion-${at}`}
              role="option"
              aria-selected={at === active}
              // The box keeps the focus.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => accept(completion)}
            >
              <Icon name={ICONS[completion.kind]} />
              <span class="clip">{completion.label}</span>
              <span class="detail">{completion.detail}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
