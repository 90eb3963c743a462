// What the panel, the marks and the hovers show. It is worked out from the state each time, so it cannot drift.
import { sameFit } from '../../core/options/in-effect';
import type { Finding, Severity } from '../../core/results/finding';
import type { Banner, PanelState, Status } from '../../protocol';
import type { Basis, Header, State, Version } from './state';

export interface View extends Pick<PanelState, 'status' | 'stale' | 'banners'> {
  /** Whether the result on view is finished, and is that of the file and options as they are now. */
  current: boolean;
  marks: { findings: Finding[]; headers: Header[] } | null;
}

const sameVersion = (a: Version, b: Version) =>
  a.content && b.content ? a.content === b.content : a.stamp !== undefined && a.stamp === b.stamp;

const holds = (basis: Basis, { file, options }: State) => sameVersion(basis, file) && sameFit(basis.options, options);

function stalenessOf({ fit, file, options }: State): View['stale'] {
  if (!fit) return null;
  if (file.stamp === 'deleted') return 'deleted';
  if (!sameVersion(fit, file)) return 'edited';
  return sameFit(fit.options, options) ? null : 'options';
}

function statusOf(state: State, current: boolean): Status {
  const { attempt, fit, options } = state;
  if (attempt?.kind === 'fitting') {
    const { stage, fraction, search } = attempt;
    return { kind: 'working', stage, fraction, ...(search && { search }) };
  }
  if (attempt?.kind === 'comparing') return { kind: 'working', stage: 'Reading', fraction: null };
  // A search that is refused takes nothing from the model that it started from.
  if (attempt?.kind === 'refused' && holds(attempt, state) && !(attempt.search && current)) {
    return { kind: 'failed', message: attempt.message, fixes: attempt.fixes };
  }
  if (attempt?.kind === 'cancelled' && !current) return { kind: 'cancelled' };
  if (options.target === undefined) return { kind: 'working', stage: 'Choosing the target', fraction: null };
  return { kind: fit?.complete ? 'done' : 'idle' };
}

/** Why there is no finished, current result. */
function problemOf({ file, fit }: State, status: Status, stale: View['stale'], name: string): Banner[] {
  const banner = (severity: Severity, text: string) => [{ severity, text, fixes: [], retrain: true }];
  if (status.kind === 'working') return [];
  if (file.stamp === 'deleted') return banner('warning', `${name} was deleted or moved.`);
  if (status.kind === 'failed')
    return [{ severity: 'error', text: status.message, fixes: status.fixes, retrain: true }];
  if (stale === 'edited') return banner('warning', `${name} has changed since this model was fitted.`);
  if (status.kind === 'cancelled') {
    return banner('info', `Training was cancelled${fit && !stale ? ' before its last steps' : ''}.`);
  }
  if (stale === 'options') return banner('warning', 'The setup has changed since this model was fitted.');
  return status.kind === 'idle' ? banner('info', `${name} has changed since training stopped.`) : [];
}

/** The findings of the fit if it holds, else those that need no fit. */
function marksOf(state: State, current: boolean): View['marks'] {
  const { fit, read, check } = state;
  if (!read || !holds(read, state)) return null;
  if (fit && current) return { findings: fit.result.report.findings, headers: read.headers };
  return check && holds(check, state) ? { findings: check.findings, headers: read.headers } : null;
}

/** `name` is the file's. */
export function viewOf(state: State, name: string): View {
  const stale = stalenessOf(state);
  const current = Boolean(state.fit?.complete) && !stale;
  const status = statusOf(state, current);
  const banners = problemOf(state, status, stale, name);
  const { attempt } = state;
  if (attempt?.kind === 'refused' && status.kind === 'done' && current && holds(attempt, state))
    banners.push({ severity: 'warning', text: attempt.message, fixes: attempt.fixes, retrain: false });
  if (state.dropped.length)
    banners.push({ severity: 'info', text: state.dropped.join(' '), fixes: [], retrain: false });
  return { status, stale, current, banners, marks: marksOf(state, current) };
}
