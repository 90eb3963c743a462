// How a run's fit ended, for the stored runs, their comparison and the panel's header alike.
import type { Model } from '../results/model';
import type { Report } from '../results/report';

export type FitOutcome = 'converged' | 'stopped' | 'diverged';

/** A model says only whether it converged. Its findings, which a model file lacks, tell a runaway from an early stop. */
export function outcomeOf({
  model,
  report,
}: {
  model: Pick<Model, 'converged'>;
  report: Pick<Report, 'findings'> | null;
}): FitOutcome {
  if (model.converged) return 'converged';
  return report?.findings.some((finding) => finding.code === 'diverged') ? 'diverged' : 'stopped';
}
