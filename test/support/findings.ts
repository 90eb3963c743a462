import { parseOptions } from '../../src/core/parse-options';
import { train } from '../../src/core/train';
import { tableOf } from './table';
import { team } from './team';

/** The report of a fit without validation. */
export function reportOn(text, given) {
  const options = parseOptions({ target: 'y', folds: 0, ...given });
  return { options, ...train(team, tableOf(text, options), options, { name: 'data.csv', hash: '' }).result.report };
}
