// Works out what a written report says of the training rows, beyond the run's result.
import { familyOf } from '../family/response';
import { gainsOf } from '../metrics/gains';
import { populationWeights, type Predictions } from '../metrics/predictions';
import { rank } from '../metrics/ranking';
import { tally } from '../metrics/tally';
import type { Judgement, Study } from '../results/study';
import type { Groups } from '../selection/selection';
import { calibrations, casesOf } from '../shift/calibration';
import type { Team } from '../team';
import type { Trained } from './analyse';
import { byClass, partsOf, rareLevelsOf } from './by-class';
import { fitAlone } from './unadjusted';

/** The groups that some rows have, numbered afresh. */
function groupsAmong(groups: Groups, rows: Int32Array): Groups {
  const numbers = new Map<number, number>();
  for (const row of rows) if (!numbers.has(groups.codes[row])) numbers.set(groups.codes[row], numbers.size);
  return { ...groups, codes: groups.codes.map((code) => numbers.get(code) ?? -1), count: numbers.size };
}

/** Where a prevalence is given, `predictions` are weighed as in the population already. */
function judgementOf(team: Team, { result: { model }, selection }: Trained, predictions: Predictions): Judgement {
  const { target } = selection;
  const groups = selection.groups && groupsAmong(selection.groups, predictions.rows);
  const { labels, weights } = predictions;
  const { prevalence } = model.options;
  const factors = prevalence === undefined ? null : populationWeights({ labels, weights: null }, target, prevalence);
  const inFile = factors ? { ...predictions, weights: weights!.map((weight, i) => weight / factors[i]) } : predictions;
  const { ranks } = tally(team, predictions, 0);
  const gains = familyOf(predictions).reported.flatMap((label, curve) => {
    const ranking = rank(team, ranks.subarray(curve * labels.length, (curve + 1) * labels.length), predictions, label);
    return ranking.positives > 0 && ranking.negatives > 0 ? { label: target.classes[label], ...gainsOf(ranking) } : [];
  });
  return {
    calibration: calibrations(team, predictions, target.classes, casesOf(model, inFile, groups, factors !== null)),
    gains,
  };
}

/** `names` are the columns to summarise, and to fit one by one. */
export function study(team: Team, trained: Trained, names: string[]): Study {
  const { result, selection, fit, folds, predictions, later } = trained;
  const columns = selection.inputs.filter(({ name }) => names.includes(name));
  const parts = partsOf(selection);
  return {
    hash: result.model.data.hash,
    unused: selection.unused,
    cases: parts.map(({ counted }) => counted.total),
    columns: columns.map((column) => byClass(team, selection, parts, column)),
    unadjusted: columns.map((column) => fitAlone(team, fit.plan, result.model, column)),
    rareLevels: selection.inputs.flatMap((column) => {
      const levels = column.kind === 'category' ? rareLevelsOf(column, parts) : [];
      return levels.length > 0 ? { column: column.name, levels } : [];
    }),
    separated: fit.plan.reason === 'separation',
    scalesIndicators: fit.plan.scalesIndicators,
    heldOut: folds.length > 0 ? judgementOf(team, trained, predictions) : null,
    later: later ? judgementOf(team, trained, later) : null,
  };
}
