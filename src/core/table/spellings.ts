// Which of a column's labels are one label, and what it is called.
import { groupBy } from '../math/group-by';
import { ANSWER_PAIRS, answerOf, areAnswers } from './answers';
import { compareCodePoints, labelKey, withoutPadding } from './labels';
import type { Naming } from './levels';

/** Spellings that became one level, its own first. */
export type Merge = string[];

/** A label with all its spellings so far, and how many cells have one of them. */
interface Label {
  spellings: Merge;
  count: number;
}

const commonestFirst = (a: Label, b: Label) => b.count - a.count || compareCodePoints(a.spellings[0], b.spellings[0]);

const joined = (labels: Label[]): Label =>
  labels.length === 1
    ? labels[0]
    : {
        spellings: labels.flatMap(({ spellings }) => spellings),
        count: labels.reduce((total, { count }) => total + count, 0),
      };

/** Yes and no are named by one pair of words, the commonest, and not as `Yes` and `0`. */
function joinAnswers(labels: Label[]): Label[] {
  const answering = (answer: boolean | undefined) =>
    labels.filter(({ spellings }) => answerOf(spellings[0]) === answer);
  const [yes, no] = [answering(true), answering(false)].map((alike) => alike.sort(commonestFirst));
  if (no.length === 0) return labels;
  const pairs = ANSWER_PAIRS.map((words) => labels.filter(({ spellings }) => words.includes(labelKey(spellings[0]))));
  const [naming = []] = pairs.filter((pair) => pair.length === 2).sort((a, b) => joined(b).count - joined(a).count);
  const namingFirst = (a: Label, b: Label) => +naming.includes(b) - +naming.includes(a);
  return [...answering(undefined), joined(no.sort(namingFirst)), joined(yes.sort(namingFirst))];
}

/** Where codes are padded to one width, `7` is `07` without its zero. With several widths, the zeros tell codes apart. */
function joinCodes(labels: Label[]): Label[] {
  const widths = new Set(labels.flatMap(({ spellings: [name] }) => (/^0\d+$/.test(name) ? name.length : [])));
  if (widths.size !== 1) return labels;
  const groups = groupBy(labels, ({ spellings: [name] }) => (/^\d+$/.test(name) ? withoutPadding(name) : name));
  return [...groups.values()].map((alike) =>
    joined(alike.sort((a, b) => b.spellings[0].length - a.spellings[0].length)),
  );
}

const endsInPointZero = (name: string) => /^(?:0|[1-9]\d*)\.0$/.test(name);

/** pandas writes `3` as `3.0` in a batch that has a gap. Beside `3.1`, the two may be different codes, as in ICD-9. */
function joinWholeNumbers(labels: Label[]): Label[] {
  if (labels.some(({ spellings: [name] }) => /\d\.\d/.test(name) && !endsInPointZero(name))) return labels;
  const groups = groupBy(labels, ({ spellings: [name] }) => (endsInPointZero(name) ? withoutPadding(name) : name));
  return [...groups.values()].map((alike) =>
    joined(alike.sort((a, b) => a.spellings[0].length - b.spellings[0].length)),
  );
}

/** Spares the usual column, which may have 100,000 levels, the work of grouping them. */
const isPlain = (names: string[]) =>
  new Set(names.map(labelKey)).size === names.length &&
  !areAnswers(names) &&
  !names.some((name) => name[0] === '0' || name.endsWith('.0'));

/** Gives each label one spelling, unless only one label would be left. Accents are composed in any case. */
export function mergeSpellings(asWritten: Naming, counts: number[]): { naming: Naming; merges: Merge[] } {
  const naming = asWritten.map((name) => name?.normalize() ?? null);
  if (isPlain(naming.filter((name) => name !== null))) return { naming, merges: [] };
  const totals = new Map<string, number>();
  naming.forEach((name, cell) => name !== null && totals.set(name, (totals.get(name) ?? 0) + counts[cell]));
  const written = Array.from(totals, ([name, count]): Label => ({ spellings: [name], count }));
  const alike = groupBy(written, ({ spellings }) => labelKey(spellings[0]));
  const folded = [...alike.values()].map((group) => joined(group.sort(commonestFirst)));
  const labels = areAnswers(folded.map(({ spellings }) => spellings[0]))
    ? joinAnswers(folded)
    : joinCodes(joinWholeNumbers(folded));
  if (labels.length < 2 || labels.length === written.length) return { naming, merges: [] };
  const merges = labels.map(({ spellings }) => spellings).filter((spellings) => spellings.length > 1);
  const names = new Map(merges.flatMap((spellings) => spellings.map((spelling) => [spelling, spellings[0]])));
  return { naming: naming.map((name) => (name === null ? null : (names.get(name) ?? name))), merges };
}
