// The formulas that a model keeps: their text, and how the columns that they read were read in training.
// The text is parsed and checked again wherever it is used, so a model file can say nothing that a user could not type.
import type { Computed, Options } from '../options/options';
import type { Input, Recipe, Source } from '../results/recipe';
import type { Selection } from '../selection/selection';
import { definitionsOf, nameFault, type Definitions } from './definitions';
import { FormulaFault } from './parse';
import { withTypical } from './sources';

/** The recipe with the formulas of its inputs and of the outcome, if there are any. `file` has the file's own rows. */
export function withStoredFormulas(recipe: Recipe, file: Selection, options: Options): Recipe {
  const { table, inputs, target, weights, trials, groups, sample } = file;
  const made = [...inputs, target.column, weights, trials, groups?.column].flatMap((column) =>
    column?.madeOf ? [{ name: column.name, ...column.madeOf }] : [],
  );
  if (made.length === 0) return recipe;
  const needed = new Set(made.flatMap(({ name, earlier }) => [name, ...earlier]));
  const columns = new Set(made.flatMap(({ sources }) => sources));
  const sources = [...columns]
    .sort((a, b) => a.field - b.field)
    .map((column) =>
      withTypical(
        table.sources!.find(({ name }) => name === column.name)!,
        column,
        sample,
      ),
    );
  return { ...recipe, formulas: { computed: options.computed.filter(({ name }) => needed.has(name)), sources } };
}

export function storedDefinitions({ formulas, mergeSpellings }: Recipe): Definitions {
  const sources = new Map(formulas?.sources.map((source) => [source.name, source]));
  const file = { names: [...sources.keys()], sourceOf: (name: string) => sources.get(name)!, mergeSpellings };
  return definitionsOf(formulas?.computed ?? [], file);
}

export const formulaOf = ({ formulas }: Recipe, name: string): string | undefined =>
  formulas?.computed.find((column) => column.name === name)?.formula;

/** The computed columns that one of the file's columns goes into. */
export function madeFrom(recipe: Recipe, source: string): Computed[] {
  const definitions = storedDefinitions(recipe);
  const { computed = [] } = recipe.formulas ?? {};
  return computed.filter(({ name }) => definitions.column(name).sources.some((own) => own.name === source));
}

/** The computed columns that the inputs need, each after those that it is made from. */
export function computedInOrder(recipe: Recipe): Computed[] {
  const definitions = storedDefinitions(recipe);
  const inputs = recipe.inputs.filter(({ name }) => formulaOf(recipe, name) !== undefined);
  const names = new Set(inputs.flatMap(({ name }) => [...definitions.column(name).earlier, name]));
  return Array.from(names, (name) => ({ name, formula: formulaOf(recipe, name)! }));
}

/** What has to be read to have these columns: each that is not computed, and the sources of the others. */
export function columnsRead(recipe: Recipe, wanted: Input[] = recipe.inputs): Source[] {
  if (!recipe.formulas) return wanted;
  const definitions = storedDefinitions(recipe);
  const isComputed = ({ name }: Input) => formulaOf(recipe, name) !== undefined;
  const own = wanted.filter((input) => !isComputed(input));
  const sources = new Set(wanted.filter(isComputed).flatMap(({ name }) => definitions.column(name).sources));
  const taken = new Set(own.map(({ name }) => name));
  return [...own, ...recipe.formulas.sources.filter((source) => sources.has(source) && !taken.has(source.name))];
}

/** Whether numbers and texts stand where they belong, when a column is read or computed as `input`. */
const suits = (input: Input, isText: boolean) => isText === (input.kind === 'category' && !input.numeric);

/** The first thing that is wrong with a model file's formulas, as a clause, or null. */
export function formulasFault(recipe: Recipe): string | null {
  const { computed = [], sources = [] } = recipe.formulas ?? {};
  const names = sources.map(({ name }) => name);
  const inputs = new Map(recipe.inputs.map((input) => [input.name, input]));
  const unsuited = sources.find((source) => {
    const input = inputs.get(source.name);
    return (input && !suits(input, source.kind === 'category')) || !suits(source, source.kind === 'category');
  });
  if (unsuited || new Set(names).size < names.length) return 'the columns that its formulas read are not valid';
  if (computed.some((_, position) => nameFault(computed, position, names))) return 'its formulas are not well named';
  const definitions = storedDefinitions(recipe);
  for (const { name } of computed) {
    try {
      const { type } = definitions.column(name).formula;
      if (inputs.has(name) && !suits(inputs.get(name)!, type === 'text'))
        return `its formula of ${name} does not give what its input needs`;
    } catch (error) {
      if (!(error instanceof FormulaFault)) throw error;
      return `its formula of ${name} is not valid (${error.message})`;
    }
  }
  return null;
}
