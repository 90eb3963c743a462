// Runs every check of a table and its fit.
import { studyCollinearity } from '../collinearity/study';
import { responseOf } from '../family/response';
import { hasTarget, isPenalised, type Checked, type Outline } from '../fit/plan';
import { separationSearch, type Separation } from '../fit/separation/separation';
import type { Finding } from '../results/finding';
import type { Report } from '../results/report';
import { fileRowsOf } from '../selection/trials';
import type { Team } from '../team';
import { arrange, worstFirst } from './arrange';
import { listColumns } from './column-list';
import type { Check, Evidence, Outcome } from './evidence';
import { blankTarget } from './training/blank-target';
import { integerCodes } from './training/codes';
import { collinearColumns } from './training/collinear';
import { convergence } from './training/convergence';
import { droppedRows } from './training/dropped-rows';
import { duplicateRows } from './training/duplicate-rows';
import { emptyBins } from './training/empty-bin';
import { farOutCells } from './training/far-out';
import { fewEvents } from './training/few-events';
import { filledCells } from './training/filled';
import { groupedRows, matchedSets } from './training/groups';
import { imbalance } from './training/imbalance';
import { withOfferToImprove } from './training/improvable';
import { leaks } from './training/leak';
import { leftOutColumns } from './training/left-out';
import { nonLinear } from './training/non-linear';
import { orderedClasses, unequalOdds } from './training/ordered';
import { overdispersion } from './training/overdispersion';
import { chosenPenalty } from './training/penalty';
import { pooledClasses } from './training/pooled-classes';
import { rareClasses } from './training/rare-class';
import { rareLevels } from './training/rare-level';
import { redundantTerms } from './training/redundant';
import { readingFindings } from './training/relevant-reading';
import { separatedClasses } from './training/separation';
import { skippedColumns, skippedProfiles } from './training/skipped';
import { drift, timeColumn } from './training/time';
import { likelySamplingWeights, likelyWeights, samplingWeights } from './training/weights';
import { worseThanIntercept } from './training/worse-than-intercept';

/** Within a severity, findings are listed in this order. */
const CHECKS: Check[] = [
  convergence,
  rareClasses,
  leaks,
  farOutCells,
  likelyWeights,
  likelySamplingWeights,
  groupedRows,
  matchedSets,
  overdispersion,
  separatedClasses,
  chosenPenalty,
  droppedRows,
  redundantTerms,
  collinearColumns,
  fewEvents,
  nonLinear,
  unequalOdds,
  orderedClasses,
  imbalance,
  samplingWeights,
  pooledClasses,
  blankTarget,
  filledCells,
  readingFindings,
  duplicateRows,
  rareLevels,
  emptyBins,
  leftOutColumns,
  timeColumn,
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
  given: Pick<Evidence, 'selection' | 'time' | 'options' | 'outline' | 'fit'>,
): Pick<Report, 'findings' | 'columns' | 'collinearity'> {
  const { selection, outline, fit } = given;
  const file = fileRowsOf(selection);
  const collinearity = studyCollinearity(team, selection, outline, fit);
  const evidence = { ...given, team, file, collinearity, separation: separationOf(team, selection, outline) };
  return {
    findings: arrange(CHECKS.flatMap((check) => check(evidence))),
    columns: listColumns(file, collinearity.columns),
    collinearity: collinearity.view,
  };
}

/** Adds what only the finished model can show. */
export function withLastChecks(findings: Finding[], outcome: Outcome): Finding[] {
  const all = [...drift(outcome), ...findings, ...worseThanIntercept(outcome), ...skippedProfiles(outcome)];
  return worstFirst(withOfferToImprove(all, outcome));
}
