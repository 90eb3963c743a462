// Matches a cell of another file to a level that training saw.
import type { CategoryInput } from '../results/recipe';
import { answerLevels, answerOf } from './answers';
import { parseNumber } from './cells';
import { labelKey, withoutPadding } from './labels';

/** Finds the level whose key is that of a text. It gives -1 where two levels have that key. */
function keyFinder(levels: string[], keyOf: (text: string) => string): (text: string) => number | undefined {
  let positions: Map<string, number> | undefined;
  return (text) => {
    if (!positions) {
      const keys = (positions = new Map<string, number>());
      levels.map(keyOf).forEach((key, at) => keys.set(key, keys.has(key) ? -1 : at));
    }
    return positions.get(keyOf(text));
  };
}

/** Finds the position among an input's levels of a cell's text, or -1. A spelling that fits two levels fits neither. */
export function levelFinder(
  { levels, numeric }: Pick<CategoryInput, 'levels' | 'numeric'>,
  mergeSpellings: boolean,
): (text: string) => number {
  const asWritten = keyFinder(levels, String);
  const bySpelling = keyFinder(levels, labelKey);
  const byDigits = keyFinder(levels, withoutPadding);
  let lookups = 0;
  // One row's prediction should not pay for indexing 100,000 levels.
  const find = (text: string) => (++lookups < 4 ? levels.indexOf(text) : (asWritten(text) ?? -1));
  const byAnswer = (answer: boolean | undefined) => (answer === undefined ? -1 : answerLevels(levels)[+answer]);
  return (text) => {
    let position = find(text);
    if (position < 0 && numeric) position = find(String(parseNumber(text, '.')));
    if (position >= 0 || !mergeSpellings) return position;
    return bySpelling(text) ?? byDigits(text) ?? byAnswer(answerOf(text));
  };
}
