// What scaling is worth: gradient descent from zero on unscaled and on standardised terms, each at its own best rate.
// The rate is found as a course teaches: try 10, 3, 1, 0.3 and so on, until the loss falls at every step.
import { descentOf, type Scaling } from '../fit/descent';
import type { Fit } from '../fit/fit';
import { descend, valueOf, type Objective } from '../fit/objective';
import { ROUNDING } from '../fit/solvers/line-search';
import { inVariables } from '../fit/solvers/standardise';
import { Refusal } from '../results/finding';
import type { Analyses } from '../results/on-request';
import type { Team } from '../team';

const STEPS = 400;
const RATES = ['1e1', ...Array.from({ length: 100 }, (_, power) => [`3e${-power}`, `1e${-power}`]).flat()].map(Number);

/** The loss at the start and after each step, or null as soon as it rises. */
function fallingLosses(objective: Objective, length: number, rate: number): number[] | null {
  let point = objective.evaluate(new Float64Array(length));
  const losses = [valueOf(objective, point)];
  while (losses.length <= STEPS) {
    point = objective.evaluate(descend(objective, point.at, rate, point.gradient));
    const loss = valueOf(objective, point);
    if (!(loss <= losses.at(-1)! * (1 + ROUNDING))) return null;
    losses.push(loss);
  }
  return losses;
}

export function worthOfScaling(team: Team, fit: Fit): Analyses['scaling'] {
  if (fit.plan.method === 'firth')
    throw new Refusal("Gradient descent cannot fit by Firth's method. Choose another penalty, or none.");
  function descentOn(scaling: Scaling) {
    const { objective, variables } = descentOf(team, fit, scaling);
    return objective.keepingRows((kept) => {
      for (const learningRate of RATES) {
        const losses = fallingLosses(inVariables(kept, variables), fit.optimum.length, learningRate);
        if (losses) return { scaling, learningRate, losses };
      }
      throw new Refusal(`The terms are so large that even a learning rate of ${RATES.at(-1)} raises the loss.`);
    });
  }
  return [descentOn('none'), descentOn('standard')];
}
