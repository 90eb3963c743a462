// Which terms the collinearity check looks at. A column's own derived features count as more terms of that column.
// Crosses, rules and kernel terms are made of other columns and are meant to move with them, so they are set aside.
// So are the terms for having been missing: columns that are blank together are not thereby collinear.
// And so are the terms that a search chose, which are there to predict and not to be read one by one.
import { keepDesignTerms, type Design } from '../design/design';
import { DENSE_TERMS } from '../limits';

/** When some columns must go, enough go to keep the check quick. */
const REDUCED_TERMS = 500;
/** With more, the check would take longer than the fit. Only number columns without a penalty are still worth that. */
const MOST_TERMS = 1200;

/** The positions of each column's terms. */
export function termsByColumn({ recipe, terms }: Design): Map<string, number[]> {
  const columns = new Map<string, number[]>();
  terms.forEach((term, position) => {
    const feature = term.feature === null ? null : recipe.features[term.feature];
    if (!feature || !('column' in feature) || feature.kind === 'missing' || feature.searched) return;
    const positions = columns.get(feature.column) ?? [];
    positions.push(position);
    columns.set(feature.column, positions);
  });
  return columns;
}

/** The design of the columns that can be checked on so many rows, and the names of those that cannot. */
export function checkableDesign(
  design: Design,
  rows: number,
  penalised: boolean,
): { design: Design; skipped: string[] } {
  const columns = termsByColumn(design);
  let size = 1;
  for (const terms of columns.values()) size += terms.length;
  const limit = Math.min(penalised ? MOST_TERMS : DENSE_TERMS, rows - 1);
  const skipped: string[] = [];
  // A penalty already deals with collinear levels, so they are not worth a long wait.
  if (size > Math.min(limit, penalised ? REDUCED_TERMS : MOST_TERMS)) {
    for (const [name, terms] of Array.from(columns).sort((a, b) => b[1].length - a[1].length)) {
      if (terms.length === 1 || size <= Math.min(REDUCED_TERMS, rows / 2)) break;
      skipped.push(name);
      size -= terms.length;
    }
  }
  const names = Array.from(columns.keys());
  for (const name of size > limit ? names : skipped) columns.delete(name);
  const kept = [0, ...Array.from(columns.values()).flat()].sort((a, b) => a - b);
  return {
    design: kept.length === design.terms.length ? design : keepDesignTerms(design, kept),
    skipped: size > limit ? names : skipped,
  };
}
