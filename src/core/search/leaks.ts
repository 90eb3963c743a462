// A column that tells the class by itself, in any shape, was probably recorded after it. The search builds nothing on one.
import type { Response } from '../family/response';
import { categoryPower, NEARLY_PERFECT } from '../findings/training/leak';
import { thinSample } from '../kernels/sample';
import type { Axis } from './axes';

const PROBED = 20_000;

export function leakingColumns(axes: Axis[], { sample, labels, classes }: Response): string[] {
  const probe = thinSample(sample, PROBED);
  const leaking = axes.filter(
    ({ feature, bins, size }) =>
      feature === undefined && categoryPower(bins, size, probe, labels, classes) >= NEARLY_PERFECT,
  );
  return [...new Set(leaking.map(({ column }) => column))];
}
