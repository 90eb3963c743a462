import { judge } from '../../src/core/prediction/judge';
import { outcomeInputs } from '../../src/core/prediction/outcomes';
import { predictTable } from '../../src/core/prediction/table';
import { readingOf } from './table';
import { team } from './team';

/** Scores a CSV text, read as a file for prediction is. */
export const scoredBy = (model, text) =>
  predictTable(team, model, readingOf(text, {}, { inputs: model.recipe.inputs, recipe: model.recipe }).table);

/** Judges a model on a CSV text that has its target. */
export function judgedBy(model, text) {
  const { table } = readingOf(
    text,
    {},
    { inputs: [...model.recipe.inputs, ...outcomeInputs(model)], recipe: model.recipe },
  );
  return judge(team, model, table, { name: 'test.csv', hash: 'test' });
}
