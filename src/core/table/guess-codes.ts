// Finds the codes that stand for a missing value, such as -99, and the values that only may be such codes.
import { isFillLike, withRoundings } from './fill-values';
import { BINS, type Measures } from './measure';
import { LETTER_CODE } from './missing-codes';

/** 99, 998, 9997, 888, 77 and 999.9, and their negatives. */
const LONG_CODE = /^-?(?:9+[6-9]|88+|77+|99+\.9+)$/;
/** These are real values too often to be told by their distance alone. */
const SHORT_CODE = /^-?[7-9]$/;

/** Only below zero: -1111, the US census's -666666666, and the -999.25 of well logs. */
const NEGATIVE_CODE = /^-(?:([1-6])\1{3,}|999\.25)$/;

function isCodeLike(value: number): boolean {
  if (Math.abs(value) < 7) return value === -1;
  const text = String(value);
  return LONG_CODE.test(text) || SHORT_CODE.test(text) || NEGATIVE_CODE.test(text) || isFillLike(value);
}

/** Fewer real values than this show too little of their range. */
const FEWEST_VALUES = 10;
/** How far a code lies from the other values, in multiples of their range. */
const GAP = { doubtful: 0.25, far: 1.5, certain: 5, pastAmounts: 20 };
/** A fill value that is so many times the size of every other value is certain, however many rows have it. */
const FILL_TIMES = 1000;

/** Whether a number of a later file, which lies outside a column's range in training, may be a code that training lacked. */
export function mayBeNewCode(value: number, { minimum, maximum }: Pick<Measures, 'minimum' | 'maximum'>): boolean {
  const gap = Math.max(minimum - value, value - maximum) / (maximum - minimum);
  return (gap >= GAP.far || (value < -1 && minimum >= 0)) && isCodeLike(value);
}

/** The labels that are codes: `.` and `.a`, and a code such as -99 where no other label is a number. */
export function codesAmongLabels(labels: string[]): string[] {
  const isDotted = (label: string) => label === '.' || LETTER_CODE.test(label);
  const isCode = (label: string) => isDotted(label) || LONG_CODE.test(label) || /^-[7-9]$/.test(label);
  const codes = labels.filter((label) => '.-789'.includes(label[0]) && isCode(label));
  if (codes.length === 0) return [];
  const others = labels.filter((label) => !isCode(label));
  // Beside `.py` or `+`, a dot is a label too.
  const dots = others.length > 0 && others.every((label) => !label.startsWith('.') && /[\p{L}\p{N}]/u.test(label));
  const numbers = others.length > 1 && others.every((label) => /^\p{L}/u.test(label));
  return codes.filter((code) => (isDotted(code) ? dots : numbers));
}

export interface Guess {
  certain: number[];
  /** They may be real, so they stay. */
  possible: number[];
}

/** `rest` and `heap` are sorted, and the heap of code-like values lies wholly to one side of the rest. */
function judgeHeap(heap: Float64Array, rest: Float64Array): keyof Guess | null {
  const [low, high] = [rest[0], rest[rest.length - 1]];
  if (rest.length < FEWEST_VALUES || low === high) return null;
  const below = heap[0] < low;
  const nearest = below ? heap[heap.length - 1] : heap[0];
  if (below !== nearest < 0) return null;
  // -1 often means "never" or "none". It is suspect only as a heap beside many values.
  if (nearest === -1) return low >= 0 && high > 10 && heap.length > 2 * (rest.lastIndexOf(low) + 1) ? 'possible' : null;
  const gap = (below ? low - nearest : nearest - high) / (high - low);
  const repeated = heap.length > 1;
  const distinct = rest.filter((value, at) => value !== rest[at - 1]).length;
  const isScale = low >= 0 && high <= 10 && rest.every(Number.isInteger);
  const short = SHORT_CODE.test(String(nearest));

  function isCertain(): boolean {
    if (heap.length > rest.length) return false;
    // Nothing else is negative.
    if (below && low >= 0) return !short || heap.length >= (isScale || low > -nearest ? 2 : 3);
    if (short) return repeated && 3 * heap.length <= rest.length && isScale && high <= 2 && high - low === 1;
    // A few prices or doses may lie anywhere.
    if (distinct <= 5 && !isScale) return false;
    if (below) return repeated && gap >= 1;
    // Amounts that are mostly zero have long tails, which are often capped at 99999. A sensor's are capped at 65535.
    if ((rest[rest.length >> 1] === 0 && !isScale) || isFillLike(nearest)) return gap >= GAP.pastAmounts;
    const median = rest[(rest.findIndex((value) => value > 0) + rest.length) >> 1];
    return gap >= GAP.certain || (repeated && gap >= GAP.far && nearest / high > high / median);
  }

  if (isCertain()) return 'certain';
  const apart = short ? gap >= 2 * GAP.doubtful && (below || heap.includes(9)) : gap >= GAP.doubtful;
  return heap.length >= 3 && (apart || (below && low >= 0)) ? 'possible' : null;
}

