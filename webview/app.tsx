import { useEffect, useRef, useState } from 'preact/hooks';
import type { PanelState } from '../src/protocol';
import { useHostState, useRemembered } from './host';
import { useSteadyHeight, useWiderThan } from './layout';
import { Setup } from './setup/setup';
import { Banners } from './summary/banners';
import { Findings } from './summary/findings';
import { Header } from './summary/header';
import { Improved, Searching } from './summary/improvement';
import { Scores } from './summary/scores';
import { LearningCurves } from './views/training';
import { Views } from './views/views';

/** From this width the setup stands beside the results, and starts open. */
const SIDE_BY_SIDE = 860;

/** In milliseconds, as in styles/page.css. */
const QUICK_REFIT = 250;

const searchOf = ({ status }: PanelState) => (status.kind === 'working' ? status.search : undefined);

/** A refit's results come in parts. Keeping the old ones briefly lets a quick refit replace them in one step. */
function useSteadyResults(state: PanelState | null): PanelState | null {
  const working = state?.status.kind === 'working';
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(working), working ? QUICK_REFIT : 0);
    return () => clearTimeout(timer);
  }, [working]);

  const shown = useRef(state);
  // A search leaves the results as they are until it ends.
  if (working && !searchOf(state) && !slow && shown.current?.model) {
    return {
      ...shown.current,
      options: state.options,
      status: state.status,
      banners: state.banners,
      stale: state.stale ?? 'options',
    };
  }
  return (shown.current = state);
}

function Results({ state, wide }: { state: PanelState; wide: boolean }) {
  const { model, report, status, stale } = state;
  const working = status.kind === 'working';
  const search = searchOf(state);
  const summary = useSteadyHeight(working);
  const views = useSteadyHeight(working);
  // A slow solver is watched in place of results that are absent or out of date.
  const watched = !model || stale ? state.live : null;
  return (
    <main aria-busy={working}>
      <Banners state={state} />
      {search && <Searching search={search} />}
      {watched && <LearningCurves trace={watched} />}
      <div class={stale ? 'results stale' : 'results'} hidden={watched !== null}>
        <div ref={summary}>
          {model && <Scores model={model} reason={report?.noValidation ?? null} working={working} />}
          {model && !search && <Improved state={state} model={model} />}
          {report && <Findings findings={report.findings} wide={wide} finished={status.kind === 'done'} />}
        </div>
        <div ref={views}>{model && <Views state={state} model={model} />}</div>
      </div>
    </main>
  );
}

export function App() {
  const state = useSteadyResults(useHostState());
  const page = useRef<HTMLDivElement>(null);
  const wide = useWiderThan(page, SIDE_BY_SIDE);
  const [chosen, setChosen] = useRemembered<boolean | null>('setup', null);
  const open = chosen ?? wide;
  const refused = state?.status.kind === 'failed' && !state.model;
  useEffect(() => {
    if (refused) setChosen(true);
  }, [refused]);
  function toggle() {
    setChosen(!open);
    if (!open && !wide) window.scrollTo(0, 0);
  }
  return (
    <div ref={page} class={wide ? 'page wide' : 'page'}>
      {state && (
        <>
          <Header state={state} setupOpen={open} onSetup={toggle} />
          <div class="body">
            {open && state.source === 'data' && <Setup state={state} />}
            <Results state={state} wide={wide} />
          </div>
        </>
      )}
    </div>
  );
}
