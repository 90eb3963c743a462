// Every fold walks a penalty's path, side by side, a stretch at a time, until their held-out loss is past its lowest.
import { makeObjective } from '../fit/objective';
import { walkPath, type PathPosition, type PathStep, type Stretch } from '../fit/path';
import type { Penalised } from '../fit/penalty';
import { countGaps, type Problem } from '../fit/problem';
import { sum } from '../math/vector';
import type { Task, Team } from '../team';
import { solverVectorWithAverages, type HeldOutDesign } from './unseen-levels';

export interface Walk {
  penalised: Penalised;
  /** Null for the path on all the rows. Each of the parts has a loss of its own. */
  heldOut: { design: HeldOutDesign; parts: Problem[] } | null;
}

export interface Walked {
  /** The fit on all the rows at each strength. */
  whole: Float64Array[];
  /** For each fold, its fits at the strengths that could be chosen. */
  folds: Map<number, Float64Array>[];
  /** For each strength, over all the held-out parts. */
  heldOutLoss: number[];
  standardError: number[];
}

export interface Pace {
  /** How many strengths are fitted before the losses are first compared, and then between comparisons. */
  first: number;
  later: number;
  /** The walks end when the held-out loss has risen this share above its lowest, at least `beyond` strengths after it. */
  rise: number;
  beyond: number;
  /** A stronger penalty than the best may be chosen, so every fold's fits are kept. */
  keepsAll: boolean;
}

interface Input {
  walks: Walk[];
  stretch: Stretch;
  positions: PathPosition[];
}

export const pathTask: Task<Input, { steps: PathStep[]; position: PathPosition; losses: number[][] }> = {
  name: 'path',
  run(team, { walks, stretch, positions }, part) {
    const { penalised, heldOut } = walks[part];
    const walked = walkPath(team, penalised, stretch, positions[part]);
    if (!heldOut) return { ...walked, losses: [] };
    const vectors = walked.steps.map(({ at }) =>
      solverVectorWithAverages(heldOut.design, at, countGaps(penalised.problem)),
    );
    const losses = heldOut.parts.map((problem) =>
      makeObjective(team, problem).keepingRows((judge) => vectors.map((vector) => judge.evaluate(vector).loss)),
    );
    return { ...walked, losses };
  },
};

const SHORTEST_PATH = 5;

/** As in glmnet, a path ends when nothing is left to explain, or a weaker penalty explains no more. */
function naturalLength(steps: Omit<PathStep, 'at'>[]): number {
  const last = steps.findIndex(({ explained, converged }, i) => {
    const gain = i < SHORTEST_PATH - 1 ? null : explained - steps[i - 1].explained;
    return gain !== null && (explained > 0.999 || (gain > 0 && gain < 1e-5 * explained) || !converged);
  });
  return last < 0 ? Infinity : last + 1;
}

/** The folds' mean loss at each strength, by their weights, and its standard error. */
function pool(losses: number[][], weights: number[], length: number): Pick<Walked, 'heldOutLoss' | 'standardError'> {
  const total = sum(weights);
  const average = (value: (fold: number) => number) => sum(weights.map((weight, fold) => weight * value(fold))) / total;
  const heldOutLoss = Array.from({ length }, (_, i) => average((fold) => losses[fold][i]));
  const variance = (mean: number, i: number) => average((fold) => (losses[fold][i] - mean) ** 2);
  return {
    heldOutLoss,
    standardError: heldOutLoss.map((mean, i) => Math.sqrt(variance(mean, i) / (weights.length - 1))),
  };
}

/** The walks that hold rows out come first. `weights` has one for each of their parts. */
export function walkTogether(team: Team, walks: Walk[], weights: number[], path: Stretch, pace: Pace): Walked {
  const steps = walks.map((): Omit<PathStep, 'at'>[] => []);
  const fits = walks.map(() => new Map<number, Float64Array>());
  const losses = weights.map((): number[] => []);
  let positions: PathPosition[] = [];
  for (let from = 0, to = pace.first; ;) {
    const stretch = { ...path, lambdas: path.lambdas.slice(from, to) };
    const results = team.map(pathTask, { walks, stretch, positions }, walks.length);
    positions = results.map(({ position }) => position);
    results.forEach((result, i) => {
      result.steps.forEach(({ at, ...step }, k) => {
        fits[i].set(from + k, at);
        steps[i].push(step);
      });
    });
    results.flatMap((result) => result.losses).forEach((more, part) => losses[part].push(...more));

    const end = Math.min(path.lambdas.length, ...steps.map(naturalLength));
    const curve = pool(losses, weights, Math.min(end, to));
    const lowest = Math.min(...curve.heldOutLoss);
    const best = curve.heldOutLoss.indexOf(lowest);
    const folds = fits.slice(0, -1);
    if (!pace.keepsAll)
      for (const own of folds) for (const strength of own.keys()) if (strength !== best) own.delete(strength);
    const pastBest = curve.heldOutLoss.at(-1)! > (1 + pace.rise) * lowest && best < to - pace.beyond;
    if (end <= to || pastBest) return { ...curve, folds, whole: [...fits.at(-1)!.values()].slice(0, end) };

    // Where the loss falls ever more slowly its lowest is near, and the strengths beyond it are the dearest.
    const [earlier, previous, last] = curve.heldOutLoss.slice(-3);
    [from, to] = [to, to + (previous - last < earlier - previous ? Math.min(pace.later, pace.beyond) : pace.later)];
  }
}

/** Each problem's fit at the one strength of `stretch`, side by side. */
export function fitTogether(team: Team, problems: Penalised[], stretch: Stretch): Float64Array[] {
  const walks = problems.map((penalised) => ({ penalised, heldOut: null }));
  return team.map(pathTask, { walks, stretch, positions: [] }, walks.length).map(({ steps }) => steps[0].at);
}
