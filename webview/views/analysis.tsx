// Work that the host does on request: asked for when it comes on view, and again after each refit.
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Analyses, AnalysisRequest } from '../../src/core/results/on-request';
import type { ModelView, PanelState } from '../../src/protocol';
import { Link } from '../controls/buttons';
import { Note, Working } from '../controls/sections';
import { command, send } from '../host';

/** What every view is given. */
export interface ViewProps {
  state: PanelState;
  model: ModelView;
}

const UNFINISHED = 'This needs a finished fit.';

interface Props<Kind extends keyof Analyses> {
  state: PanelState;
  request: AnalysisRequest & { kind: Kind };
  children: (value: Analyses[Kind]) => ComponentChildren;
}

export function Analysis<Kind extends keyof Analyses>({ state, request, children }: Props<Kind>) {
  const answer = state.analyses[request.kind as Kind];
  const ready = state.status.kind === 'done';
  const missing = answer === undefined;
  const key = JSON.stringify(request);
  // The host keeps one answer of each kind, so only one that took no arguments is sure to be this request's.
  const asked = useRef(Object.keys(request).length === 1 ? key : null);
  const ask = () => send({ kind: 'analyse', request });
  useEffect(() => {
    if (!ready || (!missing && asked.current === key)) return;
    asked.current = key;
    ask();
  }, [key, ready, missing]);

  // The last answer stays on view, dimmed, until the next one comes.
  const last = useRef<Analyses[Kind]>();
  if (answer?.status === 'done') last.current = answer.value;

  if (answer?.status === 'failed') {
    return (
      <Note>
        {answer.message} {ready && <Link onClick={ask}>Try again</Link>}
      </Note>
    );
  }
  if (missing && !ready && state.status.kind !== 'working') return <Note>{UNFINISHED}</Note>;
  const working = <Working onCancel={ready ? () => command('cancel') : undefined} />;
  if (last.current === undefined) return working;
  const waiting = answer?.status !== 'done';
  return (
    <div class="analysis" aria-busy={waiting}>
      <div class={waiting ? 'section stale' : 'section'}>{children(last.current)}</div>
      {waiting && ready && <div class="late">{working}</div>}
    </div>
  );
}

/** Stands in for a part of the report that is still to come, or says why there is none. */
export function Absent({ state, children }: { state: PanelState; children: ComponentChildren }) {
  if (state.status.kind === 'working') return <Working />;
  return <Note>{state.status.kind === 'done' ? children : UNFINISHED}</Note>;
}
