// What a file says of its rows' outcomes, read as the model's training file was: classes or counts, weights and groups.
import { unlabelledRows, unweightedRows, withoutTrials } from '../findings/scoring/test-file';
import { formulaOf } from '../formulas/stored';
import { shortFormula } from '../formulas/words';
import type { Sample } from '../kernels/matrix';
import { cellsAt, sharedIntegers } from '../math/shared';
import { sum } from '../math/vector';
import { Refusal, type Finding } from '../results/finding';
import type { Model } from '../results/model';
import type { CategoryInput, Input, NumberInput } from '../results/recipe';
import { classFinder } from '../selection/classes';
import { checkCounts, checkWeights } from '../selection/counts';
import { matchNames } from '../selection/names';
import { withMeanWeightOne } from '../selection/rows';
import type { InputColumn } from '../selection/selection';
import { splitCounts, trialsAt } from '../selection/trials';
import type { CategoryColumn, Column, Table } from '../table/table';

const numberInput = (name: string): NumberInput => ({
  kind: 'number',
  name,
  fill: null,
  typical: 0,
  minimum: 0,
  maximum: 0,
});

function categoryInput(name: string, levels: string[], numeric: boolean): CategoryInput {
  return { kind: 'category', name, levels, numeric, fill: null, typical: levels[0], unseen: 'unscored' };
}

/** How to read each column that has a part in the outcome. Only the target is in every model. */
function partsOf({ target: { column, classes, missingCodes }, options, collection }: Model) {
  const trials = options.trials ?? options.failures;
  // The first class may stand for "all others", and the rest are labels of the file's own.
  const numeric = classes.slice(1).every((label) => String(Number(label)) === label);
  const target = trials === undefined ? categoryInput(column, classes, numeric) : numberInput(column);
  return {
    target: { ...target, missingCodes },
    ...(trials !== undefined && { trials: numberInput(trials) }),
    ...(options.weights !== undefined && { weights: numberInput(options.weights) }),
    ...(collection?.groups && { groups: categoryInput(collection.groups.column, [''], false) }),
  };
}

export const outcomeInputs = (model: Model): Input[] => Object.values(partsOf(model));

export interface OutcomeColumns {
  target: InputColumn;
  /** The trials, or the non-events. */
  trials?: Column;
  weights?: Column;
  groups?: CategoryColumn;
}

/** Of a table that was read with the `outcomeInputs`. `name` is its file's. */
export function outcomeColumns(model: Model, table: Table, name: string): OutcomeColumns {
  const { inputs } = model.recipe;
  const parts = Object.entries(partsOf(model));
  const positions = matchNames(
    [...inputs, ...parts.map(([, input]) => input)].map((input) => input.name),
    table.columns.map((column) => column.name),
  );
  const columns: Partial<OutcomeColumns> = Object.fromEntries(
    parts.map(([part], i) => [part, table.columns[positions[inputs.length + i]]]),
  );
  if (columns.target) return { ...columns, target: columns.target };
  const { column } = model.target;
  const formula = formulaOf(model.recipe, column);
  const sources = formula === undefined ? '' : `, and not all that it is computed from: ${shortFormula(formula)}`;
  throw new Refusal(`${name} has no column "${column}", which is the model's target${sources}.`);
}

/** The rows for which `keep` holds. */
function rowsWhere(table: Table, keep: (row: number) => boolean): Int32Array {
  const rows = sharedIntegers(table.rows);
  let kept = 0;
  for (let row = 0; row < table.rows; row++) if (keep(row)) rows[kept++] = row;
  return rows.subarray(0, kept);
}

export const blankTargetRows = (table: Table, { target }: OutcomeColumns): Int32Array =>
  rowsWhere(table, (row) => (target.kind === 'number' ? Number.isNaN(target.values[row]) : target.codes[row] < 0));

export interface Outcomes extends Pick<Sample, 'rows' | 'weights'> {
  /** For each of `rows`. A row of counts is listed once for its events, and once for its non-events. */
  labels: Int32Array;
  /** How many of the file's rows those are. */
  fileRows: number;
  /** Why other rows were not judged. */
  findings: Finding[];
}

/** The outcomes of the rows that have one, and that `isScored`. */
export function outcomesOf(
  model: Model,
  table: Table,
  name: string,
  { target, trials, weights: weightColumn }: OutcomeColumns,
  isScored: (row: number) => boolean,
): Outcomes {
  const weighing = weightColumn ? checkWeights(table, weightColumn) : null;
  const unweighted = unweightedRows(model, table, weighing);
  function sampleWhere(hasOutcome: (row: number) => boolean): Sample {
    const rows = rowsWhere(table, (row) => hasOutcome(row) && (!weighing || weighing.values[row] > 0) && isScored(row));
    const weights = weighing && cellsAt(weighing.values, rows);
    const sample = { rows, weights, total: weights ? sum(weights) : rows.length };
    return weights && model.collection?.samplingWeights ? withMeanWeightOne(sample) : sample;
  }

  if (target.kind === 'category') {
    const classOf = target.levels.map(classFinder(model));
    const { rows, weights } = sampleWhere((row) => classOf[target.codes[row]] >= 0);
    const labels = sharedIntegers(rows.length);
    for (let i = 0; i < rows.length; i++) labels[i] = classOf[target.codes[rows[i]]];
    const findings = [...unlabelledRows(table, target, classOf), ...unweighted];
    return { rows, weights, labels, fileRows: rows.length, findings };
  }

  const { trials: total, failures } = model.options;
  if (!trials) {
    throw new Refusal(`${name} has no column "${total ?? failures}", without which ${target.name} cannot be judged.`);
  }
  const counts = checkCounts(table, target, trials, total !== undefined);
  const sample = sampleWhere((row) => trialsAt(counts, row) > 0 && !Number.isNaN(target.values[row]));
  const { positions, labels, weights } = splitCounts(counts, sample);
  const findings = [...withoutTrials(table, counts), ...unweighted];
  return { rows: cellsAt(sample.rows, positions), weights, labels, fileRows: sample.rows.length, findings };
}
