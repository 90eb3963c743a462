// One moment of a fit: the solver's step at an iteration, and the boundary that the model had then.
import { boundary } from '../prediction/boundary';
import type { Model } from '../results/model';
import type { Analyses, AnalysisRequest } from '../results/on-request';
import type { Selection } from '../selection/selection';
import type { Team } from '../team';
import type { Recording } from './solver-steps';

/** Without an iteration, or past the end, it is the last. */
export function replay(
  team: Team,
  { way, iterations, curve, step, estimates }: Recording,
  model: Model,
  selection: Selection,
  { iteration = Infinity, axes }: Extract<AnalysisRequest, { kind: 'replay' }>,
): Analyses['replay'] {
  const position = iterations.findLastIndex((kept) => kept <= iteration);
  const terms = estimates(position).map((estimate, at) => ({ ...model.terms[at], estimate }));
  const grid = axes ? boundary(team, { ...model, terms }, selection, ...axes) : null;
  return { ...way, curve, step: step(position), boundary: grid };
}
