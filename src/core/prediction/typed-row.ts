// A row that someone typed, as a model's inputs. A computed input is worked out from what was typed for its sources.
import { computeRow } from '../design/compute';
import { computeInputs } from '../formulas/scoring';
import { columnsRead } from '../formulas/stored';
import type { Recipe, Source } from '../results/recipe';
import { unquoted } from '../table/labels';
import { categoryColumn, nameCellsFor } from '../table/levels';
import { measure } from '../table/measure';
import { isMissingCode } from '../table/missing-codes';
import type { Column } from '../table/table';
import { columnBinder, doubtsOfRow, type Binding, type Remark } from './cells';
import { typedNumber, typedValueReader } from './typed-value';

function columnOfOne(source: Source, field: number, typed: string): Column {
  const heading = { name: source.name, unnamed: false, field, headerField: field };
  const text = typed.trim();
  if (source.kind === 'category' && !source.numeric) {
    const naming = isMissingCode(source, text) ? [null] : nameCellsFor(source, [text], '.');
    return categoryColumn(heading, Int32Array.of(0), naming);
  }
  const values = Float64Array.of(typedNumber(source, unquoted(text)));
  return { ...heading, kind: 'number', values, decimal: '.', ...measure(values) };
}

/** `values` are in the order of `columnsRead`. */
export function bindTyped(recipe: Recipe, values: string[]): { bindings: Binding[]; remarks: Remark[] } {
  const read = typedValueReader(recipe);
  const asked = columnsRead(recipe);
  const typed = new Map(asked.map((source, at) => [source.name, read(source, values[at] ?? '')]));
  const remarks = [...typed.values()].flatMap((binding) => binding.remarks);
  const computed = new Map<string, Binding>();
  const columns = recipe.formulas ? asked.map((source, at) => columnOfOne(source, at, values[at] ?? '')) : [];
  const bind = columnBinder(recipe);

  for (const column of computeInputs(recipe, recipe.inputs, columns, (part, cells) => computeRow([part], cells))) {
    const binding = bind(
      recipe.inputs.find(({ name }) => name === column.name)!,
      column,
    );
    computed.set(column.name, binding);
    remarks.push(...doubtsOfRow([binding], 0, values));
  }
  return { bindings: recipe.inputs.map(({ name }) => computed.get(name) ?? typed.get(name)!), remarks };
}
