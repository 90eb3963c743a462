// A draft at work on some rows: the passes that fit it, and the ways in which it grows.
import { familyOf } from '../family/response';
import type { Sample } from '../kernels/matrix';
import { random } from '../math/random';
import type { Team } from '../team';
import { totalsOf } from './cuts';
import { dependenceOf } from './dependence';
import type { Draft, Part } from './draft';
import { growRules, usableAxes, type Growth } from './grow';
import { gainOfPart, importances } from './importance';
import { nullDraft, pull } from './likelihood';
import { binOf } from './number-bins';
import { coefficientsOf, effectOf, stepPart, termsOf, type Terms } from './parts';
import { moveByRule, placeRule, stepRule, totalBendOf } from './rules';
import { hasLevels, knotBins, mayTakeLogarithm, straightTerm } from './shapes';
import { FIRST_VARIANCES, kindOf, learnVariances } from './variances';
import { moveByBin, openWorkspace, sumByBin, type Subject, type Workspace } from './workspace';

export interface Bench {
  work: Workspace;
  draft: Draft;
  /** For each of the draft's parts. */
  terms: Terms[];
}

/** The slopes follow a step only to first order, so they are worked out afresh once a score may have moved this far. */
const MOVE_BETWEEN_PULLS = 3;
/** A logarithm must gain this much more than the column itself. */
const PRICE_OF_LOGARITHM = 3;
/** A round adds this many rules, or this share of those that there are. */
const ROUND = { least: 12, share: 0.2 };

/** Works out every score from the draft. Call it after any change to the draft but a step. */
export function rescore(bench: Bench): void {
  const { work, draft } = bench;
  bench.terms = draft.parts.map((part) => termsOf(work, part));
  draft.rules.forEach(({ cuts }, rule) => placeRule(work, rule, cuts));
  work.scores.forEach((scores, vector) => {
    scores.fill(draft.intercepts[vector]);
    draft.parts.forEach((part, i) => {
      effectOf(bench.terms[i], coefficientsOf(part, vector, work.scores.length), work.changes);
      moveByBin(work, part.axis, vector);
    });
    draft.rules.forEach(({ coefficients }, rule) => moveByRule(work, rule, vector, coefficients[vector]));
  });
}

/** Works on a copy of `from`, or on a draft of intercepts alone, with room for so many rules. */
export function openBench(
  team: Team,
  subject: Subject,
  rows: [Sample, Sample | null],
  from: Draft | null,
  rules: number,
): Bench {
  const work = openWorkspace(
    team,
    subject,
    rows,
    familyOf(subject).penalisedVectors,
    Math.max(rules, from?.rules.length ?? 0),
  );
  const bench = { work, draft: from ? structuredClone(from) : nullDraft(work), terms: [] };
  rescore(bench);
  return bench;
}

/** One step for every part and rule. With `learning`, the variances follow. */
export function sweep({ work, draft, terms }: Bench, learning: boolean): void {
  work.team.checkpoint();
  for (const part of draft.parts) {
    part.freedom = part.rampFreedom = 0;
    part.information.fill(0);
  }
  for (let vector = 0; vector < work.scores.length; vector++) {
    pull(work, draft, vector);
    let moved = 0;
    draft.parts.forEach((part, i) => {
      moved += stepPart(work, draft, part, terms[i], vector, learning);
      if (moved < MOVE_BETWEEN_PULLS) return;
      pull(work, draft, vector);
      moved = 0;
    });
    const totalBend = totalBendOf(work);
    for (let rule = 0; rule < draft.rules.length; rule++) stepRule(work, draft, rule, vector, totalBend);
  }
  if (learning) learnVariances(draft.parts, work.subject.axes, work.scores.length);
}

export function sweeps(bench: Bench, count: number): void {
  for (let i = 0; i < count; i++) sweep(bench, true);
}

