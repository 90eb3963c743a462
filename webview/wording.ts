// What the panel calls things.
import { significant } from '../src/core/format';
import type { Model } from '../src/core/model';
import type { Options } from '../src/core/options';

export const SOLVERS: Record<Options['solver'], string> = {
  auto: 'Auto',
  newton: 'Newton',
  'newton-cg': 'Newton-CG',
  lbfgs: 'L-BFGS',
  gd: 'Gradient descent',
  sgd: 'Mini-batch SGD',
  sag: 'SAGA',
};

export function question({ column, classes }: Model['target']): string {
  return classes.length === 2 ? `Probability that ${column} = ${classes[1]}` : `Probability of each class of ${column}`;
}

/** A figure that may not apply. */
export const figure = (value: number | null | undefined, format: (value: number) => string = significant) =>
  value === null || value === undefined ? '–' : format(value);

export const span = ([low, high]: readonly [number, number], format: (value: number) => string = significant) =>
  `${format(low)} to ${format(high)}`;

export const signed = (value: number) => (value > 0 ? '+' : '') + significant(value);

/** A value of the user's own, with the digits that tell it from its neighbours and no trailing zeros. */
export const plain = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(10)));
