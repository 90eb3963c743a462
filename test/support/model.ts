import { parseOptions } from '../../src/core/parse-options';
import { predictTable } from '../../src/core/predict';
import { train } from '../../src/core/train';
import { readingOf, tableOf } from './table';
import { team } from './team';

/** Trains on a CSV text, without validation unless the options ask for it. */
export function trainedOn(text, given) {
  const options = parseOptions({ folds: 0, ...given });
  const trained = train(team, tableOf(text, options), options, { name: 'data.csv', hash: '' });
  return { ...trained, ...trained.result };
}

/** Scores a CSV text, read as a file for prediction is. */
export const scoredBy = (model, text) =>
  predictTable(team, model, readingOf(text, {}, { inputs: model.recipe.inputs }).table);
