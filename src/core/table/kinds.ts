// Whether a column holds numbers or labels, from the evidence of its cells.
import { detached, isMissingNumber, readNumber, Shown, type Decimal, type Notation } from './cells';
import { unguarded } from './write';

/** More distinct values than this are "many". */
export const FEW = 20;
/** The most places that one finding marks. */
export const MARKED = 100;
const STRAY_SHARE = 0.05;
const MARKS = Shown.point | Shown.comma | Shown.doubtfulPoint | Shown.doubtfulComma;

/** The cells of a column that are neither numbers nor missing. */
export interface Words {
  total: number;
  /** How often each of the first `FEW` + 1 occurs. */
  counts: Map<string, number>;
  /** The first `MARKED` of them. */
  cells: { line: number; text: string }[];
}

export interface Evidence extends Notation {
  words: Words | null;
}

export interface Census extends Evidence {
  numbers: number;
  /** Counted as far as `FEW` + 1. */
  distinctNumbers: number;
}

/** `mixed` is many numbers among too many words, or each with a unit: neither a measurement nor a category until the user says which. */
export type Kind = 'number' | 'category' | 'mixed';

const noWords = (): Words => ({ total: 0, counts: new Map(), cells: [] });

function countWord({ counts }: Words, text: string, times: number): void {
  const before = counts.get(text);
  if (before !== undefined) counts.set(text, before + times);
  else if (counts.size <= FEW) counts.set(detached(text), times);
}

/** A cell's value, or NaN. A word is noted as evidence. */
export function readAndRecord(evidence: Evidence, cell: string, line: number, times = 1): number {
  if (cell === '') return NaN;
  const text = unguarded(cell.trim());
  const value = readNumber(text, evidence);
  if (!Number.isNaN(value) || isMissingNumber(text)) return value;
  const words = (evidence.words ??= noWords());
  words.total += times;
  countWord(words, text, times);
  if (words.cells.length < MARKED) words.cells.push({ line, text: detached(text) });
  return NaN;
}

export function addWords(evidence: Evidence, later: Words): void {
  const words = (evidence.words ??= noWords());
  words.total += later.total;
  for (const [text, times] of later.counts) countWord(words, text, times);
  words.cells.push(...later.cells.slice(0, MARKED - words.cells.length));
}

/** Of cells that each occur `counts` times, or once. */
export function takeCensus(cells: string[], counts: number[] | null, decimal: Decimal): Census {
  const evidence: Evidence = { decimal, shown: 0, words: null };
  const distinct = new Set<number>();
  let numbers = 0;
  for (let i = 0; i < cells.length; i++) {
    const times = counts ? counts[i] : 1;
    const value = readAndRecord(evidence, cells[i], 0, times);
    if (Number.isNaN(value)) continue;
    numbers += times;
    if (distinct.size <= FEW) distinct.add(value);
  }
  return { ...evidence, numbers, distinctNumbers: distinct.size };
}

/** Whole numbers, of which some have leading zeros. */
export function areCodes({ shown }: Evidence): boolean {
  return (shown & Shown.leadingZero) !== 0 && (shown & MARKS) === 0;
}

/** The unit, if there are many words and each is a number before that one unit. */
export function sharedUnit({ counts }: Words): string | null {
  const units = new Set(
    [...counts.keys()].map((word) => /^[-+]?[\d.,]+\s*([\p{L}°][\p{L}°/²³]{0,11})$/u.exec(word)?.[1]),
  );
  return counts.size > FEW && units.size === 1 ? ([...units][0] ?? null) : null;
}

/**
 * A column that was asked to be a category is still stored as numbers if that loses nothing,
 * so that 1 and 1.0 are one level, and switching back and forth reads nothing again.
 */
export function judgeKind(census: Census, asked: 'number' | 'category' | null): Kind {
  const { words, numbers, distinctNumbers, shown } = census;
  if (asked === 'number') return 'number';
  if (areCodes(census) || (asked === 'category' && (words || shown & Shown.long))) return 'category';
  if (!words) return 'number';
  if (words.total <= STRAY_SHARE * (numbers + words.total)) {
    const repeated = words.total > words.counts.size;
    return repeated && distinctNumbers + words.counts.size <= FEW ? 'category' : 'number';
  }
  if (sharedUnit(words) !== null) return 'mixed';
  return distinctNumbers > FEW && (words.counts.size <= FEW || numbers > words.total) ? 'mixed' : 'category';
}

/** The decimal mark that the cells prove, if they prove one and not the other. */
export function provenDecimal({ shown }: Evidence): Decimal | null {
  const proof = shown & (Shown.point | Shown.comma);
  return proof === Shown.point ? '.' : proof === Shown.comma ? ',' : null;
}

export const isDoubtful = ({ shown }: Evidence): boolean => (shown & (Shown.doubtfulPoint | Shown.doubtfulComma)) !== 0;

/** The mark that more of the columns prove, if there is one. */
export function commonDecimal(columns: Evidence[]): Decimal | null {
  const proven = columns.map(provenDecimal);
  const lead = proven.filter((mark) => mark === '.').length - proven.filter((mark) => mark === ',').length;
  return lead === 0 ? null : lead > 0 ? '.' : ',';
}
