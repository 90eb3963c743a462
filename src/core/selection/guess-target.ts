// Guesses which column is the target, from a table that may be only the start of a file sorted by class.
import { asCategory } from '../table/as-category';
import type { Column, Table } from '../table/table';
import { whyNoTarget } from './classes';
import { eventByWords } from './event';
import { wordsOf } from './names';
import { whyUnusable } from './unusable';

const wholeWords = (words: string) => new RegExp(`(^| )(${words})( |$)`);

// Each is tested on a name's lower-case words, joined by spaces.
const ROLE = /(^| )(target|label|outcome)( |$)|^(y|class|response|result)$|标签|目标/;
const EVENT = wholeWords(
  'class|churn(ed)?|surviv(ed|al)|default(ed)?|defaut|fraud(ulent)?|spam|admit(ted)?|approv(ed|al)|accepted|click(ed)?|' +
    'convert(ed)?|conversion|purchased?|bought|sold|subscribed|attrition|exited|left|died|dead|death|diagnosis|disease|' +
    'malignant|stroke|diabetes|chd|readmitted|fail(ed|ure)?|fault|pass(ed)?|success|won|hired|cancell?ed|responde[dr]|' +
    'response|result|species|event|case|n?cases|incidence|违约|流失',
);
const HINT = /^(is|has|was|did|will) |(^| )(status|flag|risk|grade|category|type)$|ed$/;
const TRAIT = wholeWords('sex|gender|male|female|race|married|marital|year|month|day');

function labelsScore(column: Column): number {
  const { levels } =
    column.kind === 'number' ? asCategory(column) : column.kind === 'category' ? column : { levels: [] };
  // One value so far: the file may be sorted by it.
  if (levels.length === 1) return 0;
  if (levels.length === 2) return eventByWords(column.name, levels) === null ? 3 : 4;
  return levels.length <= 5 && column.kind === 'category' ? 1 : -1;
}

/** A column stands out when its score leads the next by this much, which its place in the file cannot give it alone. */
const CLEAR_LEAD = 3;

/** The columns that could be the target, likeliest first. Each scores for its name, its place and its labels. */
function candidates(table: Table): { name: string; score: number }[] {
  const filled = table.columns.filter((column) => column.missing < table.rows);
  const measured = filled.filter((column) => !whyUnusable(table, column));
  return measured
    .flatMap((column, position) => {
      if (whyNoTarget(table, column)) return [];
      const words = wordsOf(column.name);
      const name = ROLE.test(words) ? 9 : EVENT.test(words) ? 6 : TRAIT.test(words) ? -3 : HINT.test(words) ? 1 : 0;
      const place = position === measured.length - 1 ? 2.5 : position === 0 ? 2 : position / measured.length / 4;
      return [{ name: column.name, score: name + place + labelsScore(column) }];
    })
    .sort((a, b) => b.score - a.score);
}

export const guessTargets = (table: Table): string[] => candidates(table).map(({ name }) => name);

/** The one column that is likely to be the target, or null if none stands out. */
export function likelyTarget(table: Table): string | null {
  const [first, second] = candidates(table);
  return first && first.score - Math.max(0, second?.score ?? 0) >= CLEAR_LEAD ? first.name : null;
}
