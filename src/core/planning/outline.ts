// What the penalty `auto` means, as far as can be told without a finished fit. Check Columns and training both start from it.
import type { Design } from '../design/design';
import { learnDesign } from '../design/learn';
import { familyFor, responseOf } from '../family/response';
import { hasTarget, type Checked, type Outline } from '../fit/plan';
import { probeForSeparation } from '../fit/quickest';
import { allTerms, independentTerms, rankOf, type Regressors } from '../fit/regressors';
import { separationSearch, type Separation } from '../fit/separation/separation';
import { DENSE_TERMS } from '../limits';
import type { Options } from '../options/options';
import type { Method } from '../results/model';
import { countCases } from '../selection/cases';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';

/** Firth's method is for a model that is read term by term. A larger one is for predicting, which ridge does better. */
const READABLE_TERMS = 50;
/** Rows × terms², past which Firth's method takes seconds. It needs ten times the iterations where no row is left in doubt. */
const FIRTH_WORK = { partly: 1e9, completely: 3e7 };

/** With fewer rows for each term than this, separation is likely: with two, even random labels are separated half the time. */
const CROWDED = 4;

/** The check of collinearity needs the products on all rows anyway, so trying a few first must cost little beside that. */
const PLENTY_OF_ROWS = 8;

function suitsFirth(
  { target, sample }: Selection,
  { matrix: { size } }: Design,
  separation?: Separation | null,
): boolean {
  const most = FIRTH_WORK[separation?.causes.some(({ complete }) => complete) ? 'completely' : 'partly'];
  return familyFor(target).hasLeverage && size - 1 <= READABLE_TERMS && sample.rows.length * size ** 2 <= most;
}

/** As the kernels have them, to whom ordered classes are a vector for each cut. */
export const coefficientsOf = ({ target }: Checked, { matrix }: Design): number =>
  matrix.size * (target ? familyFor(target).outputs : 1);

export function outlineOf(team: Team, selection: Checked, options: Options): Outline {
  const { penalty } = options;
  const { sample } = selection;
  const design = learnDesign(team, selection, sample, options);
  const penalised = (method: Method, reason: Outline['reason']): Outline => {
    return { design, regressors: allTerms(design), method, reason, separation: null };
  };

  if (penalty === 'l1' || penalty === 'l2' || penalty === 'elasticnet') return penalised(penalty, null);
  if (options.kernel) return penalised('l2', 'kernel');
  if (coefficientsOf(selection, design) > DENSE_TERMS) return penalised('l2', 'large');
  const cases = countCases(sample);
  if (design.matrix.size >= cases && rankOf(team, design, sample) >= cases) return penalised('l2', 'wide');

  const method = penalty === 'firth' ? 'firth' : 'ml';
  const unpenalised = (): Outline => ({
    ...penalised(method, null),
    regressors: independentTerms(team, design, sample, PLENTY_OF_ROWS),
  });
  if (!hasTarget(selection)) return unpenalised();

  const separationOf = (regressors: Regressors) =>
    separationSearch(team, responseOf(selection.target, sample), regressors, true).inSingleColumns();
  const crowded = sample.rows.length < CROWDED * design.matrix.size;
  const probe = () => (crowded ? probeForSeparation(team, responseOf(selection.target, sample), design) : null);
  // Finding a large model's redundant terms is dear, and wasted if it then takes a penalty.
  const early = penalty === 'auto' && !suitsFirth(selection, design) && (separationOf(allTerms(design)) ?? probe());
  if (early) return { ...penalised('l2', 'separation'), separation: early };

  const outline = unpenalised();
  const separation = separationOf(outline.regressors);
  return separation ? onSeparatedData(outline, separation, selection, options) : outline;
}

/** Maximum likelihood has no answer there, so `auto` takes another method. */
export function onSeparatedData(
  outline: Outline,
  separation: Separation | null,
  selection: Selection,
  { penalty }: Options,
): Outline {
  const { design, regressors } = outline;
  if (penalty !== 'auto') return { ...outline, separation };
  if (suitsFirth(selection, design, separation))
    return { ...outline, method: 'firth', reason: 'separation', separation };
  const untouched = regressors.design === design && regressors.rebasing.length === 0;
  return {
    design,
    regressors: untouched ? regressors : allTerms(design),
    method: 'l2',
    reason: 'separation',
    separation,
  };
}
