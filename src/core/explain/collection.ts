// What ordered classes, and the way in which the rows were collected, mean for the reading of a model's coefficients.
import { familyFor } from '../family/response';
import { counted, exactPercent } from '../format';
import type { Model } from '../results/model';

type Collected = Pick<Model, 'collection'>;

/** Whether the rows count as independent cases, as likelihood-ratio tests and AIC need. */
export const hasIndependentRows = ({ collection }: Collected): boolean =>
  collection?.groups === undefined && collection?.samplingWeights === undefined;

/** What the standard errors allow for, as "are clustered by patient (60 groups)". Null for independent rows. */
export function allowance({ collection }: Collected): string | null {
  const { groups, samplingWeights } = collection ?? {};
  const ways = [
    groups && `are clustered by ${groups.column} (${counted(groups.count, 'group')})`,
    samplingWeights !== undefined && `allow for the sampling weights ${samplingWeights}`,
  ];
  return ways.filter(Boolean).join(' and ') || null;
}

/** Sentences to stand under a table of coefficients. A plain model has none. */
export function coefficientNotes(model: Pick<Model, 'target' | 'collection' | 'intervals'>): string[] {
  const { target, collection, intervals } = model;
  const notes: string[] = [];
  if (familyFor(target).sharesSlopes) {
    notes.push(
      `An odds ratio above 1 means a higher ${target.column}. A cut is the log-odds of its lower class or below, with every term at 0.`,
    );
  }
  const allowed = allowance(model);
  if (allowed && intervals) notes.push(`Standard errors ${allowed}.`);
  if (collection?.prevalence !== undefined)
    notes.push(`The intercept is for a population with ${exactPercent(collection.prevalence)} events.`);
  return notes;
}
