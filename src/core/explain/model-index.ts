// What explaining a model looks up. Making it takes a walk over every column and term, so one serves many questions.
import { basesOf } from '../design/basis';
import { featuresByColumn } from '../design/features';
import { familyFor } from '../family/response';
import type { Model, Term } from '../results/model';

export function indexModel(model: Model) {
  const { recipe, terms } = model;
  const inputs = new Map(recipe.inputs.map((input) => [input.name, input]));
  const byColumn = featuresByColumn(recipe);
  const byFeature = recipe.features.map((): number[] => []);
  terms.forEach(({ feature }, position) => feature !== null && byFeature[feature].push(position));
  const termsOf = (feature: number): Term[] => byFeature[feature].map((position) => terms[position]);
  return {
    model,
    family: familyFor(model.target),
    inputs,
    /** Each column's position among the recipe's inputs. */
    positions: new Map(recipe.inputs.map(({ name }, position) => [name, position])),
    bases: basesOf(recipe),
    /** For each column, the positions of the features that read it. */
    byColumn,
    /** For each feature, the positions of its terms in the model's, class by class. */
    byFeature,
    termsOf,
    observed: new Map(model.observed?.map((column) => [column.name, column])),
    /** The term that is a number column as it stands, which tells the column's mean and deviation. */
    plainTerm(column: string): Term | undefined {
      const firsts = byColumn.get(column)!.map((feature) => terms[byFeature[feature][0]] as Term | undefined);
      return firsts.find((term) => term?.name === column);
    },
  };
}

export type ModelIndex = ReturnType<typeof indexModel>;
