// A response is what a model is fitted to. It is plain data, so that it can go to another thread, and names its family.
import type { Sample } from '../kernels/matrix';
import { binary, trials } from './binary';
import type { Family, FamilyName } from './family';
import { ordinal } from './ordinal';
import { softmax } from './softmax';

const FAMILIES: Record<FamilyName, (classes: number) => Family> = { binary, trials, softmax, ordinal };

export interface Response {
  family: FamilyName;
  classes: number;
  /** For each row of the table, its class. Class 0 is the baseline. */
  labels: Int32Array;
  /** The rows that count, with their weights. */
  sample: Sample;
}

export const familyOf = ({ family, classes }: Pick<Response, 'family' | 'classes'>): Family =>
  FAMILIES[family](classes);

/** A selection's target, or a model's. It names its family only where the number of classes does not tell. */
export interface Modelled {
  classes: readonly string[];
  family?: 'trials' | 'ordinal';
}

export function familyFor({ classes, family }: Modelled): Family {
  return familyOf({ family: family ?? (classes.length === 2 ? 'binary' : 'softmax'), classes: classes.length });
}

/** The label of the class that a model is about, or null where the classes are equals. */
export function eventOf(target: Modelled): string | null {
  const { event } = familyFor(target);
  return event === null ? null : target.classes[event];
}

export function responseOf(target: Modelled & { labels: Int32Array }, sample: Sample): Response {
  const { name, classes } = familyFor(target);
  return { family: name, classes, labels: target.labels, sample };
}

/** The weight of each class. */
export function classTotals({ sample: { rows, weights }, labels, classes }: Response): Float64Array {
  const totals = new Float64Array(classes);
  for (let i = 0; i < rows.length; i++) totals[labels[rows[i]]] += weights ? weights[i] : 1;
  return totals;
}
