// Probabilities that do not hold on a test file: too high or too low on the whole, or too extreme or too timid.
import { percent, significant, span } from '../../format';
import { normalPValue, Z95 } from '../../math/distributions';
import type { Finding } from '../../results/finding';
import type { Model } from '../../results/model';
import type { Calibration, Estimate } from '../../results/on-request';

/** Odds or a slope within this factor of the right ones are near enough, however sure the difference is. */
const NEAR = 1.2;
/** The chance that right probabilities are said to be off, at most. */
const FALSE_ALARMS = 0.005;
const MOST_CLASSES = 3;

function figure({ estimate, standardError }: Estimate): string {
  const interval = span([estimate - Z95 * standardError, estimate + Z95 * standardError]);
  return `${significant(estimate)}, 95% interval ${interval}`;
}

/** By Student's t, as Wallace (1959) approximates it, since a few groups give a poor standard error. */
function differs({ estimate, standardError }: Estimate, ideal: number, cases: number, level: number): boolean {
  const t = (estimate - ideal) / standardError;
  return normalPValue(Math.sqrt((cases - 1.5) * Math.log1p((t * t) / (cases - 1)))) < level;
}

function wrongLevel({ observed, predicted, intercept }: Calibration, cases: number, level: number): string[] {
  // Without an intercept every row has one outcome, which right probabilities would give by this chance at most.
  const off = intercept
    ? Math.abs(intercept.estimate) > Math.log(NEAR) && differs(intercept, 0, cases, level)
    : (1 - Math.abs(observed - predicted)) ** cases < level;
  if (!off) return [];
  const facts = `they average ${percent(predicted)} where the true share is ${percent(observed)}`;
  const detail = intercept ? ` (calibration intercept ${figure(intercept)})` : '';
  return [`too ${predicted > observed ? 'high' : 'low'}: ${facts}${detail}`];
}

function wrongSlope({ slope }: Calibration, cases: number, level: number): string[] {
  if (!slope || !differs(slope, 1, cases, level) || (slope.estimate > 1 / NEAR && slope.estimate < NEAR)) return [];
  const fault =
    slope.estimate > 1
      ? 'too timid: the rows differ more than they say'
      : slope.estimate > 0
        ? 'too extreme: the rows differ less than they say'
        : 'no guide: the outcome does not rise with them';
  return [`${fault} (calibration slope ${figure(slope)})`];
}

/** `cases` is the number of independent cases that were judged. */
export function miscalibrated({ target, options }: Model, calibration: Calibration[], cases: number): Finding[] {
  const level = FALSE_ALARMS / (2 * calibration.length);
  const sentences = calibration.flatMap((own) => {
    const faults = [...wrongLevel(own, cases, level), ...wrongSlope(own, cases, level)];
    if (faults.length === 0) return [];
    return `On this file the probabilities of ${target.column} = ${own.label} are ${faults.join('. They are also ')}.`;
  });
  if (sentences.length === 0) return [];
  const said = [
    ...sentences.slice(0, MOST_CLASSES),
    ...(sentences.length > MOST_CLASSES ? ['Those of other classes are off too.'] : []),
    options.classWeights === 'balanced'
      ? 'Balanced class weights do that: retrain without them.'
      : 'Retrain on rows like these before you rely on them.',
  ];
  return [{ code: 'miscalibrated', severity: 'warning', message: said.join(' '), columns: [], places: [], fixes: [] }];
}
