// Adds rules to a draft. A try starts from some cuts, which are a rule's or are drawn at random, and finds the cut that
// best divides the rows where they hold. The best tries of a round become rules.
import { bestCut, soften, totalsOf, type Found } from './cuts';
import { opposite, type Cut, type Draft } from './draft';
import { placeRule, stepRule, totalBendOf } from './rules';
import { hasLevels } from './shapes';
import { MOST_BINS, type Workspace } from './workspace';

const MOST_COLUMNS = 3;
const MOST_CUTS = 4;
const LEAST_ROWS = 10;
const TRIES_FOR_A_RULE = 4;
/** A try looks at half the axes, within these bounds. */
const AXES_IN_A_TRY = { least: 8, most: 16 };
/** How often a try starts from a rule, and then how often it first drops a cut or turns one round; and how often from nothing. */
const CHANCES = { rule: 0.5, drop: 0.3, turn: 0.3, nothing: 0.03 };
/** A cut that was chosen twice over, or that brings in a third column, must gain this much more. */
const PRICES = { recut: 1, thirdColumn: 1 };

export interface Growth {
  work: Workspace;
  draft: Draft;
  /** The axes that rules may use. */
  usable: number[];
  /** Draws one of them, the more important the likelier. */
  drawAxis: () => number;
  next: () => number;
}

export function usableAxes({ subject: { axes, barred } }: Workspace, only?: Set<string>): number[] {
  return [...axes.keys()].filter((j) => {
    const { feature, size, column } = axes[j];
    return feature === undefined && size <= MOST_BINS && !barred.includes(column) && (only?.has(column) ?? true);
  });
}

/** A second cut on one axis may only close an interval. */
function fits(cut: Cut, cuts: Cut[], size: number): Cut | null {
  const same = cuts.filter(({ axis }) => axis === cut.axis);
  if (same.length === 0) return cut;
  if (same.length > 1 || size === 2 || 'bins' in cut || 'bins' in same[0]) return null;
  return cut.to > cut.from === same[0].to > same[0].from ? opposite(cut) : cut;
}

/** Fills the workspace's quarters with the histograms of the listed rows, on four axes from the `first`. */
function sumOnFour(
  { call, bins, list, quarters, subject }: Workspace,
  count: number,
  axes: number[],
  first: number,
): void {
  const at = (i: number) => axes[Math.min(first + i, axes.length - 1)];
  for (let i = 0; i < 4; i++) quarters[i].fill(0, 0, 2 * subject.axes[at(i)].size);
  call.sumListByBins(
    bins[at(0)],
    bins[at(1)],
    bins[at(2)],
    bins[at(3)],
    list,
    count,
    quarters[0].byteOffset,
    quarters[0].byteLength,
  );
}

/** The histogram of the best cut so far. */
const KEPT = new Float64Array(2 * MOST_BINS);

/** The best further cut, on one of `axes`, of the rows where `cuts` hold. */
function divide({ work, draft }: Growth, cuts: Cut[], axes: number[]): Found | null {
  const { call, slopes, bends, learned, list, quarters, subject } = work;
  const spare = draft.rules.length;
  placeRule(work, spare, cuts, learned);
  const count = call.listRows(work.sharesOf(spare), slopes.byteOffset, bends.byteOffset, learned, list);
  if (count < LEAST_ROWS) return null;
  const used = new Set(cuts.map(({ axis }) => axis));

  let best = null as Found | null;
  let totals;
  for (let i = 0; i < axes.length; i++) {
    if (i % 4 === 0) sumOnFour(work, count, axes, i);
    const own = subject.axes[axes[i]];
    const histogram = quarters[i % 4];
    totals ??= totalsOf(histogram, own.size);
    const found = bestCut(histogram, totals, own, axes[i]);
    const gain = found ? found.gain - (used.size === 2 && !used.has(axes[i]) ? PRICES.thirdColumn : 0) : 0;
    const cut = gain > (best?.gain ?? 0) ? fits(found!.cut, cuts, own.size) : null;
    if (!cut) continue;
    best = { cut, gain };
    KEPT.set(histogram);
  }
  return best && soften(KEPT, totals!, subject.axes[best.cut.axis], best);
}

