import type { LargePart, PanelState } from '../src/protocol';

/** Puts back the parts that the host left out because the page has them already. */
export function wholeState(state: PanelState, unchanged: LargePart[], before: PanelState | null): PanelState {
  const kept = (part: LargePart) => (unchanged.includes(part) ? before : state);
  return {
    ...state,
    table: kept('table')?.table ?? null,
    report: state.report && { ...state.report, columns: kept('columns')?.report?.columns ?? [] },
    model: state.model && { ...state.model, inputs: kept('inputs')?.model?.inputs ?? [] },
  };
}
