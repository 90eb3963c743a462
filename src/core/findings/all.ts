// Runs every check of a table and its fit.
import { studyCollinearity } from '../collinearity/study';
import { responseOf } from '../family/response';
import type { Fit } from '../fit/fit';
import { hasTarget, isPenalised, type Checked, type Outline } from '../fit/plan';
import { separationSearch, type Separation } from '../fit/separation/separation';
import type { Options } from '../options/options';
import type { Finding } from '../results/finding';
import type { Model } from '../results/model';
import type { Report } from '../results/report';
import type { Team } from '../team';
import { arrange, worstFirst } from './arrange';
import { listColumns } from './column-list';
import type { Check } from './evidence';
import { blankTarget } from './training/blank-target';
import { integerCodes } from './training/codes';
import { collinearColumns } from './training/collinear';
import { convergence } from './training/convergence';
import { droppedRows } from './training/dropped-rows';
import { duplicateRows } from './training/duplicate-rows';
import { fewEvents } from './training/few-events';
import { filledCells } from './training/filled';
import { imbalance } from './training/imbalance';
import { leaks } from './training/leak';
import { leftOutColumns } from './training/left-out';
import { nonLinear } from './training/non-linear';
import { chosenPenalty } from './training/penalty';
import { pooledClasses } from './training/pooled-classes';
import { rareClasses } from './training/rare-class';
import { rareLevels } from './training/rare-level';
import { redundantTerms } from './training/redundant';
import { readingFindings } from './training/relevant-reading';
import { separatedClasses } from './training/separation';
import { skippedColumns, skippedProfiles } from './training/skipped';
import { likelyWeights } from './training/weights';
import { worseThanIntercept } from './training/worse-than-intercept';

/** Within a severity, findings are listed in this order. */
const CHECKS: Check[] = [
  convergence,
  rareClasses,
  leaks,
  likelyWeights,
  separatedClasses,
  chosenPenalty,
  droppedRows,
  redundantTerms,
  collinearColumns,
  fewEvents,
  nonLinear,
  imbalance,
  pooledClasses,
  blankTarget,
  filledCells,
  readingFindings,
  duplicateRows,
  rareLevels,
  leftOutColumns,
  integerCodes,
  skippedColumns,
];

/** A plan that takes a penalty anyway has not looked, but a column that separates the classes is still a leak. */
function separationOf(team: Team, selection: Checked, outline: Outline): Separation | null {
  if (outline.separation || !isPenalised(outline) || !hasTarget(selection)) return outline.separation;
  return separationSearch(
    team,
    responseOf(selection.target, selection.sample),
    outline.regressors,
    true,
  ).inSingleColumns();
}

export function runChecks(
  team: Team,
  selection: Checked,
  options: Options,
  outline: Outline,
  fit?: Fit,
): Pick<Report, 'findings' | 'columns' | 'collinearity'> {
  const collinearity = studyCollinearity(team, selection, outline, fit);
  const evidence = {
    team,
    options,
    selection,
    outline,
    collinearity,
    separation: separationOf(team, selection, outline),
    fit,
  };
  return {
    findings: arrange(CHECKS.flatMap((check) => check(evidence))),
    columns: listColumns(selection, collinearity.columns),
    collinearity: collinearity.view,
  };
}

/** Adds what only the finished model can show. */
export function withLastChecks(findings: Finding[], model: Model, wantedProfiles: boolean): Finding[] {
  return worstFirst([...findings, ...worseThanIntercept(model), ...skippedProfiles(model, wantedProfiles)]);
}
