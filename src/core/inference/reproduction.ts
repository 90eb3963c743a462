// Records what a script needs to repeat a fit.
import { isUnscaled } from '../fit/penalty';
import { isPenalised, type Plan } from '../fit/plan';
import { LIMITS } from '../limits';
import type { Recipe } from '../results/recipe';
import type { Reproduction, WrittenColumn } from '../results/reproduction';
import { columnFinder } from '../selection/names';
import { fileRowsOf } from '../selection/trials';
import { codeValues } from '../table/missing-codes';
import type { Column } from '../table/table';

/** Undefined for a model that is too large for a script. */
export function reproductionOf(plan: Plan, recipe: Recipe): Reproduction | undefined {
  const { options, design, scalesIndicators } = plan;
  const { table, inputs, target, weights, trials, groups } = fileRowsOf(plan.selection);
  if (!table.written || design.terms.length > LIMITS.scriptTerms) return undefined;
  const { file, named } = table.written;
  const find = columnFinder(table);
  const sources = new Map(table.sources?.map((source) => [source.name, source]));
  const modelled = new Set<Column | null | undefined>([...inputs, target.column, weights, trials, groups?.column]);
  for (const { column } of options.excludeRows) modelled.add(find(column, 'excludeRows'));

  function describe(column: Column): WrittenColumn {
    const { name, field, madeOf, written, missing } = column;
    const numbers = column.kind === 'number' || (column.kind === 'category' && column.numeric);
    const missingCodes = numbers ? codeValues(column.missingCodes).map(String) : [];
    // A model holds no names or free text, in any spelling.
    const source = sources.get(name);
    const isUnlisted = source?.kind === 'category' && source.levels.length === 0;
    const { spellings, ...rest } = written ?? {};
    return {
      name,
      ...(!madeOf && { field }),
      ...(!madeOf && !named[field] && { renamed: true }),
      ...(numbers && { numbers }),
      ...(missingCodes.length > 0 && { missingCodes }),
      ...(missing > 0 && { incomplete: true }),
      ...rest,
      ...(spellings && (!isUnlisted || modelled.has(column)) && column !== groups?.column && { spellings }),
    };
  }

  const described = new Set(recipe.formulas?.sources.map(({ name }) => name));
  const others = [...sources.values()].filter(({ name }) => !described.has(name));
  const unscaled = isPenalised(plan) ? design.terms.filter((term) => isUnscaled(design, term, scalesIndicators)) : [];
  return {
    file,
    columns: table.columns
      .filter((column) => modelled.has(column) || column.madeOf || sources.has(column.name))
      .map(describe),
    ...(others.length > 0 && { sources: others }),
    ...(target.pooled.length > 0 && { pooled: target.pooled.map(({ label }) => label) }),
    ...(unscaled.length > 0 && { unscaledTerms: unscaled.map(({ index }) => index) }),
  };
}
