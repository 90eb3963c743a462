// What the panel calls things.
import { significant } from '../src/core/format';
import type { Options } from '../src/core/options/options';
import type { Model } from '../src/core/results/model';

export const SOLVERS: Record<Options['solver'], string> = {
  auto: 'Auto',
  newton: 'Newton',
  'newton-cg': 'Newton-CG',
  lbfgs: 'L-BFGS',
  gd: 'Gradient descent',
  sgd: 'Mini-batch SGD',
  sag: 'SAGA',
};

/** Null where accuracy is that of the likeliest class. */
export const movedThreshold = ({ target, options }: Pick<Model, 'target' | 'options'>) =>
  target.classes.length === 2 && options.threshold !== 0.5 ? options.threshold : null;

/** Nothing short of a perfect ranking reads as 1. */
export const aucText = (auc: number) => (auc > 0.999 && auc < 1 ? Math.min(auc, 0.9999).toFixed(4) : auc.toFixed(3));

/** A figure that may not apply. */
export const figure = (value: number | null | undefined, format: (value: number) => string = significant) =>
  value === null || value === undefined ? '–' : format(value);

/** A value of the user's own, with the digits that tell it from its neighbours and no trailing zeros. */
export const plain = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
