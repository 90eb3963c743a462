import type { ComponentChildren } from 'preact';

export function Icon({ name, label }: { name: string; label?: string }) {
  return (
    <i class={`codicon codicon-${name}`} role={label ? 'img' : undefined} aria-label={label} aria-hidden={!label} />
  );
}

interface Props {
  onClick: () => void;
  disabled?: boolean;
  title?: string;
  /** Each of several quick presses counts, as on a pager. A button that opens and shuts something is always so. */
  repeatable?: boolean;
  'aria-expanded'?: boolean;
  children?: ComponentChildren;
}

/**
 * A double click or a held key acts once. By its second press the page has changed, and another run's Delete or another
 * finding's fix may be in the same place.
 */
function pressable({ onClick, disabled, repeatable, ...rest }: Props) {
  const once = !repeatable && rest['aria-expanded'] === undefined;
  return {
    ...rest,
    'aria-disabled': disabled,
    onClick: (event: MouseEvent) => disabled || (once && event.detail > 1) || onClick(),
    onKeyDownCapture(event: KeyboardEvent) {
      if (!once || !event.repeat || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}

export function Button({ primary, disabled = false, ...rest }: Props & { primary?: boolean }) {
  return (
    <vscode-button
      secondary={!primary}
      disabled={disabled}
      // Space would also scroll the page.
      onKeyDown={(event) => event.key === ' ' && event.preventDefault()}
      {...pressable({ disabled, ...rest })}
    />
  );
}

export function Link({ label, ...rest }: Props & { label?: string }) {
  return <button type="button" class="link" aria-label={label} {...pressable(rest)} />;
}

interface ToolProps extends Props {
  icon: string;
  /** Its name, where it shows no text. */
  label?: string;
}

/** A toolbar button. It keeps the keyboard's focus when it becomes disabled. */
export function Tool({ icon, label, title = label, children, ...rest }: ToolProps) {
  return (
    <button type="button" class="tool" aria-label={label} {...pressable({ title, ...rest })}>
      <Icon name={icon} />
      {children}
    </button>
  );
}
