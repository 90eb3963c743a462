// The way to the extension host, and what the page keeps across reloads.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Change } from '../src/core/options/options';
import type { Fix } from '../src/core/results/finding';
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
export const applyFix = (fix: Fix) => ('change' in fix ? change(fix.change) : command(fix.action));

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
      } else if (data.kind === 'chart') {
        setState((state) => state && { ...state, chart: data.chart });
      }
    }
    window.addEventListener('message', receive);
    send({ kind: 'ready' });
    return () => window.removeEventListener('message', receive);
  }, []);
  return state;
}

const rememberers = new Set<(key: string, value: unknown) => void>();

/** State that outlives its component and the page, such as the open tab. Components that give one key share it. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (api.getState()?.[key] as T | undefined) ?? initial);
  useLayoutEffect(() => {
    const follow = (changed: string, next: unknown) => changed === key && setValue(next as T);
    rememberers.add(follow);
    return () => void rememberers.delete(follow);
  }, [key]);
  function remember(next: T) {
    keep(key, next);
    for (const follow of rememberers) follow(key, next);
  }
  return [value, remember];
}