/** Takes the fill values that dwarf all others off both ends. Left at one end, they would hide a gap at the other. */
function guessFills(sorted: Float64Array, guess: Guess): Float64Array {
  let rest = sorted;
  while (rest.length > 0 && isFillLike(rest[0])) rest = rest.subarray(rest.lastIndexOf(rest[0]) + 1);
  while (rest.length > 0 && isFillLike(rest.at(-1)!)) rest = rest.subarray(0, rest.indexOf(rest.at(-1)!));
  if (rest.length === sorted.length || rest[0] === rest.at(-1)) return sorted;
  let limit = FILL_TIMES * Math.max(-rest[0], rest.at(-1)!);
  const far = [...new Set(sorted.filter((value) => value < rest[0] || value > rest.at(-1)!))];
  // One that is near the real values is real too, and the next must dwarf it.
  for (const size of Float64Array.from(far, Math.abs).sort())
    if (size < limit) limit = Math.max(limit, FILL_TIMES * size);
  guess.certain.push(...far.filter((value) => Math.abs(value) >= limit));
  return sorted.filter((value) => Math.abs(value) < limit);
}

/** Takes code-like values off one end, and keeps the longest run of them that is judged best. */
function guessAtEnd(sorted: Float64Array, end: 'low' | 'high', guess: Guess): Float64Array {
  const runs = [];
  for (let rest = sorted; rest.length > 0;) {
    const value = end === 'low' ? rest[0] : rest[rest.length - 1];
    if (!isCodeLike(value)) break;
    rest = end === 'low' ? rest.subarray(rest.lastIndexOf(value) + 1) : rest.subarray(0, rest.indexOf(value));
    const heap = end === 'low' ? sorted.subarray(0, sorted.length - rest.length) : sorted.subarray(rest.length);
    runs.push({ heap, rest, verdict: judgeHeap(heap, rest) });
  }
  const certain = runs.findLast(({ verdict }) => verdict === 'certain');
  const possible = runs.findLast(({ verdict }) => verdict === 'possible');
  const sure = new Set(certain?.heap);
  guess.certain.push(...sure);
  if (possible && possible.heap.length > (certain?.heap.length ?? 0)) {
    guess.possible.push(...[...new Set(possible.heap)].filter((value) => !sure.has(value)));
  }
  return certain?.rest ?? sorted;
}

/** A heap of zeros far below a bell of other values, as for a blood pressure that was not taken. */
function hasImpossibleZeros(values: Float64Array, { minimum, maximum, missing, histogram }: Measures): boolean {
  const [first, second] = histogram;
  if (minimum !== 0 || histogram.length < BINS || first < 3 || second > first / 2) return false;
  if (first > (values.length - missing) / 3) return false;
  // The mean and deviation of the other bins, in bins.
  const total = values.length - missing - first;
  const moment = (power: number) =>
    histogram.reduce((sum, count, bin) => sum + (bin && count * (bin + 0.5) ** power), 0) / total;
  if (moment(1) < 2.5 * Math.sqrt(moment(2) - moment(1) ** 2)) return false;
  const zeros = values.reduce((sum, value) => sum + (value === 0 ? 1 : 0), 0);
  const smallest = values.reduce((least, value) => (value > 0 && value < least ? value : least), maximum);
  const varied = histogram.filter((count) => count > 0).length > BINS / 2;
  return zeros >= 3 && varied && smallest >= (0.2 * moment(1) * maximum) / BINS;
}

/** Whether the values are worth sorting: they start at a negative code, or end at a code after a gap. */
function mayHoldCodes({ minimum, maximum, histogram }: Measures): boolean {
  return (
    (minimum === -1 ? maximum > 10 : minimum < 0 && isCodeLike(minimum)) ||
    (histogram.includes(0) && isCodeLike(maximum))
  );
}

/** Most columns are cleared by their measures, with no look at a row. */
export function guessCodes(values: Float64Array, measures: Measures): Guess {
  const guess: Guess = { certain: [], possible: [] };
  if (mayHoldCodes(measures)) {
    const sorted = values.toSorted().subarray(0, values.length - measures.missing);
    const aboveLow = guessAtEnd(guessFills(sorted, guess), 'low', guess);
    const between = guessAtEnd(aboveLow, 'high', guess);
    // A code at the high end may have made the gap at the low end look small.
    if (between !== aboveLow) guessAtEnd(between, 'low', guess);
    guess.possible = [...new Set(guess.possible)].filter((value) => !guess.certain.includes(value));
    guess.certain = [...new Set(guess.certain.flatMap(withRoundings))];
  }
  if (hasImpossibleZeros(values, measures)) guess.possible.push(0);
  return guess;
}
