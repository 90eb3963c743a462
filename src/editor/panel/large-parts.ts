// Three parts of the state grow with the number of columns, to megabytes, and seldom change.
import type { LargePart, PanelState } from '../../protocol';

/** Returns a function that leaves out of each state the large parts that the one before it had too. */
export function largePartFilter(): (state: PanelState) => { state: PanelState; unchanged: LargePart[] } {
  const sent = new Map<LargePart, { value: unknown; text: string }>();
  // A refit makes equal parts anew, so where the objects differ their text is compared.
  function isUnchanged(part: LargePart, value: unknown): boolean {
    const before = sent.get(part);
    const text = before?.value === value ? before?.text : JSON.stringify(value);
    if (value && text) sent.set(part, { value, text });
    else sent.delete(part);
    return before !== undefined && before.text === text;
  }
  return (state) => {
    const { table, report, model } = state;
    const same = {
      table: isUnchanged('table', table),
      columns: isUnchanged('columns', report?.columns),
      inputs: isUnchanged('inputs', model?.inputs),
    };
    return {
      state: {
        ...state,
        table: same.table ? null : table,
        report: report && same.columns ? { ...report, columns: [] } : report,
        model: model && same.inputs ? { ...model, inputs: [] } : model,
      },
      unchanged: (['table', 'columns', 'inputs'] as const).filter((part) => same[part]),
    };
  };
}
