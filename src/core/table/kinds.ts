// Whether a column holds numbers or labels, from the evidence of its cells.
import { answerOf } from './answers';
import { readStyled, type CellStyle } from './cell-style';
import { ACCOUNTING_ZERO, detached, isMissingNumber, plainNumber, Shown, type Decimal, type Notation } from './cells';
import { OVERFLOWED_FILL } from './fill-values';
import { hasMinusLast } from './minus-last';
import { isListed, LETTER_CODE } from './missing-codes';
import { isPercent } from './percents';
import { commonUnit, isCounted, isKnownUnit } from './units';
import { unguarded } from './write';

/** More distinct values than this are "many". */
export const FEW = 20;
/** The most places that one finding marks. */
export const MARKED = 100;
const STRAY_SHARE = 0.05;
const MARKS = Shown.point | Shown.comma | Shown.doubtfulPoint | Shown.doubtfulComma;

/** Some cells of a column, such as those that are neither numbers nor missing. */
export interface Words {
  total: number;
  /** How often each of the first `FEW` + 1 occurs. */
  counts: Map<string, number>;
  /** The first `MARKED` of them. */
  cells: { line: number; text: string }[];
}

export interface Evidence extends Notation {
  style: CellStyle;
  words: Words | null;
  /** The cells whose text is a missing-value code. */
  codes: Words | null;
  /** How many numbers have a percent sign. */
  percents: number;
  /** The usual words for a missing cell that occur, as they are written. */
  gaps: string[];
  /** The characters that its numbers have beside digits, marks and a plain sign, each once. */
  signs: string;
}

export const noEvidence = (decimal: Decimal, style: CellStyle): Evidence => ({
  decimal,
  shown: 0,
  style,
  words: null,
  codes: null,
  percents: 0,
  gaps: [],
  signs: '',
});

export interface Census extends Evidence {
  numbers: number;
  /** Counted as far as `FEW` + 1. */
  distinctNumbers: number;
  /** Each of its numbers is 0 or 1. */
  zeroOrOne: boolean;
}

/** `mixed` is many numbers among too many words: neither a measurement nor a category until the user says which. */
export type Kind = 'number' | 'category' | 'mixed';

export const noCells = (): Words => ({ total: 0, counts: new Map(), cells: [] });

function countWord({ counts }: Words, text: string, times: number): void {
  const before = counts.get(text);
  if (before !== undefined) counts.set(text, before + times);
  else if (counts.size <= FEW) counts.set(detached(text), times);
}

export function noteCell(words: Words, text: string, line: number, times = 1): void {
  words.total += times;
  countWord(words, text, times);
  if (words.cells.length < MARKED) words.cells.push({ line, text: detached(text) });
}

function noteSigns(evidence: Evidence, text: string): void {
  for (const sign of text) if (!evidence.signs.includes(sign)) evidence.signs += sign;
}

const PLAIN_PARTS = /\d+(?:[eE][-+]?\d+)?|[-+.,]/g;

/** A cell's value, or NaN. A word or a code is noted as evidence. */
function readAndRecord(evidence: Evidence, cell: string, line: number, times: number): number {
  const value = plainNumber(cell, evidence);
  return Number.isNaN(value) ? readDressed(evidence, cell, line, times) : value;
}

/** The slow way, for a cell that is more than a plain number. */
export function readDressed(evidence: Evidence, cell: string, line: number, times: number): number {
  if (cell === '') return NaN;
  const trimmed = cell.trim();
  if (trimmed.length < cell.length) evidence.shown |= Shown.padded;
  const text = unguarded(trimmed);
  const value = readStyled(text, evidence, evidence.style);
  if (!Number.isNaN(value)) {
    if (isPercent(text)) evidence.percents += times;
    noteSigns(evidence, value === 0 && ACCOUNTING_ZERO.test(text) ? text : trimmed.replace(PLAIN_PARTS, ''));
  } else if (isMissingNumber(text)) {
    if (trimmed !== '' && !evidence.gaps.includes(trimmed)) evidence.gaps.push(detached(trimmed));
  } else {
    const { missingCodes } = evidence.style;
    const isCode = missingCodes ? isListed(missingCodes, text) : LETTER_CODE.test(text) || OVERFLOWED_FILL.test(text);
    noteCell((evidence[isCode ? 'codes' : 'words'] ??= noCells()), text, line, times);
  }
  return value;
}

