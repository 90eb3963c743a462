// Runs every check that its input allows: some need a target, and some a fit.
import { studyCollinearity } from '../collinearity/study';
import type { Design } from '../design/design';
import type { Dependency, Fit } from '../fit/fit';
import { dropRedundant } from '../fit/redundancy';
import { singleCauses } from '../fit/separation/single';
import { DENSE_TERMS } from '../limits';
import type { Options } from '../options/options';
import type { Finding } from '../results/finding';
import type { Report } from '../results/report';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import { arrange } from './arrange';
import type { Checked } from './marks';
import { blankTarget } from './training/blank-target';
import { integerCodes } from './training/codes';
import { collinearColumns } from './training/collinear';
import { listColumns } from './training/columns';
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
import { readingFindings } from './training/reading';
import { redundantTerms } from './training/redundant';
import { separation } from './training/separation';
import { skippedColumns } from './training/skipped';
import { likelyWeights } from './training/weights';

export interface CheckInput {
  options: Options;
  selection: Checked;
  /** Without the `redundant` terms, unless the fit is penalised. */
  design: Design;
  redundant: Dependency[];
  fit?: Fit;
}

/** Without a fit: whether one would be. */
function isPenalised({ options: { penalty, kernel }, selection, design, fit }: CheckInput): boolean {
  if (fit) return fit.method !== 'ml' && fit.method !== 'firth';
  const tooLarge = design.terms.length > Math.min(DENSE_TERMS, selection.sample.total - 1);
  return tooLarge || kernel !== undefined || !['auto', 'none', 'firth'].includes(penalty);
}

function targetFindings(
  team: Team,
  selection: Selection,
  { options, fit, ...input }: CheckInput,
  penalised: boolean,
): Finding[] {
  const { target, sample } = selection;
  // Separation is found without the redundant terms, which ridge then takes back.
  const { design } = penalised && fit?.separation ? dropRedundant(team, input.design, sample) : input;
  const problem = { matrix: design.matrix, sample, labels: target.labels, classes: target.classes.length };
  const causes = fit?.separation?.causes ?? singleCauses(team, problem);
  // A penalty that was not chosen for separation makes it harmless.
  const separated = !penalised || fit?.fallback === 'separation';
  return [
    rareClasses(selection),
    leaks(team, selection, design, causes),
    separated ? separation(selection, design, causes, options, fit) : [],
    likelyWeights(team, selection),
    penalised ? [] : fewEvents(selection, design),
    fit && !causes.some(({ complete }) => complete) ? nonLinear(team, selection, fit, options) : [],
    imbalance(selection, options),
    pooledClasses(selection),
    blankTarget(selection),
  ].flat();
}

export function runChecks(team: Team, input: CheckInput): Pick<Report, 'findings' | 'columns' | 'collinearity'> {
  const { options, selection, design, fit } = input;
  const { table, target, sample } = selection;
  const penalised = isPenalised(input);
  const study = studyCollinearity(team, {
    design,
    sample,
    target,
    fit,
    redundant: input.redundant,
    fullRank: !penalised,
  });
  const findings = [
    fit ? [...convergence(fit, options), ...chosenPenalty(fit)] : [],
    redundantTerms(table, design, study.redundant, penalised),
    collinearColumns(table, study),
    target ? targetFindings(team, { ...selection, target }, input, penalised) : [],
    droppedRows(selection, options),
    options.missing === 'fill' ? filledCells(selection, design) : [],
    readingFindings(selection),
    duplicateRows(team, selection),
    penalised ? [] : rareLevels(selection),
    leftOutColumns(selection),
    integerCodes(selection, options),
    skippedColumns(table, study),
  ];
  return {
    findings: arrange(findings.flat()),
    columns: listColumns(selection, study.columns),
    collinearity: study.view,
  };
}
