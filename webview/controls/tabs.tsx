import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { useRemembered } from '../host';
import { rove } from './roving';

interface Props {
  label: string;
  /** A tab that does not apply is falsy. Only the open one is drawn. */
  tabs: Record<string, ComponentChildren>;
  minor?: boolean;
}

export function Tabs({ label, tabs, minor }: Props) {
  const id = useId();
  const names = Object.keys(tabs).filter((name) => tabs[name]);
  const [chosen, choose] = useRemembered(label, names[0]);
  const open = names.includes(chosen) ? chosen : names[0];
  return (
    <>
      <div
        role="tablist"
        aria-label={label}
        class={minor ? 'tabs minor' : 'tabs'}
        hidden={names.length < 2}
        onKeyDown={(event) => rove(event, 'ArrowLeft', 'ArrowRight')?.click()}
      >
        {names.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === open}
            aria-controls={id}
            tabIndex={name === open ? 0 : -1}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id={id} role="tabpanel" aria-label={open} class="view">
        {tabs[open]}
      </div>
    </>
  );
}