/** What a straight term would gain in place of the part's own. */
function gainOfStraight({ work }: Bench, part: Part, own: Float64Array, logarithm: boolean, vector: number): number {
  const { histogram, subject, scores } = work;
  const axis = subject.axes[part.axis];
  const term = straightTerm(axis, logarithm);
  const [coefficient] = coefficientsOf(part, vector, scores.length);
  const { bend } = totalsOf(histogram, axis.size);
  const mean = term.reduce((total, value, bin) => total + value * histogram[2 * bin + 1], 0) / bend;
  let [slope, square] = [0, 1 / part.variance];
  term.forEach((value, bin) => {
    slope += (value - mean) * (histogram[2 * bin] + histogram[2 * bin + 1] * coefficient * own[bin]);
    square += (value - mean) ** 2 * histogram[2 * bin + 1];
  });
  return slope ** 2 / square / part.dependence;
}

function chooseLogarithms(bench: Bench): void {
  const { work, draft, terms } = bench;
  const { axes, barred } = work.subject;
  const gains = draft.parts.map(() => 0);
  work.scores.forEach((_, vector) => {
    pull(work, draft, vector);
    draft.parts.forEach((part, i) => {
      if (!mayTakeLogarithm(axes[part.axis]) || barred.includes(axes[part.axis].column)) return;
      sumByBin(work, part.axis);
      gains[i] +=
        gainOfStraight(bench, part, terms[i]![0], true, vector) -
        gainOfStraight(bench, part, terms[i]![0], false, vector);
    });
  });
  draft.parts.forEach((part, i) => (part.logarithm = gains[i] > PRICE_OF_LOGARITHM));
}

/** Gives a draft of intercepts a straight term or its levels for each axis. */
export function addStraightParts(bench: Bench): void {
  const { work, draft } = bench;
  pull(work, draft, 0);
  work.subject.axes.forEach((own, axis) => {
    if (own.replaced) return;
    draft.parts.push({
      axis,
      logarithm: false,
      variance: FIRST_VARIANCES[kindOf(own)],
      rampVariance: 0,
      coefficients: new Float64Array(work.scores.length * (hasLevels(own) ? own.size : 1)),
      freedom: 0,
      rampFreedom: 0,
      curveGain: 0,
      information: new Float64Array(own.size),
      dependence: dependenceOf(work, axis),
    });
  });
  rescore(bench);
  sweep(bench, false);
  sweeps(bench, 6);
}

export function addCurves(bench: Bench): void {
  const { scores, subject } = bench.work;
  chooseLogarithms(bench);
  for (const part of bench.draft.parts) {
    const axis = subject.axes[part.axis];
    if (kindOf(axis) !== 'straight' || axis.feature !== undefined || subject.barred.includes(axis.column)) continue;
    const width = knotBins(axis).length;
    const straight = part.coefficients;
    part.coefficients = new Float64Array(scores.length * width);
    straight.forEach((coefficient, vector) => (part.coefficients[vector * width] = coefficient));
    part.rampVariance = FIRST_VARIANCES.ramp;
  }
  rescore(bench);
  sweeps(bench, 6);
  for (const part of bench.draft.parts)
    if (part.rampVariance > 0) part.curveGain = gainOfPart(subject, part, scores.length, true);
}

/** Adds rules in rounds, until there are `count` or no more are found. `only` lists the columns that they may use. */
export function addRules(bench: Bench, count: number, only?: Set<string>): void {
  const { work, draft } = bench;
  const usable = usableAxes(work, only);
  const vectors = work.scores.length;
  const next = random(work.subject.seed + 1000 * count);
  const importance = importances(work.subject, draft);
  const floor = 0.01 * Math.max(1e-9, ...usable.map((axis) => importance[axis]));
  let total = 0;
  const reach = Float64Array.from(usable, (axis) => (total += Math.sqrt(importance[axis] + floor)));
  const growth: Growth = { work, draft, usable, next, drawAxis: () => usable[binOf(reach, next() * total)] };
  while (draft.rules.length < count && usable.length > 0) {
    const before = draft.rules.length;
    const each = Math.ceil(Math.max(ROUND.least, ROUND.share * before) / vectors);
    for (let turn = 0; turn < vectors && draft.rules.length < count; turn++) {
      const vector = (before + turn) % vectors;
      work.team.checkpoint();
      pull(work, draft, vector);
      growRules(growth, vector, Math.min(each, count - draft.rules.length));
    }
    sweep(bench, false);
    if (draft.rules.length === before) break;
  }
  sweeps(bench, 2);
}
