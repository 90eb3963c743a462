import { isPenalised } from '../../fit/plan';
import { count, counted } from '../../format';
import { setting } from '../../options/fixes';
import { USE_RIDGE, type Finding } from '../../results/finding';
import type { Evidence } from '../evidence';

export const AUTOMATIC_SETTINGS = setting('Let the solver and its settings be chosen automatically', {
  solver: null,
  learningRate: null,
  maxIterations: null,
  tolerance: null,
});

/** A rate and a start that were chosen for unscaled terms do not suit standardised ones. */
const STANDARDISE = setting('Standardise the terms', { scaling: null, learningRate: null, start: null });

export function convergence({ fit, options, outline }: Evidence): Finding[] {
  if (!fit) return [];
  const { outcome, iterations, separation } = fit;
  // Separation's own finding says that the fit cannot converge, and no setting would help.
  if (outcome === 'converged' || (outcome === 'stopped' && separation)) return [];
  const { learningRate, maxIterations } = fit.plan.asked?.settings ?? {};
  const tuned = fit.plan.asked !== null || options.solver !== 'auto';
  const fixes = tuned ? [AUTOMATIC_SETTINGS] : isPenalised(outline) ? [] : [USE_RIDGE];
  if (fit.plan.asked?.solver === 'gd' && options.scaling === 'none') fixes.unshift(STANDARDISE);
  const common = { severity: 'error' as const, columns: [], places: [], fixes };

  if (outcome === 'diverged') {
    if (learningRate !== undefined) {
      const lower = Number(Math.min(learningRate / 10, 1).toPrecision(3));
      fixes.unshift(setting(`Lower the learning rate to ${lower}`, { learningRate: lower }));
    }
    const cause = learningRate === undefined ? '' : `: a learning rate of ${learningRate} is too high`;
    return [
      {
        ...common,
        code: 'diverged',
        message: `The loss grew instead of falling${cause}. The coefficients mean nothing.`,
      },
    ];
  }
  if (tuned && iterations >= (maxIterations ?? 0)) {
    const more = Math.max(100, 10 * iterations);
    fixes.unshift(setting(`Allow ${count(more)} iterations`, { maxIterations: more }));
  }
  const message = `The fit had not converged after ${counted(iterations, 'iteration')}, so its coefficients are not final and have no p-values.`;
  return [{ ...common, code: 'no-convergence', message }];
}
