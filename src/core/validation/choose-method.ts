// Settles how some rows are fitted: the penalty `auto`, redundant terms and the strength. Each fold does it anew.
import type { Design } from '../design/design';
import { learnDesign } from '../design/learn';
import type { Fit } from '../fit/fit';
import { fitFirth, fitMaximumLikelihood, fitPenalised } from '../fit/methods';
import { fittingOf } from '../fit/problem';
import { dropRedundant } from '../fit/redundancy';
import { findSeparation, isSeparated } from '../fit/separation/separation';
import { count } from '../format';
import type { Sample } from '../kernels/matrix';
import { DENSE_TERMS } from '../limits';
import type { Options } from '../options/options';
import { solversFor } from '../options/solver-rules';
import { AUTOMATIC_SOLVER, Refusal, USE_RIDGE } from '../results/finding';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import { chooseStrength, type Choice } from './choose-strength';

export interface Settled {
  fit: Fit;
  /** Null unless cross-validation chose a strength. */
  choice: Choice | null;
}

/** Rows × terms²: past it Firth's method takes minutes. */
const FIRTH_WORK = 1e11;

function refuseMismatch({ penalty, solver, kernel }: Options, { target }: Selection): void {
  if (!solversFor(penalty).includes(solver)) {
    const message = `The solver "${solver}" cannot take the penalty "${penalty}": use ${solversFor(penalty).join(', ')}.`;
    throw new Refusal(message, [AUTOMATIC_SOLVER]);
  }
  if (kernel && penalty !== 'auto' && penalty !== 'l2') {
    throw new Refusal(`The kernel needs the penalty "l2" or "auto", not "${penalty}".`, [USE_RIDGE]);
  }
  if (penalty === 'firth' && target.classes.length > 2) {
    throw new Refusal(`Firth's method takes two classes, and ${target.column.name} has ${target.classes.length}.`, [
      USE_RIDGE,
    ]);
  }
}

/** A fold's training rows, with the fit on all rows, which only shortens the way to the fold's optimum. */
interface Part {
  sample: Sample;
  whole: Fit;
}

export function chooseMethod(team: Team, all: Selection, options: Options, part?: Part): Settled {
  refuseMismatch(options, all);
  const { sample = all.sample, whole } = part ?? {};
  const selection = { ...all, sample };
  const { target } = all;
  const { penalty } = options;
  const learned = learnDesign(team, all, sample, options);

  const pose = (design: Design, method: Fit['method']) => fittingOf(selection, design, method, options, whole);

  function penalised(method: 'l1' | 'l2' | 'elasticnet', found: Partial<Fit> = {}): Settled {
    const l1Ratio = { l1: 1, l2: 0, elasticnet: options.l1Ratio }[method];
    const fitting = pose(learned, method);
    const choice =
      typeof options.lambda === 'number' ? null : chooseStrength(team, selection, fitting, l1Ratio, options);
    const start = choice ? { at: choice.at, memory: {} } : fitting.start;
    const fit = fitPenalised(
      team,
      { ...fitting, start },
      { method, l1Ratio, lambda: choice?.lambda ?? Number(options.lambda) },
    );
    return { fit: { ...fit, ...found }, choice };
  }

  function ridgeBecause(fallback: Fit['fallback'], obstacle: string): Settled {
    if (penalty === 'auto') return penalised('l2', { fallback });
    throw new Refusal(`${obstacle} Use an L1 or L2 penalty, or fewer columns.`, [USE_RIDGE]);
  }

  if (penalty === 'l1' || penalty === 'l2' || penalty === 'elasticnet') return penalised(penalty);
  if (options.kernel) return penalised('l2', { fallback: 'kernel' });
  const terms = learned.matrix.size;
  const rows = Math.max(sample.rows.length, sample.total);
  const tooWide = `The model has ${count(terms)} terms and only ${count(rows)} rows, so any labels would fit perfectly.`;
  const coefficients = terms * (target.classes.length - 1);
  if (coefficients > DENSE_TERMS) {
    const tooLarge = `The model has ${count(coefficients)} coefficients, and "${penalty}" takes up to ${count(DENSE_TERMS)}.`;
    return ridgeBecause('large', terms >= rows ? tooWide : tooLarge);
  }
  const { design, redundant } = dropRedundant(team, learned, sample);
  if (design.matrix.size >= rows) return ridgeBecause('wide', tooWide);

  const firth = (found: Partial<Fit>) => ({
    fit: { ...fitFirth(team, pose(design, 'firth')), redundant, ...found },
    choice: null,
  });
  const fitting = pose(design, 'ml');
  const test = () =>
    whole ? (isSeparated(team, fitting.problem) ? { causes: [] } : null) : findSeparation(team, fitting.problem);
  if (penalty === 'firth' && whole) return firth({});
  const plain = fitMaximumLikelihood(team, fitting, test);
  const { separation } = plain;
  if (penalty === 'firth') return firth({ separation });
  if (!separation || penalty === 'none') return { fit: { ...plain, redundant }, choice: null };
  if (target.classes.length === 2 && sample.rows.length * design.matrix.size ** 2 <= FIRTH_WORK) {
    return firth({ separation, fallback: 'separation' });
  }
  return penalised('l2', { separation, fallback: 'separation' });
}
