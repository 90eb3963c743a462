// The way to the extension host, and what the page keeps across reloads.
import { useEffect, useState } from 'preact/hooks';
import type { Change } from '../src/core/options/change';
import type { HostMessage, PanelMessage, PanelState } from '../src/protocol';
import { wholeState } from './whole-state';

declare function acquireVsCodeApi(): {
  postMessage(message: PanelMessage): void;
  getState(): Record<string, unknown> | undefined;
  setState(state: Record<string, unknown>): void;
};

const api = acquireVsCodeApi();

export const send = (message: PanelMessage) => api.postMessage(message);
export const change = (change: Change) => send({ kind: 'change', change });
/** Null restores an option's default. */
export const set = (options: Extract<Change, { kind: 'set' }>['options']) => change({ kind: 'set', options });
export const command = (command: Extract<PanelMessage, { kind: 'command' }>['command']) =>
  send({ kind: 'command', command });

const keep = (key: string, value: unknown) => api.setState({ ...api.getState(), [key]: value });

export function useHostState(): PanelState | null {
  const [state, setState] = useState<PanelState | null>(null);
  useEffect(() => {
    function receive({ data }: MessageEvent<HostMessage>) {
      if (data.kind === 'state') {
        keep('restore', data.restore);
        setState((before) => wholeState(data.state, data.changed, before));
      } else if (data.kind === 'trace') {
        setState((state) => state && { ...state, live: data.trace });
      }
    }
    window.addEventListener('message', receive);
    send({ kind: 'ready' });
    return () => window.removeEventListener('message', receive);
  }, []);
  return state;
}

/** State that outlives its component and the page, such as the open tab. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (api.getState()?.[key] as T | undefined) ?? initial);
  return [
    value,
    (next) => {
      keep(key, next);
      setValue(next);
    },
  ];
}
