// One row's prediction, with its interval and what pushed it each way.
import { basesOf, countTerms, termChosen, termValues, type Basis } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { featureColumns, featureName } from '../design/features';
import { logOdds, termsByClass } from '../design/log-odds';
import { list } from '../format';
import { Z95 } from '../math/distributions';
import { sigmoid, softmax } from '../math/logistic';
import type { Model } from '../results/model';
import type { RowPrediction } from '../results/on-request';
import type { Input, Recipe } from '../results/recipe';
import { levelFinder } from '../selection/names';
import { isMissing, parseNumber } from '../table/cells';
import { describeDoubt, doubtAt, floorsOf, isFatal, textAt, type Binding } from './cells';

/** A position in the model's classes. Of two, it is the event when that is more probable than the threshold. */
export function predictedClass(model: Model, probabilities: ArrayLike<number>): number {
  if (probabilities.length === 2) return probabilities[1] > model.options.threshold ? 1 : 0;
  let best = 0;
  for (let k = 1; k < probabilities.length; k++) if (probabilities[k] > probabilities[best]) best = k;
  return best;
}

/** `values` are in the order of the recipe's inputs, with a point for the decimal mark. */
export function predictRow(model: Model, values: string[]): RowPrediction {
  const { recipe, target } = model;
  const floorOf = floorsOf(recipe);
  const notes: string[] = [];
  let scorable = true;
  const bindings = recipe.inputs.map((input, i) => {
    const text = (values[i] ?? '').trim();
    const binding = { input, cells: cellOf(recipe, input, text), floor: floorOf(input), texts: [text] };
    const doubt = doubtAt(binding, 0);
    const wordForNumber = input.kind === 'number' && textAt(binding, 0) === '' && !isMissing(text) && text !== '.';
    if (wordForNumber) notes.push(`${input.name} is "${text}", which is not a number.`);
    else if (doubt) notes.push(`${describeDoubt(binding, 0, doubt)}.`);
    if (wordForNumber || (doubt && isFatal(doubt))) scorable = false;
    return binding;
  });
  const cells = bindings.map((binding) => binding.cells);
  const scores = computeRow(logOdds(model), cells);
  if (!scorable || !scores.every(Number.isFinite)) {
    if (scorable) notes.push('The values are too large to score.');
    return { label: null, probability: null, interval: null, probabilities: [], contributions: [], notes };
  }

  const probabilities = target.classes.map(() => 0);
  softmax(scores, 0, 1, probabilities);
  const predicted = predictedClass(model, probabilities);
  const shown = probabilities.length === 2 ? 1 : predicted;
  const { logit, slopes } = againstRest([0, ...scores], shown);
  const offsets = offsetsFromAverage(model, cells, slopes);
  const margin = model.covariance && Z95 * Math.sqrt(quadraticForm(model.covariance, offsets));
  return {
    label: target.classes[predicted],
    probability: probabilities[shown],
    interval: margin === null ? null : [sigmoid(logit - margin), sigmoid(logit + margin)],
    probabilities,
    contributions: contributionsOf(model, bindings, offsets),
    notes,
  };
}

function cellOf({ mergeSpellings }: Recipe, input: Input, text: string): Cells {
  if (input.kind === 'number') return { values: Float64Array.of(parseNumber(text, '.')), fill: input.fill ?? NaN };
  // NA may be a level.
  const missing = isMissing(text) && !input.levels.includes(text);
  const position = levelFinder(input, mergeSpellings)(missing ? (input.fill ?? input.levels[0]) : text);
  return { codes: Int32Array.of(missing ? -1 : 0), positions: Int32Array.of(position, position) };
}

/** One class's log-odds against all the others, and its slope in each score but the baseline's. */
function againstRest(scores: number[], shown: number) {
  const top = Math.max(...scores.toSpliced(shown, 1));
  const shares = scores.map((score, k) => (k === shown ? 0 : Math.exp(score - top)));
  const sum = shares.reduce((total, share) => total + share);
  const slopes = shares.map((share, k) => (k === shown ? 1 : -share / sum)).slice(1);
  return { logit: scores[shown] - top - Math.log(sum), slopes };
}

/** For each of the model's terms, slope × (value − mean): the gradient of the log-odds, as the covariance has them. */
function offsetsFromAverage(model: Model, cells: Cells[], slopes: number[]): Float64Array {
  const values = valuesOf(basesOf(model.recipe), cells);
  const offsets = new Float64Array(model.terms.length);
  let next = 0;
  termsByClass(model).forEach((terms, output) => {
    for (const { index, mean } of terms) offsets[next++] = slopes[output] * (index === 0 ? 1 : values[index] - mean);
  });
  return offsets;
}

function valuesOf(bases: Basis[], cells: Cells[]): Float64Array {
  const values = new Float64Array(countTerms(bases));
  for (const basis of bases) {
    if (!basis.level) values.set(computeRow(termValues(basis), cells), basis.first);
    else {
      const [chosen] = computeRow([termChosen(basis)], cells);
      if (chosen > 0) values[basis.first + chosen - 1] = 1;
    }
  }
  return values;
}

function quadraticForm(lower: number[][], vector: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) {
    let before = 0;
    for (let j = 0; j < i; j++) before += lower[i][j] * vector[j];
    sum += vector[i] * (2 * before + lower[i][i] * vector[i]);
  }
  return Math.max(0, sum);
}

function contributionsOf({ recipe, terms }: Model, bindings: Binding[], offsets: Float64Array) {
  const sums = new Float64Array(recipe.features.length);
  terms.forEach(({ feature, estimate }, i) => {
    if (feature !== null) sums[feature] += estimate * offsets[i];
  });
  const texts = new Map(
    bindings.map((binding) => [binding.input.name, textAt(binding, 0) || String(binding.input.fill)]),
  );
  return recipe.features
    .map((feature, position) => {
      const cells = featureColumns(feature).map((name) => texts.get(name)!);
      return {
        name: featureName(feature),
        value: feature.kind === 'kernel' ? list(cells, 3) : cells.join(' × '),
        logOdds: sums[position],
      };
    })
    .sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
}
