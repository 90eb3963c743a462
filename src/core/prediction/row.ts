// One row's prediction, with its interval and what pushed it each way.
import { basesOf, countTerms, termChosen, termValues, type Basis } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { featureColumns, featureName } from '../design/features';
import { logOdds, termsByClass } from '../design/log-odds';
import { list } from '../format';
import { Z95 } from '../math/distributions';
import { sigmoid } from '../math/logistic';
import type { Model } from '../results/model';
import type { RowPrediction } from '../results/on-request';
import { doubtsOfRow, textAt, type Binding, type ColumnBinding, type Remark } from './cells';
import { decide } from './decisions';
import { typedValueReader } from './typed-value';

/** `values` are what someone typed, in the order of the recipe's inputs. */
export function predictRow(model: Model, values: string[]): RowPrediction {
  const read = typedValueReader(model.recipe);
  const bindings = model.recipe.inputs.map((input, i) => read(input, values[i] ?? ''));
  return explain(
    model,
    bindings,
    bindings.flatMap(({ remarks }) => remarks),
  );
}

/** `record` holds the row's cells as they are written, which only the notes quote. */
export function predictTableRow(model: Model, bindings: ColumnBinding[], row: number, record: string[]): RowPrediction {
  const fromRow = (cells: Cells): Cells =>
    'codes' in cells
      ? { ...cells, codes: cells.codes.subarray(row) }
      : { ...cells, values: cells.values.subarray(row) };
  const own = bindings.map((binding) => ({ ...binding, cells: fromRow(binding.cells) }));
  return explain(model, own, doubtsOfRow(bindings, row, record));
}

/** Of the bindings' first row. */
function explain(model: Model, bindings: Binding[], remarks: Remark[]): RowPrediction {
  const notes = remarks.map(({ clause }) => `${clause}.`);
  const scorable = !remarks.some(({ fatal }) => fatal);
  const cells = bindings.map((binding) => binding.cells);
  const scores = computeRow(logOdds(model), cells);
  if (!scorable || !scores.every(Number.isFinite)) {
    if (scorable) notes.push('The values are too large to score.');
    return { label: null, probability: null, interval: null, probabilities: [], contributions: [], notes };
  }

  const { predicted, shown, probabilities } = decide(model, { scores, rows: 1 }, 0);
  const { logit, slopes } = againstRest([0, ...scores], shown);
  const offsets = offsetsFromAverage(model, cells, slopes);
  const margin = model.covariance && Z95 * Math.sqrt(quadraticForm(model.covariance, offsets));
  return {
    label: model.target.classes[predicted],
    probability: probabilities[shown],
    interval: margin === null ? null : [sigmoid(logit - margin), sigmoid(logit + margin)],
    probabilities,
    contributions: contributionsOf(model, bindings, offsets),
    notes,
  };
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

/** Named by columns and not by features, as the value beside the name is the cell's and not its logarithm or bin. */
function contributionsOf({ recipe, terms }: Model, bindings: Binding[], offsets: Float64Array) {
  const texts = new Map(
    bindings.map((binding) => [binding.input.name, textAt(binding, 0) || String(binding.input.fill)]),
  );
  const byColumns = new Map<string, RowPrediction['contributions'][number]>();
  const ofFeature = recipe.features.map((feature) => {
    const columns = featureColumns(feature);
    const cells = columns.map((column) => texts.get(column)!);
    const [name, value] =
      feature.kind === 'kernel'
        ? [`${featureName(feature)} of ${list(columns, 3)}`, list(cells, 3)]
        : [columns.join(' × '), cells.join(' × ')];
    const key = JSON.stringify([name, columns.length]);
    if (!byColumns.has(key)) byColumns.set(key, { name, value, logOdds: 0 });
    return byColumns.get(key)!;
  });
  terms.forEach(({ feature, estimate }, i) => {
    if (feature !== null) ofFeature[feature].logOdds += estimate * offsets[i];
  });
  return [...byColumns.values()].sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
}