function axesToTry({ usable, drawAxis, next }: Growth, cuts: Cut[]): number[] {
  const used = new Set(cuts.map(({ axis }) => axis));
  if (used.size >= MOST_COLUMNS) return [...used];
  if (usable.length <= AXES_IN_A_TRY.least) return usable;
  const count = Math.min(AXES_IN_A_TRY.most, Math.max(AXES_IN_A_TRY.least, usable.length / 2));
  const chosen = new Set<number>();
  while (chosen.size < count) chosen.add(next() < 0.5 ? drawAxis() : usable[Math.floor(next() * usable.length)]);
  return [...chosen];
}

/** At the bin of a random row. */
function randomCut({ work: { subject, learning }, drawAxis, next }: Growth): Cut {
  const axis = drawAxis();
  const own = subject.axes[axis];
  const bin = own.bins[learning.rows[Math.floor(next() * learning.rows.length)]];
  if (hasLevels(own)) return { axis, bins: [bin], except: false };
  const upTo = bin === 0 || (bin < own.size - 1 && next() < 0.5);
  return { axis, from: upTo ? bin + 1 : bin - 1, to: bin };
}

function cutsOfARule({ draft: { rules }, next }: Growth): Cut[] {
  const anyOf = (count: number) => Math.floor(next() * count);
  const cuts = [...rules[anyOf(rules.length)].cuts];
  if (cuts.length >= MOST_CUTS || next() < CHANCES.drop) cuts.splice(anyOf(cuts.length), 1);
  const turned = next() < CHANCES.turn ? anyOf(cuts.length) : -1;
  const alone = (cut: Cut) => cuts.every((other) => other === cut || other.axis !== cut.axis);
  return cuts.map((cut, i) => (i === turned && alone(cut) ? opposite(cut) : cut));
}

type Try = Found & { cuts: Cut[] };

function tryOnce(growth: Growth): Try | null {
  const chance = growth.next();
  const fromRule = chance < CHANCES.rule && growth.draft.rules.length > 0;
  const drawn = !fromRule && chance < 1 - CHANCES.nothing;
  const cuts = fromRule ? cutsOfARule(growth) : drawn ? [randomCut(growth)] : [];
  const found = divide(growth, cuts, axesToTry(growth, cuts));
  if (!found || !drawn) return found && { ...found, cuts };

  // The random cut only showed where to look. Now that its partner is known, it is placed properly.
  const recut = divide(growth, [found.cut], [cuts[0].axis]);
  return recut ? { cuts: [found.cut], cut: recut.cut, gain: recut.gain - PRICES.recut } : { ...found, cuts };
}

/** Adds up to `count` rules that help one vector, whose slopes must be fresh. */
export function growRules(growth: Growth, vector: number, count: number): void {
  const { work, draft } = growth;
  const tries = Array.from({ length: TRIES_FOR_A_RULE * count }, () => tryOnce(growth)).filter(
    (found) => found !== null,
  );
  const totalBend = totalBendOf(work);
  const wanted = draft.rules.length + count;
  for (const { cuts, cut } of tries.sort((a, b) => b.gain - a.gain)) {
    // The rules added since may have taken some of its gain, and moved its best place.
    const found = divide(growth, cuts, [cut.axis]);
    if (!found) continue;
    const rule = { cuts: [...cuts, found.cut], coefficients: work.scores.map(() => 0), gain: 0 };
    const position = draft.rules.push(rule) - 1;
    placeRule(work, position, rule.cuts);
    rule.gain = stepRule(work, draft, position, vector, totalBend);
    if (draft.rules.length === wanted) return;
  }
}
