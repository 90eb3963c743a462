// Matches a cell of another file to a level that training saw.
import type { CategoryInput } from '../results/recipe';
import { parseNumber } from './cells';
import { labelKey } from './labels';

/** Finds the position among an input's levels of a cell's text, or -1. A spelling that fits two levels fits neither. */
export function levelFinder(
  { levels, numeric }: Pick<CategoryInput, 'levels' | 'numeric'>,
  mergeSpellings: boolean,
): (text: string) => number {
  let exact: Map<string, number> | undefined;
  let folded: Map<string, number> | undefined;
  let lookups = 0;
  const find = (text: string) => {
    // One row's prediction should not pay for indexing 100,000 levels.
    if (++lookups < 4) return levels.indexOf(text);
    return (exact ??= new Map(levels.map((level, position) => [level, position]))).get(text) ?? -1;
  };
  return (text) => {
    let position = find(text);
    if (position < 0 && numeric) position = find(String(parseNumber(text, '.')));
    if (position >= 0 || !mergeSpellings) return position;
    if (!folded) {
      const keys = (folded = new Map<string, number>());
      levels.map(labelKey).forEach((key, at) => keys.set(key, keys.has(key) ? -1 : at));
    }
    return folded.get(labelKey(text)) ?? -1;
  };
}
