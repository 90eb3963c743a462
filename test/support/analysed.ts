import { analyse } from '../../src/core/analyses/analyse';
import { team } from './team';
import { fixture, trainOn } from './trained';

export const DATA = fixture('analyses/data.csv');
export const PLAIN = { target: 'y', features: ['age', 'dose', 'region', 'member'] };

/** A run without validation, unless the options ask for it. `ask` makes one of its analyses. */
export function trained(given, text = DATA) {
  const run = trainOn(text, { folds: 0, ...given });
  const { options } = run.model;
  return { ...run, options, ask: (kind, request = {}) => analyse(team, run, options, { kind, ...request }) };
}
