// How the curves of held-out predictions are drawn, in the panel and in a report.
import type { ClassCurves } from '../results/report';
import { guide, unit, type Point, type Series, type Spec } from './spec';

/** A line for each class. */
export const linesOf = <Curves extends { label: string }>(
  curves: Curves[],
  points: (curves: Curves) => Point[],
  shape?: Series['shape'],
): Series[] => curves.map((one, tone) => ({ label: one.label, tone, shape, points: points(one) }));

export const rocSpec = (series: Series[]): Spec => ({
  x: unit('False positive rate'),
  y: unit('True positive rate'),
  series: [...series, guide('Chance', [0, 0], [1, 1])],
});

export const calibrationSpec = (curves: ClassCurves[]): Spec => ({
  x: unit('Predicted probability'),
  y: unit('Observed share'),
  series: [
    ...linesOf(curves, (one) => one.calibration.map((bin) => [bin.predicted, bin.observed]), 'marked'),
    guide('Perfect', [0, 0], [1, 1]),
  ],
});
