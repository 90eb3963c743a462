// One row's prediction, with its interval and what pushed it each way.
import { basesOf, countTerms, termChosen, termValues, type Basis } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { featureColumns, featureName, flaggedColumns } from '../design/features';
import { logOdds } from '../design/log-odds';
import { slotsOf } from '../design/term-layout';
import type { Family } from '../family/family';
import { familyFor } from '../family/response';
import { list } from '../format';
import { Z95 } from '../math/distributions';
import { sigmoid } from '../math/logistic';
import type { Model } from '../results/model';
import type { RowPrediction } from '../results/on-request';
import { MISSING_LEVEL } from '../selection/selection';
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
  const family = familyFor(model.target);
  const slopes = new Float64Array(family.outputs);
  const logit = family.logit({ scores, rows: 1 }, 0, shown, slopes);
  const offsets = offsetsFromAverage(model, cells);
  const gradient = weighByOutput(family, offsets, slopes);
  const margin = model.covariance && Z95 * Math.sqrt(quadraticForm(model.covariance, gradient));
  return {
    label: model.target.classes[predicted],
    probability: probabilities[shown],
    interval: margin === null ? null : [sigmoid(logit - margin), sigmoid(logit + margin)],
    probabilities,
    // Among ordered classes, a column pushes a row up or down the whole scale.
    contributions: contributionsOf(model, bindings, family.sharesSlopes ? offsets : gradient),
    notes,
  };
}

/** For each of the model's terms, its value less its mean, as the covariance has them. An intercept has 1. */
function offsetsFromAverage(model: Model, cells: Cells[]): Float64Array {
  const values = valuesOf(basesOf(model.recipe), cells);
  return Float64Array.from(model.terms, ({ index, mean }) => (index === 0 ? 1 : values[index] - mean));
}

/** The gradient in the model's terms of something that has these `slopes` in the scores. */
function weighByOutput(family: Family, offsets: Float64Array, slopes: Float64Array): Float64Array {
  const { outputs, sharesSlopes } = family;
  const together = slopes.reduce((sum, slope) => sum + slope);
  const slots = slotsOf(family, sharesSlopes ? offsets.length - outputs + 1 : offsets.length / outputs);
  return offsets.map((offset, i) => {
    const { output, term, sign } = slots[i];
    return sign * offset * (sharesSlopes && term > 0 ? together : slopes[output]);
  });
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
  const flagged = flaggedColumns(recipe);
  const blankText = ({ name, fill }: Binding['input']) => (flagged.has(name) ? MISSING_LEVEL : String(fill));
  const texts = new Map(
    bindings.map((binding) => [binding.input.name, textAt(binding, 0) || blankText(binding.input)]),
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
