// A model's terms by the columns that they read, and how much each group matters.
import { featureColumns, featureName } from '../design/features';
import { PLAIN_MULTIPLIER } from '../math/cholesky';
import { groupBy } from '../math/group-by';
import { waldTest } from '../math/wald-test';
import type { Term } from '../results/model';
import type { LikelihoodRatio } from '../results/on-request';
import type { NumberInput } from '../results/recipe';
import { quantileOf } from './column-values';
import type { ModelIndex } from './model-index';
import { readAt, termPositions } from './readings';

/** The terms that read one column, or the same several columns. The intercepts or cuts read none. */
export interface TermGroup {
  /** It stays the same through a refit. */
  id: string;
  name: string;
  columns: string[];
  features: number[];
  /** Those of `features` that together are a curve of its one column. */
  curve: number[];
  /**
   * About the standard deviation, over the training rows, of what it adds to the log-odds. Where the fit has intervals
   * it is the least that they support. What may be no effect at all has minus its p-value, and so comes last.
   */
  importance: number;
}

/** A curve's spread is taken at so many quantiles. */
const QUANTILES = Array.from({ length: 20 }, (_, i) => (i + 0.5) / 20);

/** Several terms of one number, unless they are just its bins, which read well one by one. */
function curveOf({ model, inputs, bases }: ModelIndex, columns: string[], features: number[]): number[] {
  if (columns.length > 1 || inputs.get(columns[0])!.kind !== 'number') return [];
  const own = features.filter((feature) => model.recipe.features[feature].kind !== 'missing');
  return own.length > 1 || own.some((feature) => bases[feature].size > 1 && !bases[feature].level) ? own : [];
}

/** Exact for one term or for levels. Other terms are taken not to move together, as a model does not record how they do. */
export function varianceOf(index: ModelIndex, feature: number, vector: number): number {
  let [squares, centre, independent] = [0, 0, 0];
  for (const position of termPositions(index, [feature], vector)) {
    const { estimate, mean, deviation } = index.model.terms[position];
    squares += mean * estimate ** 2;
    centre += mean * estimate;
    independent += (estimate * deviation) ** 2;
  }
  return index.bases[feature].level ? Math.max(0, squares - centre ** 2) : independent;
}

/** Among several classes, that of the class which it moves most. */
function spreadOf(index: ModelIndex, [column]: string[], features: number[], curve: number[]): number {
  const at = (share: number) => quantileOf(index, index.inputs.get(column) as NumberInput, share);
  const readings = curve.length > 0 ? readAt(index, curve, new Map([[column, QUANTILES.map(at)]])) : [];
  let largest = 0;
  for (let vector = 0; vector < index.family.vectors; vector++) {
    // A reading is against the mean already.
    let variance = readings.reduce((sum, { logOdds }) => sum + logOdds[vector] ** 2 / readings.length, 0);
    for (const feature of features) if (!curve.includes(feature)) variance += varianceOf(index, feature, vector);
    largest = Math.max(largest, variance);
  }
  return Math.sqrt(largest);
}

/** The 95th percentile of χ², by the approximation of Wilson and Hilferty. */
function criticalChiSquared(degreesOfFreedom: number): number {
  const variance = 2 / (9 * degreesOfFreedom);
  return degreesOfFreedom * (1 - variance + 1.645 * Math.sqrt(variance)) ** 3;
}

/** The near end of one term's interval. Several terms lose the share by which their test falls to p = 0.05. */
function lessDoubt(index: ModelIndex, features: number[], spread: number): number {
  if (!index.model.intervals) return spread;
  const orDoubt = (least: number, pValue: number | null) => (least > 0 ? least : -(pValue ?? 1));
  const terms = features.flatMap(index.termsOf);
  const [{ estimate, deviation, interval, pValue }] = terms;
  if (terms.length === 1 && interval) return orDoubt(deviation * (estimate < 0 ? -interval[1] : interval[0]), pValue);
  const test = jointTest(index, features);
  if (!test) return spread;
  return orDoubt(spread * (1 - Math.sqrt(criticalChiSquared(test.degreesOfFreedom) / test.chiSquared)), test.pValue);
}

/** In the file's order, after the intercept. A column whose terms were all redundant has none. */
export function groupTerms(index: ModelIndex): TermGroup[] {
  const { features } = index.model.recipe;
  const fitted = [...features.keys()].filter((feature) => index.byFeature[feature].length > 0);
  const byColumns = groupBy(fitted, (feature) => JSON.stringify(featureColumns(features[feature]).toSorted()));
  const groups = [...byColumns].map(([id, own]): TermGroup => {
    const columns = featureColumns(features[own[0]]);
    const name = columns.length > 1 && own.length === 1 ? featureName(features[own[0]]) : columns.join(' × ');
    const curve = curveOf(index, columns, own);
    return {
      id,
      name,
      columns,
      features: own,
      curve,
      importance: lessDoubt(index, own, spreadOf(index, columns, own, curve)),
    };
  });
  const name = index.family.sharesSlopes ? 'Cuts' : index.model.terms[0].name;
  return [{ id: '[]', name, columns: [], features: [], curve: [], importance: 0 }, ...groups];
}

/** Feature by feature and term by term, with each term's classes together. */
export function termsIn(index: ModelIndex, { columns, features }: Pick<TermGroup, 'columns' | 'features'>): Term[] {
  if (columns.length === 0) return index.model.terms.filter(({ feature }) => feature === null);
  return features.flatMap(index.termsOf).sort((a, b) => a.index - b.index);
}

const strengthOf = ({ estimate, deviation }: Term): number => Math.abs(estimate * deviation);

/** The `most` strongest, in their own order. A typed array's own sort is several times faster than one with a callback. */
export function strongestTerms(terms: Term[], most: number): Term[] {
  if (terms.length <= most) return terms;
  const least = Float64Array.from(terms, strengthOf).sort()[terms.length - most];
  let ties = most - terms.filter((term) => strengthOf(term) > least).length;
  return terms.filter((term) => strengthOf(term) > least || (strengthOf(term) === least && ties-- > 0));
}

/** Wald's test that all of some features' terms are zero. Null where the model has no covariance. */
export function jointTest({ model, byFeature }: ModelIndex, features: number[]): LikelihoodRatio | null {
  const { terms, covariance } = model;
  if (!covariance || features.length === 0) return null;
  const positions = features.flatMap((feature) => byFeature[feature]).sort((a, b) => a - b);
  return waldTest(
    PLAIN_MULTIPLIER,
    Float64Array.from(positions, (position) => terms[position].estimate),
    positions.map((row, i) => positions.slice(0, i + 1).map((column) => covariance[row][column])),
  );
}
