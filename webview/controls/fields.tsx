import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './buttons';

export type Choice<T extends string> = readonly [value: T, text: string];

/** The wanted name while it is on offer, and otherwise the first. */
export const among = (names: string[], wanted: string) => (names.includes(wanted) ? wanted : (names[0] ?? ''));
export const named = (names: readonly string[]) => names.map((name): Choice<string> => [name, name]);
export const choicesOf = <T extends string>(texts: Record<T, string>) =>
  Object.entries(texts) as unknown as Choice<T>[];

/** NaN unless the text is a number. */
export function numberIn(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text.replace('−', '-'));
  return Number.isFinite(value) ? value : NaN;
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <label class="field" title={hint}>
      <span class="name">{label}</span>
      {children}
    </label>
  );
}

/** A longer list is drawn only while its select is in use. */
const EAGER_CHOICES = 200;

interface SelectProps<T extends string> {
  label: string;
  hint?: string;
  value: T;
  choices: readonly Choice<T>[];
  /** It changes only what is on view, so each arrow key takes effect at once. */
  live?: boolean;
  onChange: (value: T) => void;
}

/**
 * A shut select reports each arrow key and typed letter as a change, which would start a fit for each. Such a choice
 * takes effect on Enter or on leaving the field, as a typed number does. One from the open list takes effect at once.
 */
export function Select<T extends string>({ label, hint, value, choices, live, onChange }: SelectProps<T>) {
  const [active, setActive] = useState(false);
  const [draft, setDraft] = useState<T | null>(null);
  useEffect(() => setDraft(null), [value]);
  // The browser reports a key's change before any timer can run.
  const duringKey = useRef(false);
  function commit(choice: T | null) {
    setDraft(null);
    if (choice !== null && choice !== value) onChange(choice);
  }
  function onKey(event: KeyboardEvent) {
    if (event.key === 'Escape') return setDraft(null);
    if (event.key !== 'Enter') {
      duringKey.current = true;
      setTimeout(() => (duringKey.current = false));
    } else if (draft !== null) {
      event.preventDefault();
      commit(draft);
    }
  }

  const current = choices.find((choice) => choice[0] === value);
  const shown = active || choices.length <= EAGER_CHOICES ? choices : current ? [current] : [];
  return (
    <Field label={label} hint={hint}>
      <span class="select">
        <select
          aria-label={label}
          value={draft ?? value}
          onFocus={() => setActive(true)}
          onBlur={() => {
            setActive(false);
            commit(draft);
          }}
          onKeyDown={onKey}
          onKeyPress={onKey}
          onChange={(event) => (duringKey.current && !live ? setDraft : commit)(event.currentTarget.value as T)}
        >
          {!current && <option value={value}>{value}</option>}
          {shown.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        <Icon name="chevron-down" />
      </span>
      {draft !== null && draft !== value && (
        <span class="pending" role="status">
          Press Enter to apply.
        </span>
      )}
    </Field>
  );
}

interface TextProps {
  label: string;
  hint?: string;
  value: string;
  placeholder?: string;
  onInput: (text: string) => void;
}

export function TextField({ label, hint, onInput, ...rest }: TextProps) {
  return (
    <Field label={label} hint={hint}>
      <vscode-textfield label={label} onInput={(event) => onInput(event.currentTarget.value)} {...rest} />
    </Field>
  );
}

export function Filter({ label, value, onInput }: TextProps) {
  return (
    <vscode-textfield
      class="filter"
      label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}

/** What a number must be, and how to say so. */
interface Rule {
  allows: (value: number) => boolean;
  text: string;
}

interface NumberProps {
  label: string;
  hint?: string;
  value: number | undefined;
  rule: Rule;
  /** What holds while it is empty. */
  placeholder?: string;
  /** Null when the field is emptied. */
  onChange: (value: number | null) => void;
}

/** Takes effect on Enter or on leaving it, so that half a number starts no fit. */
export function NumberField({ label, hint, value, rule, placeholder = 'Auto', onChange }: NumberProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const [invalid, setInvalid] = useState(false);
  function settle() {
    setDraft(null);
    setInvalid(false);
  }
  useEffect(settle, [value]);

  function commit(text: string) {
    const number = text.trim() === '' ? null : numberIn(text);
    if (number !== null && (Number.isNaN(number) || !rule.allows(number))) return setInvalid(true);
    setInvalid(false);
    if (number === null) setDraft(null);
    if (number !== (value ?? null)) onChange(number);
  }

  return (
    <Field label={label} hint={hint}>
      <vscode-textfield
        label={label}
        placeholder={placeholder}
        invalid={invalid}
        value={draft ?? String(value ?? '')}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
      />
      {invalid && <Invalid fault={`enter ${rule.text}`} />}
    </Field>
  );
}

interface NumbersProps extends Pick<NumberProps, 'label' | 'hint' | 'placeholder'> {
  value: number[] | undefined;
  /** What is wrong with the numbers together, or null. */
  fault?: (numbers: number[]) => string | null;
  /** Null when the field is emptied. */
  onChange: (value: number[] | null) => void;
  /** Hears whether what was entered is refused. */
  onRefused?: (refused: boolean) => void;
}

/** Numbers with commas or spaces between them. Like one number, they take effect on Enter or on leaving the field. */
export function NumbersField({ label, hint, value, placeholder, fault, onChange, onRefused }: NumbersProps) {
  const shown = value?.join(', ') ?? '';
  const [draft, setDraft] = useState<string | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  useEffect(() => {
    setDraft(null);
    setRefusal(null);
  }, [shown]);

  function commit(text: string) {
    // Numbers that are copied from a book or a program come with its minus sign and its brackets.
    const numbers = (text.match(/[^\s,;[\]()]+/g) ?? []).map(numberIn);
    const wrong = numbers.every(Number.isFinite)
      ? (numbers.length > 0 && fault?.(numbers)) || null
      : 'enter numbers with commas between them';
    setRefusal(wrong);
    onRefused?.(wrong !== null);
    if (wrong === null && numbers.join(', ') !== shown) onChange(numbers.length > 0 ? numbers : null);
  }

  return (
    <Field label={label} hint={hint}>
      <vscode-textfield
        label={label}
        placeholder={placeholder}
        invalid={refusal !== null}
        value={draft ?? shown}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
      />
      {refusal !== null && <Invalid fault={refusal} />}
    </Field>
  );
}

/** Shows a clause as a sentence. */
export const Invalid = ({ fault }: { fault: string }) => (
  <span class="invalid" role="alert">
    {fault[0].toUpperCase() + fault.slice(1)}.
  </span>
);

interface CheckboxProps {
  /** Its name, where it shows no text. */
  label?: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
  children?: ComponentChildren;
}

export function Checkbox({ label, hint, checked, disabled, onChange, children }: CheckboxProps) {
  return (
    <label class="checkbox" title={hint}>
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <Icon name="check" />
      {children}
    </label>
  );
}
