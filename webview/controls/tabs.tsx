import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { useRemembered } from '../host';
import { rove } from './roving';

interface Tab {
  id: string;
  label: string;
  /** Falsy where the tab does not apply. Only that of the open tab is drawn. */
  content: ComponentChildren;
}

interface Props {
  /** The open tab is remembered under this. */
  id: string;
  label: string;
  tabs: Tab[];
  minor?: boolean;
}

/** The open tab of the set with this id, and the way to open another. */
export const useOpenTab = (id: string) => useRemembered<string | null>(`tab of ${id}`, null);

export function Tabs({ id, label, tabs, minor }: Props) {
  const panelId = useId();
  const offered = tabs.filter((tab) => tab.content);
  const [chosen, choose] = useOpenTab(id);
  const open = offered.find((tab) => tab.id === chosen) ?? offered.at(0);
  return (
    <>
      <div
        role="tablist"
        aria-label={label}
        class={minor ? 'tabs minor' : 'tabs'}
        hidden={offered.length < 2}
        onKeyDown={(event) => rove(event, 'ArrowLeft', 'ArrowRight')?.click()}
      >
        {offered.map((tab) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            aria-selected={tab === open}
            aria-controls={panelId}
            tabIndex={tab === open ? 0 : -1}
            onClick={() => choose(tab.id)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div key={open?.id} id={panelId} role="tabpanel" aria-label={open?.label} class="view">
        {open?.content}
      </div>
    </>
  );
}
