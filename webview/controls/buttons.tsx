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
  children?: ComponentChildren;
}

export function Button({ primary, disabled = false, ...rest }: Props & { primary?: boolean }) {
  return (
    <vscode-button
      secondary={!primary}
      disabled={disabled}
      aria-disabled={disabled}
      // Space would also scroll the page.
      onKeyDown={(event) => event.key === ' ' && event.preventDefault()}
      {...rest}
    />
  );
}

export function Link({ label, ...rest }: Props & { label?: string; 'aria-expanded'?: boolean }) {
  return <button type="button" class="link" aria-label={label} {...rest} />;
}

interface ToolProps extends Props {
  icon: string;
  /** Its name, where it shows no text. */
  label?: string;
  'aria-expanded'?: boolean;
}

/** A toolbar button. It keeps the keyboard's focus when it becomes disabled. */
export function Tool({ icon, label, title = label, disabled, onClick, children, ...rest }: ToolProps) {
  return (
    <button
      type="button"
      class="tool"
      aria-label={label}
      title={title}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
      {...rest}
    >
      <Icon name={icon} />
      {children}
    </button>
  );
}
