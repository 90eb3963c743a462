// One row's prediction, with its interval and what pushed it each way.
import { basesOf } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { featureColumns, featureName, flaggedColumns } from '../design/features';
import { logOdds } from '../design/log-odds';
import { familyFor } from '../family/response';
import { list } from '../format';
import type { Model } from '../results/model';
import type { RowPrediction } from '../results/on-request';
import type { Feature } from '../results/recipe';
import { MISSING_LEVEL } from '../selection/selection';
import { doubtsOfRow, textAt, type Binding, type ColumnBinding, type Remark } from './cells';
import { decide } from './decisions';
import { gradientIn, offsetsFromAverage, probabilityInterval } from './interval';
import { bindTyped } from './typed-row';

/** `values` are what someone typed, in the order of `columnsRead`. */
export function predictRow(model: Model, values: string[]): RowPrediction {
  const { bindings, remarks } = bindTyped(model.recipe, values);
  return explain(model, bindings, remarks);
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
  const [offsets] = offsetsFromAverage(model, new Map(basesOf(model.recipe).entries()), cells);
  const gradient = gradientIn(family, offsets.length)(offsets, slopes);
  return {
    label: model.target.classes[predicted],
    probability: probabilities[shown],
    interval: model.covariance && probabilityInterval(model.covariance, logit, gradient),
    probabilities,
    // Among ordered classes, a column pushes a row up or down the whole scale.
    contributions: contributionsOf(model, bindings, family.sharesSlopes ? offsets : gradient),
    notes,
  };
}

/**
 * Named by columns and not by features, as the value beside the name is the cell's and not its logarithm or bin. A search
 * may join hundreds of sets of columns, so what such a set adds is shared equally among its columns.
 */
function contributionsOf({ recipe, terms }: Model, bindings: Binding[], offsets: Float64Array) {
  const flagged = flaggedColumns(recipe);
  const blankText = ({ name, fill }: Binding['input']) => (flagged.has(name) ? MISSING_LEVEL : String(fill));
  const texts = new Map(
    bindings.map((binding) => [binding.input.name, textAt(binding, 0) || blankText(binding.input)]),
  );
  const byColumns = new Map<string, RowPrediction['contributions'][number]>();
  function contributionOf(feature: Feature, columns: string[]) {
    const cells = columns.map((column) => texts.get(column)!);
    const [name, value] =
      feature.kind === 'kernel'
        ? [`${featureName(feature)} of ${list(columns, 3)}`, list(cells, 3)]
        : [columns.join(' × '), cells.join(' × ')];
    const key = JSON.stringify([name, columns.length]);
    if (!byColumns.has(key)) byColumns.set(key, { name, value, logOdds: 0 });
    return byColumns.get(key)!;
  }
  const ofFeature = recipe.features.map((feature) => {
    const columns = featureColumns(feature);
    return (feature.searched ? columns.map((column) => [column]) : [columns]).map((own) =>
      contributionOf(feature, own),
    );
  });
  terms.forEach(({ feature, estimate }, i) => {
    const sharing = feature === null ? [] : ofFeature[feature];
    for (const contribution of sharing) contribution.logOdds += (estimate * offsets[i]) / sharing.length;
  });
  return [...byColumns.values()].sort((a, b) => Math.abs(b.logOdds) - Math.abs(a.logOdds));
}
