// A model's computed columns, worked out on the rows that it is to score.
import type { Input, Recipe, Source } from '../results/recipe';
import { matchNames } from '../selection/names';
import type { Column, Table } from '../table/table';
import type { Team } from '../team';
import { computedColumn, evaluator, onEveryRow } from './columns';
import type { Run } from './evaluate';
import { formulaOf, storedDefinitions } from './stored';

/** Those of the wanted columns that are computed, and whose sources are all among `columns`. */
export function computeInputs(recipe: Recipe, wanted: Input[], columns: Column[], run: Run): Column[] {
  if (!recipe.formulas) return [];
  const { sources } = recipe.formulas;
  const positions = matchNames(
    sources.map(({ name }) => name),
    columns.map(({ name }) => name),
  );
  const columnOf = (source: Source) => columns[positions[sources.indexOf(source)]];
  const definitions = storedDefinitions(recipe);
  const values = evaluator(definitions, columnOf, recipe.mergeSpellings, run);
  return wanted.flatMap((input) => {
    const { name } = input;
    if (formulaOf(recipe, name) === undefined) return [];
    const { sources: needed, earlier } = definitions.column(name);
    if (!needed.every(columnOf)) return [];
    const isCategory = input.kind === 'category';
    const taking = { asCategory: isCategory, levels: isCategory ? input : { merge: false } };
    return [computedColumn(name, { sources: needed.map(columnOf), earlier }, values.column(name), taking)];
  });
}

/** A computed column takes the place of one of the file's own that has its name. */
export function withComputedInputs(team: Team, table: Table, recipe: Recipe, wanted: Input[]): Table {
  if (!recipe.formulas) return table;
  const computed = computeInputs(recipe, wanted, table.columns, onEveryRow(team, table.rows));
  const names = new Set(computed.map(({ name }) => name));
  return { ...table, columns: [...table.columns.filter(({ name }) => !names.has(name)), ...computed] };
}
