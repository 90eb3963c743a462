// Other classifiers on the run's own folds, with everything learned inside each fold. Each predicts by its own rule:
// the run's threshold and class weights do not apply to them.
import type { Design } from '../design/design';
import { learnDesign } from '../design/learn';
import { familyFor, responseOf } from '../family/response';
import { makeObjective } from '../fit/objective';
import { penalise, penaltyOf } from '../fit/penalty';
import { NEWTON_RIDGE_TERMS, type Plan } from '../fit/plan';
import { againstRest } from '../fit/problem';
import { minimise } from '../fit/solvers/minimise';
import { nullFit } from '../fit/start';
import { sharedFloats } from '../math/shared';
import { addScaled } from '../math/vector';
import { auc, evaluate, meanAuc } from '../metrics/metrics';
import { joinPredictions } from '../metrics/predictions';
import type { Scores } from '../results/model';
import type { Analyses } from '../results/on-request';
import type { Target } from '../selection/selection';
import type { Team } from '../team';
import type { Fold } from '../validation/folds';
import { asInPopulation, forPopulation } from '../validation/held-out-scores';
import { heldOutDesign, scoreHeldOut } from '../validation/unseen-levels';
import { naiveBayes } from './naive-bayes';

/** There is at least one fold. */
export function baselines(team: Team, plan: Plan, folds: Fold[], own: Scores): Analyses['baselines'] {
  const { selection, options } = plan;
  const { target, sample } = selection;
  const { classes } = target;
  // The others know no order of classes, so they are judged as unordered.
  const unordered = { ...target, family: undefined };
  const { reported, outputs } = familyFor(unordered);
  // An SVM tells one class from the rest.
  const sides = reported.map((label) => ({
    ...unordered,
    classes: ['', classes[label]],
    labels: againstRest(responseOf(target, sample), label).labels,
  }));
  const scored = folds.map((fold) => {
    const design = learnDesign(team, selection, fold.training, options, plan.design);
    const cells = design.inputs.map((input) => input.cells);
    const training = responseOf(unordered, fold.training);
    return {
      // With no columns, naive Bayes predicts the classes' shares.
      majority: naiveBayes(team, [], training, fold.heldOut.rows),
      bayes: naiveBayes(team, cells, training, fold.heldOut.rows),
      decisions: linearSvms(team, design, { ...fold, training: asInPopulation(fold.training, plan) }, sides),
    };
  });
  const pool = (of: Target, pick: (scores: (typeof scored)[number]) => Float64Array) =>
    joinPredictions(
      of,
      folds.map(({ heldOut }, i) => ({ sample: heldOut, scores: pick(scored[i]) })),
    );
  const judge = (pick: Parameters<typeof pool>[1], shifted = true) => {
    const own = pool(unordered, pick);
    const inPopulation = forPopulation(own, plan);
    return evaluate(team, shifted ? inPopulation : { ...inPopulation, scores: own.scores }, classes, 0.5).scores;
  };
  const row = (name: string, { auc, accuracy, logLoss }: Scores) => ({ name, auc, accuracy, logLoss });

  const svmAreas = sides.map((side, k) => ({
    auc: auc(
      team,
      pool(side, ({ decisions }) => decisions[k]),
    ),
  }));
  // An SVM's decision values are no log-odds, so they are not shifted: it was fitted on the population's weights.
  const { accuracy } = judge(
    ({ decisions }) => (decisions.length === outputs ? decisions[0] : againstFirst(decisions)),
    false,
  );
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

/**
 * The held-out decision values for each two-class target. LinearSVC minimises ‖θ‖²/2 + C Σ max(0, 1 − yz)², so its
 * default C = 1 is a ridge of 1/n on the mean loss.
 */
function linearSvms(team: Team, design: Design, { training, heldOut }: Fold, sides: Target[]): Float64Array[] {
  const scorer = heldOutDesign(team, design, training);
  return sides.map((side) => {
    const problem = { ...responseOf(side, training), matrix: design.matrix };
    const penalised = penalise(team, problem);
    const hinge = makeObjective(team, problem, { kind: 'hinge', labels: side.labels });
    const { at } = minimise(team, {
      solver: design.matrix.size <= NEWTON_RIDGE_TERMS ? 'newton' : 'lbfgs',
      objective: hinge.withPenalty(penaltyOf(penalised, 1 / training.total, 0)),
      moments: penalised.moments,
      start: { at: nullFit(problem, 1) },
      settings: {},
    });
    return scoreHeldOut(team, scorer, heldOut.rows, at);
  });
}

/** Laid out as log-odds against class 0 are, so that the class with the largest decision value is predicted. */
function againstFirst([first, ...others]: Float64Array[]): Float64Array {
  const scores = sharedFloats(others.length * first.length);
  others.forEach((decisions, k) => scores.set(addScaled(decisions.slice(), -1, first), k * first.length));
  return scores;
}
