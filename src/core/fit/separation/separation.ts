// Classes are separated when some coefficients put no row on the wrong side and some row on the right side. The
// likelihood then rises for ever along them, and no maximum-likelihood estimate exists (Albert and Anderson, 1984).
import type { Design } from '../../design/design';
import { familyOf, type Response } from '../../family/response';
import { scoreRows } from '../../kernels/rows';
import { thinSample } from '../../kernels/sample';
import type { Team } from '../../team';
import { againstRest, countCoefficients, type Problem } from '../problem';
import { inOriginalTerms } from '../rebasing';
import type { Regressors } from '../regressors';
import { directionAlong, separatingDirection } from './direction';
import { jointCause, type JointCause } from './joint';
import { inOrder, neighboursProblem } from './neighbours';
import { allPairs } from './pairs';
import { singleCauses, type LevelCause, type ThresholdCause } from './single';

/** Its `terms` are positions in a design's. */
export type Cause = LevelCause | ThresholdCause | JointCause;

/** Evidence that no maximum-likelihood estimate exists. */
export interface Separation {
  /** Every column that separates by itself or, if there is none, one set that does so together. */
  causes: Cause[];
  /** The design whose terms the causes name. */
  design: Design;
}

/** The exact test takes the cube of the coefficients' number. With more than these, a likely direction is tried first. */
const MANY_COEFFICIENTS = 200;
/** So many rows for each class nearly always show an error in every class, if there are any. */
const PROBED_ROWS = 64;

export interface Search {
  inSingleColumns(): Separation | null;
  /** Looks only at the classes that a solver's coefficients predict without any error. */
  suggestedBy(at: Float64Array): Separation | null;
  /** `step` is the last of a Newton's method that did not converge. On separated data it points along the separation. */
  exactly(step?: Float64Array): Separation | null;
}

/** Three tests, the cheapest first. Unless they are to `explain`, they only find out whether, and give no causes. */
export function separationSearch(
  team: Team,
  response: Response,
  { design, rebasing }: Pick<Regressors, 'design' | 'rebasing'>,
  explain: boolean,
): Search {
  if (familyOf(response).sharesSlopes) return orderedSearch(team, response, design, explain);
  const problem = { ...response, matrix: design.matrix };
  const large = countCoefficients(problem) > MANY_COEFFICIENTS;

  function jointly(of: Problem, likely?: Float64Array): Separation | null {
    const pairs = allPairs(team, of);
    const direction = (likely && directionAlong(team, pairs, likely)) ?? separatingDirection(team, pairs);
    return direction && { design, causes: explain ? [jointCause(team, pairs, direction)] : [] };
  }

  return {
    inSingleColumns() {
      const causes = singleCauses(team, problem);
      return causes.length > 0 ? { design, causes } : null;
    },

    suggestedBy(at) {
      const coefficients = inOriginalTerms(rebasing, at);
      const few = thinSample(problem.sample, PROBED_ROWS * problem.classes, PROBED_ROWS / 4);
      if (flawlessClasses(team, { ...problem, sample: few }, coefficients).length === 0) return null;
      const flawless = flawlessClasses(team, problem, coefficients);
      if (flawless.length === problem.classes) return jointly(problem, large ? coefficients : undefined);
      for (const label of large && design.matrix.size <= MANY_COEFFICIENTS ? flawless : []) {
        const found = jointly({ ...problem, ...againstRest(problem, label) });
        if (found) return { design, causes: found.causes.map((cause) => ({ ...cause, complete: false })) };
      }
      return null;
    },

    exactly: (step) => jointly(problem, large && step ? inOriginalTerms(rebasing, step) : undefined),
  };
}

/** Ordered classes are separated when a level has only the lowest or only the highest, or when their neighbours are. */
function orderedSearch(team: Team, response: Response, design: Design, explain: boolean): Search {
  const { matrix } = design;
  return {
    inSingleColumns() {
      const causes = singleCauses(team, { ...response, matrix }).flatMap(
        (cause) => inOrder(cause, response.classes) ?? [],
      );
      return causes.length > 0 ? { design, causes } : null;
    },
    suggestedBy: () => null,
    exactly() {
      const pairs = allPairs(team, neighboursProblem(response, matrix));
      const direction = separatingDirection(team, pairs);
      if (!direction || !explain) return direction && { design, causes: [] };
      const cause = jointCause(team, pairs, direction);
      const rows = Math.min(cause.rows, response.sample.rows.length);
      return { design, causes: [{ ...cause, rows, terms: cause.terms.filter((term) => term < matrix.size) }] };
    },
  };
}

/** The classes that are predicted for all their own rows, and for no others. */
function flawlessClasses(team: Team, problem: Problem, coefficients: Float64Array): number[] {
  const {
    matrix,
    sample: { rows },
    labels,
    classes,
  } = problem;
  const family = familyOf(problem);
  const scores = { scores: scoreRows(team, matrix, rows, coefficients), rows: rows.length };
  const probabilities = new Float64Array(classes);
  const flawless = new Set(probabilities.keys());
  for (let i = 0; i < rows.length && flawless.size > 0; i++) {
    if (family.margin(scores, i, labels[rows[i]], 0.5) > 0) continue;
    family.probabilities(scores, i, probabilities);
    flawless.delete(labels[rows[i]]);
    flawless.delete(family.decide(probabilities, 0.5));
  }
  return [...flawless];
}
