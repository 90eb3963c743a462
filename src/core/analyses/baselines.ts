// Other classifiers on the run's own folds, with everything learned inside each fold. Each predicts by its own rule:
// the run's threshold and class weights do not apply to them.
import type { Design } from '../design/design';
import { cellsOf } from '../design/inputs';
import { learnDesign } from '../design/learn';
import { fitHinge } from '../fit/refit';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { addScaled } from '../math/vector';
import { auc, evaluate, meanAuc } from '../metrics/metrics';
import { joinPredictions } from '../metrics/predictions';
import type { Options } from '../options/options';
import type { Scores } from '../results/model';
import type { Analyses } from '../results/on-request';
import type { Selection, Target } from '../selection/selection';
import type { Team } from '../team';
import type { Fold } from '../validation/folds';
import { heldOutDesign, scoreHeldOut } from '../validation/unseen-levels';
import { naiveBayes } from './naive-bayes';

/** There is at least one fold. */
export function baselines(
  team: Team,
  selection: Selection,
  folds: Fold[],
  options: Options,
  own: Scores,
): Analyses['baselines'] {
  const { target } = selection;
  const { labels, classes } = target;
  const sides = classes.length === 2 ? [target] : classes.map((_, k) => againstRest(target, k));
  const scored = folds.map((fold) => {
    const design = learnDesign(team, selection, fold.training, options);
    const cells = design.recipe.inputs.map((input, position) => cellsOf(input, selection.inputs[position]));
    const training = { sample: fold.training, labels, classes: classes.length };
    return {
      // With no columns, naive Bayes predicts the classes' shares.
      majority: naiveBayes(team, [], training, fold.heldOut.rows),
      bayes: naiveBayes(team, cells, training, fold.heldOut.rows),
      decisions: linearSvms(team, design, fold, sides),
    };
  });
  const pool = (of: Target, pick: (scores: (typeof scored)[number]) => Float64Array) =>
    joinPredictions(
      of,
      folds.map(({ heldOut }, i) => ({ sample: heldOut, scores: pick(scored[i]) })),
    );
  const judge = (pick: Parameters<typeof pool>[1]) => evaluate(team, pool(target, pick), classes, 0.5).scores;
  const row = (name: string, { auc, accuracy, logLoss }: Scores) => ({ name, auc, accuracy, logLoss });

  const svmAreas = sides.map((side, k) => ({
    auc: auc(
      team,
      pool(side, ({ decisions }) => decisions[k]),
    ),
  }));
  const { accuracy } = judge(({ decisions }) => (classes.length === 2 ? decisions[0] : againstFirst(decisions)));
  return [
    row('Logistic regression', own),
    // A constant ranks nothing: pooled, the folds' slightly different constants would only add noise.
    row('Majority class', { ...judge(({ majority }) => majority), auc: 0.5 }),
    row(
      'Naive Bayes',
      judge(({ bayes }) => bayes),
    ),
    { name: 'Linear SVM', auc: meanAuc(svmAreas), accuracy, logLoss: null },
  ];
}

function againstRest(target: Target, k: number): Target {
  const labels = sharedIntegers(target.labels.length);
  for (let row = 0; row < labels.length; row++) labels[row] = +(target.labels[row] === k);
  return { ...target, classes: ['', target.classes[k]], labels };
}

/**
 * The held-out decision values for each two-class target. LinearSVC minimises ‖θ‖²/2 + C Σ max(0, 1 − yz)², so its
 * default C = 1 is a ridge of 1/n on the mean loss.
 */
function linearSvms(team: Team, design: Design, { training, heldOut }: Fold, sides: Target[]): Float64Array[] {
  const scorer = heldOutDesign(team, design, training);
  return sides.map(({ labels }) => {
    const problem = { matrix: design.matrix, sample: training, labels, classes: 2 };
    const coefficients = fitHinge(team, problem, 1 / training.total);
    return scoreHeldOut(team, scorer, heldOut.rows, coefficients);
  });
}

/** Laid out as log-odds against class 0 are, so that the class with the largest decision value is predicted. */
function againstFirst([first, ...others]: Float64Array[]): Float64Array {
  const scores = sharedFloats(others.length * first.length);
  others.forEach((decisions, k) => scores.set(addScaled(decisions.slice(), -1, first), k * first.length));
  return scores;
}
