import { readFileSync } from 'node:fs';
import { analyse } from '../../../src/core/analyse';
import { parseOptions } from '../../../src/core/parse-options';
import { train } from '../../../src/core/train';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';

export const DATA = readFileSync('test/fixtures/analyses/data.csv', 'utf8');
export const PLAIN = { target: 'y', features: ['age', 'dose', 'region', 'member'] };

/** A run on a CSV text, without validation unless the options ask for it. `ask` makes one of its analyses. */
export function trained(given, text = DATA) {
  const options = parseOptions({ folds: 0, ...given });
  const run = train(team, tableOf(text, given), options, { name: 'data.csv', hash: '' });
  return {
    ...run,
    ...run.result,
    options,
    ask: (kind, request = {}) => analyse(team, run, options, { kind, ...request }),
  };
}
