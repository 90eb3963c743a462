// A model's scores on a separate table that has its target.
import { familyFor, familyOf } from '../family/response';
import { miscalibrated } from '../findings/scoring/miscalibrated';
import { sampledAsTraining, trainingRows, ungroupedRows } from '../findings/scoring/test-file';
import { sharedFloats } from '../math/shared';
import { clusteredAucInterval } from '../metrics/clustered-auc';
import { evaluate } from '../metrics/metrics';
import { populationWeights, totalWeight, type Predictions } from '../metrics/predictions';
import { areaUnderRoc, rank } from '../metrics/ranking';
import { Refusal, type Finding } from '../results/finding';
import type { Model } from '../results/model';
import type { TestResult } from '../results/on-request';
import { groupsOf } from '../selection/groups';
import type { Groups } from '../selection/selection';
import { calibrations, casesOf } from '../shift/calibration';
import type { CategoryColumn, Table } from '../table/table';
import type { Team } from '../team';
import { outcomeColumns, outcomesOf, type Outcomes } from './outcomes';
import { predictTable } from './table';

function predictionsOf(model: Model, { rows, weights, labels }: Outcomes, ofTable: Float64Array): Predictions {
  const { name: family, classes, outputs } = familyFor(model.target);
  const tableRows = ofTable.length / outputs;
  const scores = sharedFloats(rows.length * outputs);
  for (let k = 0; k < outputs; k++) {
    for (let i = 0; i < rows.length; i++) scores[k * rows.length + i] = ofTable[k * tableRows + rows[i]];
  }
  return { rows, weights, labels, family, classes, scores };
}

/** Null if the file does not tell two groups apart. */
function groupsOn(column: CategoryColumn | undefined, rows: Int32Array): Groups | null {
  const known = column ? rows.map((row) => column.codes[row]).filter((code) => code >= 0) : new Int32Array();
  return known.some((code) => code !== known[0])
    ? groupsOf({ column: column!, guessed: false, possible: [] }, rows)
    : null;
}

/**
 * A model with a prevalence speaks of the population, and a test file may be drawn from that or be thinned as training
 * was. Its share of events is returned if it is nearer to training's, in log-odds.
 */
function thinnedShare({ collection, target: { counts } }: Model, predictions: Predictions): number | null {
  if (collection?.prevalence === undefined) return null;
  const { labels, weights } = predictions;
  const share =
    labels.reduce((sum, label, i) => sum + label * (weights ? weights[i] : 1), 0) / totalWeight(predictions);
  const distance = (other: number) => Math.abs(Math.log(share / (1 - share)) - Math.log(other / (1 - other)));
  return distance(counts[1] / (counts[0] + counts[1])) < distance(collection.prevalence) ? share : null;
}

/** DeLong's interval takes each unit of weight for an independent case. Weighing the classes does not change the AUC. */
function aucIntervalOf(team: Team, { collection }: Model, own: Predictions, groups: Groups | null) {
  if (familyOf(own).event === null || (collection?.groups && !groups)) return null;
  const ranking = rank(team, own.scores, own, 1);
  const independent = !groups && !(collection?.samplingWeights && own.weights);
  return independent ? areaUnderRoc(ranking).aucInterval : clusteredAucInterval(ranking, own, groups);
}

/** The table's weights and groups count as they did in training, if it has their columns. */
export function judge(
  team: Team,
  model: Model,
  table: Table,
  file: { name: string; hash: string },
): TestResult & { findings: Finding[] } {
  const { target, options, collection } = model;
  const columns = outcomeColumns(model, table, file.name);
  const all = predictTable(team, model, table);
  const outcomes = outcomesOf(model, table, file.name, columns, (row) => !Number.isNaN(all.scores[row]));
  const onRows = [...outcomes.findings, ...all.findings];
  if (outcomes.rows.length === 0) {
    throw new Refusal([`No row of ${file.name} can be judged.`, ...onRows.map(({ message }) => message)].join(' '));
  }

  const own = predictionsOf(model, outcomes, all.scores);
  const groups = groupsOn(columns.groups, own.rows);
  const thinned = thinnedShare(model, own);
  const weighed = thinned === null ? own : { ...own, weights: populationWeights(own, target, collection!.prevalence!) };
  const evaluation = evaluate(team, weighed, target.classes, options.threshold);
  if (collection) evaluation.scores.aucInterval = aucIntervalOf(team, model, own, groups);
  const cases = casesOf(model, own, groups, thinned !== null);
  const calibration = calibrations(team, weighed, target.classes, cases);

  const findings = [
    ...trainingRows(model, file, evaluation),
    ...miscalibrated(model, calibration, cases.count),
    ...onRows,
    ...(groups ? [] : ungroupedRows(model)),
    ...(thinned === null ? [] : sampledAsTraining(model, thinned)),
  ];
  return { name: file.name, rows: table.rows, rowsScored: outcomes.fileRows, evaluation, calibration, findings };
}
