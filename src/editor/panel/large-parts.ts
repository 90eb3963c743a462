// Five parts of the state are most of it, and some grow to megabytes. Most states change none of them.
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
      report: report && { ...report, columns: [], evaluation: null },
      model: model && { ...model, inputs: [], terms: { ...model.terms, groups: [] } },
    },
    changed: {
      table: ifChanged('table', table),
      columns: ifChanged('columns', report?.columns),
      evaluation: ifChanged('evaluation', report?.evaluation),
      inputs: ifChanged('inputs', model?.inputs),
      terms: ifChanged('terms', model?.terms),
    },
  });
}
