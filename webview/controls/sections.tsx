import type { ComponentChildren } from 'preact';
import { useRemembered } from '../host';
import { Icon, Link } from './buttons';

interface Props {
  title: string;
  /** A few words beside the title. */
  detail?: string;
  children: ComponentChildren;
}

export function Section({ title, detail, children }: Props) {
  return (
    <section class="section" aria-label={title}>
      <h2>
        {title} {detail && <span class="detail">{detail}</span>}
      </h2>
      {children}
    </section>
  );
}

/** A section whose content exists only while it is open, which is remembered under `id`. */
export function Fold({ id, title, detail, children }: Props & { id: string }) {
  const [open, setOpen] = useRemembered(`fold ${id}`, false);
  return (
    <section class="fold" aria-label={title}>
      <h2>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name={open ? 'chevron-down' : 'chevron-right'} />
          {title} {detail && <span class="detail">{detail}</span>}
        </button>
      </h2>
      {open && <div class="content">{children}</div>}
    </section>
  );
}

export function Note({ icon = 'info', children }: { icon?: string; children: ComponentChildren }) {
  return (
    <p class="note">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}

export function Working({ onCancel }: { onCancel?: () => void }) {
  return (
    <p class="note" role="status">
      <Icon name="loading codicon-modifier-spin" />
      Working…{onCancel && <Link onClick={onCancel}>Cancel</Link>}
    </p>
  );
}

/** Named figures, side by side. */
export function Figures({ figures }: { figures: [name: string, value: string, hint?: string][] }) {
  return (
    <dl class="figures">
      {figures.map(([name, value, hint]) => (
        <div key={name} title={hint}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
