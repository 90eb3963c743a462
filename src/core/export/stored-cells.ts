// What exported code of any language must know about how a training file's cells may be stored elsewhere.
import type { Model } from '../results/model';
import type { CategoryInput, Input } from '../results/recipe';
import { MISSING_LEVEL } from '../selection/selection';
import type { Decimal } from '../table/cells';

/** The mark by which training read a cell such as 5,123. Null for a model that does not record it. */
export const decimalOf = ({ options }: Model, input: Input): Decimal | null => input.decimal ?? options.decimal ?? null;

const FALSE_WORDS = ['false', 'f', 'no', 'n', 'off', '0'];
const TRUE_WORDS = ['true', 't', 'yes', 'y', 'on', '1'];

/** The positions of the levels that a database would store as false and as true, if the input has just those two. */
export function booleanLevels({ levels }: CategoryInput): [number, number] | null {
  if (levels.filter((level) => level !== MISSING_LEVEL).length > 2) return null;
  const [no, yes] = [FALSE_WORDS, TRUE_WORDS].map((words) =>
    levels.findIndex((level) => words.includes(level.toLowerCase())),
  );
  return no >= 0 && yes >= 0 ? [no, yes] : null;
}
