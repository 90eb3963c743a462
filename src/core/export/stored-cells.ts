// What exported code of any language must know about how a training file's cells may be stored elsewhere.
import type { Model } from '../results/model';
import type { CategoryInput, Input } from '../results/recipe';
import { MISSING_LEVEL } from '../selection/selection';
import { ANSWER_OF, answerLevels } from '../table/answers';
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

/** The words for yes and no that stand for a level, with its position. */
export function answerWords({ levels, unseen }: CategoryInput, mergeSpellings: boolean): [string, number][] {
  const positions = mergeSpellings ? answerLevels(levels) : [-1, -1];
  // A word that is left out leaves its row unscored, unless unseen levels have no effect.
  const isNeeded = (word: string) => unseen === 'no-effect' || ENGLISH_ANSWERS.has(word);
  return [...ANSWER_OF].flatMap(([word, answer]): [string, number][] =>
    positions[+answer] >= 0 && isNeeded(word) ? [[word, positions[+answer]]] : [],
  );
}

export const ENGLISH_ANSWERS = new Map(
  [...ANSWER_OF].filter(([word]) => [...FALSE_WORDS, ...TRUE_WORDS].includes(word)),
);
