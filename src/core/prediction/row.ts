// One row's prediction, with its interval and what pushed it each way.
import { basesOf } from '../design/basis';
import { computeRow, type Cells } from '../design/compute';
import { logOdds } from '../design/log-odds';
import { familyFor } from '../family/response';
import type { Model } from '../results/model';
import type { RowPrediction } from '../results/on-request';
import { doubtsOfRow, type Binding, type ColumnBinding, type Remark } from './cells';
import { contributionsFor } from './contributions';
import { decide } from './decisions';
import { gradientIn, offsetsFromAverage, probabilityInterval } from './interval';
import { bindTyped } from './typed-row';

const fromRow = (cells: Cells, row: number): Cells =>
  'codes' in cells ? { ...cells, codes: cells.codes.subarray(row) } : { ...cells, values: cells.values.subarray(row) };

/** Making the model's expressions takes far longer than one row does, so a predictor serves many rows. */
export function rowPredictor(model: Model) {
  const { covariance, recipe, target, terms } = model;
  const family = familyFor(target);
  const expressions = logOdds(model);
  const bases = basesOf(recipe);
  const contributionsIn = contributionsFor(model, bases);
  const gradientOf = covariance && gradientIn(family, terms.length);

  /** The bindings' first rows, one for each list of remarks. */
  function explain(bindings: Binding[], remarks: Remark[][]): RowPrediction[] {
    const rows = remarks.length;
    const cells = bindings.map((binding) => binding.cells);
    const scores = { scores: computeRow(expressions, cells, rows), rows };
    const contributionsAt = contributionsIn(bindings, rows);
    const offsets = covariance && offsetsFromAverage(model, new Map(bases.entries()), cells, rows);
    return remarks.map((own, row) => {
      const notes = own.map(({ clause }) => `${clause}.`);
      const scorable = !own.some(({ fatal }) => fatal);
      if (!scorable || !expressions.every((_, output) => Number.isFinite(scores.scores[output * rows + row]))) {
        if (scorable) notes.push('The values are too large to score.');
        return { label: null, probability: null, interval: null, probabilities: [], contributions: [], notes };
      }
      const { predicted, shown, probabilities } = decide(model, scores, row);
      const slopes = new Float64Array(family.outputs);
      const logit = family.logit(scores, row, shown, slopes);
      return {
        label: target.classes[predicted],
        probability: probabilities[shown],
        interval: covariance && probabilityInterval(covariance, logit, gradientOf!(offsets![row], slopes)),
        probabilities,
        contributions: contributionsAt(row, slopes),
        notes,
      };
    });
  }

  return {
    /** `values` are what someone typed, in the order of `columnsRead`. */
    typed(values: string[]): RowPrediction {
      const { bindings, remarks } = bindTyped(recipe, values);
      return explain(bindings, [remarks])[0];
    },
    /** A table's rows from `first` on. `records` hold their cells as they are written, which only the notes quote. */
    inTable(bindings: ColumnBinding[], first: number, records: string[][]): RowPrediction[] {
      return explain(
        bindings.map((binding) => ({ ...binding, cells: fromRow(binding.cells, first) })),
        records.map((record, at) => doubtsOfRow(bindings, first + at, record)),
      );
    },
  };
}

/** For a single typed row. */
export const predictRow = (model: Model, values: string[]): RowPrediction => rowPredictor(model).typed(values);
