import { useEffect, useRef, useState } from 'preact/hooks';
import type { PanelState } from '../src/protocol';

/** In milliseconds, as in styles/page.css. */
const QUICK_REFIT = 250;

/** A refit's results come in parts. Keeping the old ones briefly lets a quick refit replace them in one step. */
export function useSettled(state: PanelState | null): PanelState | null {
  const working = state?.status.kind === 'working';
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(working), working ? QUICK_REFIT : 0);
    return () => clearTimeout(timer);
  }, [working]);

  const shown = useRef(state);
  if (working && !slow && shown.current?.model) {
    return { ...shown.current, options: state.options, status: state.status, stale: state.stale ?? 'options' };
  }
  return (shown.current = state);
}
