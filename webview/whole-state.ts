import type { ChangedParts, PanelState } from '../src/protocol';

const latest = <Part>(text: string | undefined, kept: Part): Part => (text === undefined ? kept : JSON.parse(text));

/** Puts back the large parts: those that the host sent apart, and those that the page has already. */
export function wholeState(state: PanelState, changed: ChangedParts, before: PanelState | null): PanelState {
  return {
    ...state,
    table: latest(changed.table, before?.table ?? null),
    report: state.report && {
      ...state.report,
      columns: latest(changed.columns, before?.report?.columns ?? []),
      evaluation: latest(changed.evaluation, before?.report?.evaluation ?? null),
    },
    model: state.model && {
      ...state.model,
      inputs: latest(changed.inputs, before?.model?.inputs ?? []),
      terms: latest(changed.terms, before?.model?.terms ?? state.model.terms),
    },
  };
}