/** Adds what later cells of the column showed. */
export function addEvidence(evidence: Evidence, later: Evidence): void {
  evidence.percents += later.percents;
  evidence.gaps = [...new Set([...evidence.gaps, ...later.gaps])];
  noteSigns(evidence, later.signs);
  for (const kind of ['words', 'codes'] as const) {
    const added = later[kind];
    if (!added) continue;
    const words = (evidence[kind] ??= noCells());
    words.total += added.total;
    for (const [text, times] of added.counts) countWord(words, text, times);
    words.cells.push(...added.cells.slice(0, MARKED - words.cells.length));
  }
}

export function censusFrom(evidence: Evidence, numbers: number, distinct: Set<number>): Census {
  const { decimal, shown, style, words, codes, percents, gaps, signs } = evidence;
  const zeroOrOne = [...distinct].every((value) => value === 0 || value === 1);
  return {
    decimal,
    shown,
    style,
    words,
    codes,
    percents,
    gaps,
    signs,
    numbers,
    distinctNumbers: distinct.size,
    zeroOrOne,
  };
}

/** Of cells that each occur `counts` times. */
export function takeCensus(cells: string[], counts: number[], decimal: Decimal, style: CellStyle): Census {
  const evidence = noEvidence(decimal, style);
  const distinct = new Set<number>();
  let numbers = 0;
  for (let i = 0; i < cells.length; i++) {
    const times = counts[i];
    const value = readAndRecord(evidence, cells[i], 0, times);
    if (Number.isNaN(value)) continue;
    numbers += times;
    if (distinct.size <= FEW) distinct.add(value);
  }
  return censusFrom(evidence, numbers, distinct);
}

/** Whole numbers, of which some have leading zeros. */
export function areCodes({ shown }: Evidence): boolean {
  return (shown & Shown.leadingZero) !== 0 && (shown & MARKS) === 0;
}

/** The unit that most of a column's cells seem to end in. Two values, such as 36 and 60 months, are levels. */
export function likelyUnit({ words, numbers }: Census): string | undefined {
  if (!words || words.counts.size < 3) return undefined;
  const texts = [...words.counts.keys()];
  // Most words start with no digit, and are spared a pattern that takes milliseconds to compile.
  const unit = texts.some((text) => /^\W?\d/.test(text)) ? commonUnit(texts) : undefined;
  if (unit === undefined || isKnownUnit(unit)) return unit;
  // An unknown one beside bare numbers may be a multiple, as in 900 and 12k.
  return numbers === 0 && (texts.length > FEW || texts.every(isCounted)) ? unit : undefined;
}

/** Among few values, such as the grades 2 and 2-, a minus at the end is no sign. A lone 45- may be a slip. */
export function putsMinusLast({ words, distinctNumbers }: Census): boolean {
  const negatives = [...(words?.counts.keys() ?? [])].filter(hasMinusLast);
  const values = distinctNumbers + negatives.length;
  return negatives.some((text) => /[.,]/.test(text)) ? values > FEW / 2 : negatives.length > 1 && values > FEW;
}

/** Some cells spell as yes and no what the others spell as 1 and 0. */
export const mixesAnswers = ({ words, zeroOrOne }: Census): boolean =>
  words !== null && zeroOrOne && [...words.counts.keys()].every((word) => answerOf(word) !== undefined);

/**
 * A column that was asked to be a category is still stored as numbers if that loses nothing,
 * so that 1 and 1.0 are one level, and switching back and forth reads nothing again.
 */
export function judgeKind(census: Census, asked: 'number' | 'category' | null): Kind {
  const { words, numbers, distinctNumbers, shown } = census;
  if (asked === 'number') return 'number';
  if (areCodes(census) || (asked === 'category' && (words || shown & Shown.long))) return 'category';
  // `.c` and `.h` with no number beside them are labels.
  if (!words) return census.codes && numbers === 0 ? 'category' : 'number';
  if (mixesAnswers(census)) return 'category';
  if (words.total <= STRAY_SHARE * (numbers + words.total)) {
    const repeated = words.total > words.counts.size;
    return repeated && distinctNumbers + words.counts.size <= FEW ? 'category' : 'number';
  }
  if (words.counts.size > FEW && likelyUnit(census) !== undefined) return 'mixed';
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
