// The search's second stage: logarithms, and ramps between quantiles.
import { totalsOf } from './cuts';
import type { Part } from './draft';
import { gainOfPart } from './importance';
import { pull } from './likelihood';
import { coefficientsOf } from './parts';
import { knotBins, mayTakeLogarithm, straightTerm } from './shapes';
import { rescore, sweeps, type OpenDraft } from './sweep';
import { FIRST_VARIANCES, kindOf } from './variances';
import { sumByBin } from './workspace';

/** A logarithm must gain this much more than the column itself. */
const PRICE_OF_LOGARITHM = 3;
const MOST_CURVES = 100;

/** What a straight term would gain in place of the part's own. */
function gainOfStraight(
  { work }: OpenDraft,
  part: Part,
  own: Float64Array,
  logarithm: boolean,
  vector: number,
): number {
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

function chooseLogarithms(open: OpenDraft): void {
  const { work, draft, terms } = open;
  const { axes, barred } = work.subject;
  const gains = draft.parts.map(() => 0);
  work.scores.forEach((_, vector) => {
    pull(work, draft, vector);
    draft.parts.forEach((part, i) => {
      if (!mayTakeLogarithm(axes[part.axis]) || barred.includes(axes[part.axis].column)) return;
      sumByBin(work, part.axis);
      gains[i] +=
        gainOfStraight(open, part, terms[i]![0], true, vector) -
        gainOfStraight(open, part, terms[i]![0], false, vector);
    });
  });
  draft.parts.forEach((part, i) => (part.logarithm = gains[i] > PRICE_OF_LOGARITHM));
}

/** Of very many columns, only those whose residuals differ most among the thirds of their bins. */
function partsToBend({ work, draft }: OpenDraft): Part[] {
  const { subject, histogram } = work;
  const parts = draft.parts.filter((part) => {
    const axis = subject.axes[part.axis];
    return kindOf(axis) === 'straight' && axis.feature === undefined && !subject.barred.includes(axis.column);
  });
  if (parts.length <= MOST_CURVES) return parts;
  const scores = new Map(parts.map((part) => [part, 0]));
  work.scores.forEach((_, vector) => {
    pull(work, draft, vector);
    for (const part of parts) {
      const third = subject.axes[part.axis].size / 3;
      sumByBin(work, part.axis);
      for (let i = 0; i < 3; i++) {
        const [from, to] = [Math.round(i * third), Math.round((i + 1) * third)];
        const { slope, bend } = totalsOf(histogram.subarray(2 * from), to - from);
        scores.set(part, scores.get(part)! + slope ** 2 / (bend + 1));
      }
    }
  });
  return parts.sort((a, b) => scores.get(b)! - scores.get(a)!).slice(0, MOST_CURVES);
}

export function addCurves(open: OpenDraft): void {
  const { scores, subject } = open.work;
  chooseLogarithms(open);
  for (const part of partsToBend(open)) {
    const width = knotBins(subject.axes[part.axis]).length;
    const straight = part.coefficients;
    part.coefficients = new Float64Array(scores.length * width);
    straight.forEach((coefficient, vector) => (part.coefficients[vector * width] = coefficient));
    part.rampVariance = FIRST_VARIANCES.ramp;
  }
  rescore(open);
  sweeps(open, 6);
  for (const part of open.draft.parts)
    if (part.rampVariance > 0) part.curveGain = gainOfPart(subject, part, scores.length, true);
}
