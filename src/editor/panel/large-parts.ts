// Three parts of the state grow with the number of columns, to megabytes, and seldom change.
import type { ChangedParts, LargePart, PanelState } from '../../protocol';

/**
 * Returns a function that takes the large parts out of each state, and gives those that changed as JSON, which VS Code
 * passes on much faster than as many objects.
 */
export function largePartFilter(): (state: PanelState) => { state: PanelState; changed: ChangedParts } {
  const sent = new Map<LargePart, { value: unknown; text: string }>();
  // A refit makes equal parts anew, so where the objects differ their text is compared.
  function ifChanged(part: LargePart, value: unknown): string | undefined {
    const before = sent.get(part);
    const text = before && before.value === value ? before.text : JSON.stringify(value ?? null);
    sent.set(part, { value, text });
    return text === before?.text ? undefined : text;
  }
  return ({ table, report, model, ...rest }) => ({
    state: {
      ...rest,
      table: null,
      report: report && { ...report, columns: [] },
      model: model && { ...model, inputs: [] },
    },
    changed: {
      table: ifChanged('table', table),
      columns: ifChanged('columns', report?.columns),
      inputs: ifChanged('inputs', model?.inputs),
    },
  });
}
