// What the chat's tools say of a table, a model and a prediction. The words and figures are those of the commands.
import { coefficientTable } from '../../core/explain/coefficient-table';
import { coefficientNotes } from '../../core/explain/collection';
import { explainColumn } from '../../core/explain/explain';
import { indexModel } from '../../core/explain/model-index';
import { filledRows, rowCells } from '../../core/explain/row-cells';
import { METHODS, question } from '../../core/format';
import { columnsRead } from '../../core/formulas/stored';
import { rowPredictor } from '../../core/prediction/row';
import { rankedColumns, rankedGroups } from '../../core/report/listing';
import { Refusal, type Finding } from '../../core/results/finding';
import { hitScore, howValidated, leadingScores } from '../../core/results/headline';
import type { Model } from '../../core/results/model';
import type { Report, Result } from '../../core/results/report';
import { hintAt, matchNames } from '../../core/selection/names';
import { chance, pushSentences, verdict } from '../prediction-text';
import type { Value } from './input';

const LISTED_LINES = 3;
const EXPLAINED_UNASKED = 5;

/** A model, with its report unless it comes from a model file. */
export interface Known {
  model: Model;
  report?: Report;
}

export const findingsResult = (findings: Finding[]) =>
  findings.map(({ severity, code, message, places, fixes }) => ({
    severity,
    code,
    message,
    firstLines: [...new Set(places.map(({ line }) => line + 1))].slice(0, LISTED_LINES),
    fixes: fixes.map(({ title }) => title),
  }));

function heldOutResult(model: Model) {
  const scores = leadingScores(model);
  if (!scores) return undefined;
  const { auc, aucInterval, logLoss } = scores;
  const { name, value, baseline } = hitScore(scores);
  return { how: howValidated(model), auc, aucInterval, logLoss, [name]: { value, baseline } };
}

function overview(model: Model) {
  const { data, target, method, lambda, converged } = model;
  return {
    trainedOn: data.name,
    question: question(target),
    rows: data.rows,
    rowsUsed: data.rowsUsed,
    method: METHODS[method],
    lambda,
    converged,
    heldOut: heldOutResult(model),
  };
}

/** The table is folded, as the panel first shows it. */
export function trainingResult({ model, report }: Result) {
  const rows = filledRows(coefficientTable(indexModel(model), report.columns)());
  return {
    ...overview(model),
    findings: findingsResult(report.findings),
    coefficients: rows.map((row) => {
      const { name, comparison, ratio, interval, p, estimate } = rowCells(row, 4);
      return { class: row.class ?? undefined, term: name, comparison, oddsRatio: ratio, interval, p, estimate };
    }),
    leftOut: report.columns.filter(({ role }) => role === 'left-out').map(({ name, reason }) => ({ name, reason })),
    notes: [
      'The most important column is first. An estimate is in log-odds for an increase of 1. An odds ratio and its 95% interval are for the comparison.',
      ...coefficientNotes(model),
      ...[report.noInference, report.noValidation].filter((note) => note !== null),
    ],
  };
}

/** The positions of the `wanted` names, which may differ in case and spacing. */
function positionsOf(wanted: string[], names: string[]): number[] {
  const positions = matchNames(wanted, names);
  const unknown = wanted[positions.indexOf(-1)];
  if (unknown !== undefined) throw new Refusal(`The model has no column "${unknown}". ${hintAt(unknown, names)}`);
  if (new Set(positions).size < positions.length) throw new Refusal('A column is named twice.');
  return positions;
}

export function explanationResult({ model, report }: Known, wanted?: string[]) {
  const ranked = rankedColumns(rankedGroups(indexModel(model)));
  const others = [...columnsRead(model.recipe), ...model.recipe.inputs, ...(report?.columns ?? [])];
  const names = [...new Set([model.target.column, ...others.map(({ name }) => name)])];
  const chosen = wanted ? positionsOf(wanted, names).map((at) => names[at]) : ranked.slice(0, EXPLAINED_UNASKED);
  const reportOf = (name: string) => report?.columns.find((column) => column.name === name);
  return {
    ...overview(model),
    explained: chosen.map((column) => ({ column, sentences: explainColumn(model, column, reportOf(column)) })),
    columnsByImportance: ranked,
  };
}

/** As in the command Predict, a column that is not given has its typical value. */
export function predictionResult({ model }: Known, columns: string[], rows: Value[][]) {
  const inputs = columnsRead(model.recipe);
  const positions = positionsOf(
    columns,
    inputs.map(({ name }) => name),
  );
  const given = new Set(positions);
  const predictor = rowPredictor(model);
  const predictions = rows.map((row, at) => {
    if (row.length !== columns.length) throw new Refusal(`Row ${at + 1} must have one value for each of the columns.`);
    const values = inputs.map(({ typical }) => String(typical));
    positions.forEach((position, i) => (values[position] = String(row[i] ?? '')));
    const prediction = predictor.typed(values);
    const classes = prediction.probabilities.map((probability, k) => ({ class: model.target.classes[k], probability }));
    return {
      verdict: verdict(model, prediction),
      chance: chance(model, prediction),
      probabilities: classes.sort((a, b) => b.probability - a.probability),
      why: pushSentences(model, prediction),
      notes: prediction.probability === null ? [] : prediction.notes,
    };
  });
  const takenAsTypical = inputs
    .filter((_, at) => !given.has(at))
    .map(({ name, typical }) => ({ name, value: typical }));
  return { trainedOn: model.data.name, predictions, takenAsTypical };
}
