import type { Fit } from '../../fit/fit';
import { count, counted } from '../../format';
import type { Options } from '../../options/options';
import { USE_RIDGE, type Finding, type Fix } from '../../results/finding';

const AUTOMATIC: Fix = {
  title: 'Let the solver and its settings be chosen automatically',
  change: { kind: 'set', options: { solver: null, learningRate: null, maxIterations: null, tolerance: null } },
};

export function convergence({ outcome, iterations, method, separation }: Fit, options: Options): Finding[] {
  // Separation's own finding says that the fit cannot converge, and no setting would help.
  if (outcome === 'converged' || (outcome === 'stopped' && separation && method === 'ml')) return [];
  const { learningRate, maxIterations, tolerance, solver } = options;
  const tuned = solver !== 'auto' || [learningRate, maxIterations, tolerance].some((value) => value !== undefined);
  const fixes = tuned ? [AUTOMATIC] : method === 'ml' || method === 'firth' ? [USE_RIDGE] : [];
  const common = { severity: 'error' as const, columns: [], places: [], fixes };

  if (outcome === 'diverged') {
    if (learningRate !== undefined) {
      const lower = Number(Math.min(learningRate / 10, 1).toPrecision(3));
      fixes.unshift({
        title: `Lower the learning rate to ${lower}`,
        change: { kind: 'set', options: { learningRate: lower } },
      });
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
    fixes.unshift({
      title: `Allow ${count(more)} iterations`,
      change: { kind: 'set', options: { maxIterations: more } },
    });
  }
  const message = `The fit had not converged after ${counted(iterations, 'iteration')}, so its coefficients are not final and have no p-values.`;
  return [{ ...common, code: 'no-convergence', message }];
}
