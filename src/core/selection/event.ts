// Which of two labels a person would take for the event, going by their words alone.
import { remembered } from '../math/remembered';
import { YES_NO } from '../table/answers';
import { AFFIRMING, NEGATING_ENDS, NEGATING_STARTS, NEGATING_WORDS, OPPOSITES } from './event-words';
import { wordsOf } from './names';

/** Two words that share this many first letters are forms of one, as survive and survived. */
const STEM_LETTERS = 4;

/** Capitals lose their accents in Greek and French, and Turkish has two small letters for I. */
const folded = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\u0300-\u036F]/g, '')
    .replaceAll('ı', 'i')
    .normalize();

const listed = remembered((words: string) =>
  folded(words)
    .split(' ')
    .map((word) => word.replaceAll('_', ' ')),
);
const sidesOf = (entries: string[]) => entries.map((entry) => entry.split('/').map(listed));

interface Label {
  whole: string;
  words: string[];
}

function labelOf(written: string): Label {
  // pandas writes the labels of an ARFF file as Python's bytes.
  const text = written.replace(/^b'(.*)'$/, '$1');
  const whole = folded(text).replaceAll('_', ' ').trim().replace(/\.$/, '');
  return { whole, words: folded(wordsOf(text)).split(' ') };
}

/** Each holds if the first label is the event. */
type Rule = (event: Label, baseline: Label, column: Label) => boolean;

const isListedIn =
  (entries: string[]): Rule =>
  (event, baseline) =>
    sidesOf(entries).some(([events, baselines]) => events.includes(event.whole) && baselines.includes(baseline.whole));

/** As "1 - Yes, often" against "2 - No", or "bad risk" against "good risk". A lone letter or digit says too little. */
const hasWordsIn =
  (entries: string[]): Rule =>
  (event, baseline) => {
    const has = ({ words }: Label, side: string[]) => words.some((word) => !/^.$/.test(word) && side.includes(word));
    return sidesOf(entries).some(([events, baselines]) => has(event, events) && has(baseline, baselines));
  };

const isNegatedByAffix: Rule = (event, baseline) => {
  const negated = baseline.words.join('');
  const stems = [event.words.join(''), event.words.join('').replace(AFFIRMING, '')];
  return stems.some(
    (stem) =>
      // One letter after a prefix is seldom a word: B and AB are blood groups.
      !/^[a-z\d]{0,2}$/.test(stem) &&
      (listed(NEGATING_STARTS).some((start) => negated === start + stem) ||
        listed(NEGATING_ENDS).some((end) => negated === stem + end)),
  );
};

const isNegatedByWord: Rule = (event, baseline) => {
  const negating = listed(NEGATING_WORDS);
  const isNegated = ({ words }: Label) => words.some((word) => negating.includes(word));
  const stems = event.words.map((word) => word.slice(0, STEM_LETTERS));
  return (
    isNegated(baseline) &&
    !isNegated(event) &&
    (baseline.words.length === 1 || baseline.words.some((word) => stems.includes(word.slice(0, STEM_LETTERS))))
  );
};

/** A column named Survived is about those who survived. */
const namesTheColumn: Rule = (event, _, column) => event.words.join(' ') === column.words.join(' ');

/** The first rule that holds one way round, and not the other, decides. */
const RULES = [
  isListedIn(YES_NO),
  isNegatedByAffix,
  isNegatedByWord,
  namesTheColumn,
  isListedIn(OPPOSITES),
  hasWordsIn(YES_NO),
  hasWordsIn(OPPOSITES),
];

/** The position of the event among two labels of a column, or null if their words do not tell. */
export function eventByWords(column: string, labels: string[]): number | null {
  const [name, first, second] = [column, ...labels].map(labelOf);
  for (const holds of RULES) {
    const isFirst = holds(first, second, name);
    if (isFirst !== holds(second, first, name)) return isFirst ? 0 : 1;
  }
  return null;
}
