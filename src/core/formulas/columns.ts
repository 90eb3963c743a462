// Computed columns, made from their definitions and a table's own columns.
import { compute } from '../design/compute';
import { sharedIntegers } from '../math/shared';
import type { CategoryInput, Source } from '../results/recipe';
import { asCategory } from '../table/as-category';
import { categoryColumn, nameCellsFor } from '../table/levels';
import { measure } from '../table/measure';
import { mergeSpellings } from '../table/spellings';
import type { CategoryColumn, Column, Heading } from '../table/table';
import { writtenLabels } from '../table/written';
import type { Team } from '../team';
import type { Definition, Definitions } from './definitions';
import { evaluate, type Run, type Texts, type Values } from './evaluate';
import type { Formula } from './formula';
import { sourceValues } from './sources';

export const onEveryRow =
  (team: Team, rows: number): Run =>
  (expression, cells) =>
    compute(team, [expression], cells, rows);

/** Works out formulas on one table. Each computed column that they use is worked out once. */
export function evaluator(definitions: Definitions, columnOf: (source: Source) => Column, merging: boolean, run: Run) {
  const known = new Map<string, Values>();

  function of({ formula, sources, earlier }: Definition, part: Formula = formula): Values {
    earlier.forEach(column);
    return evaluate(
      part,
      ({ kind, name }) => {
        const source = sources.find((source) => source.name === name);
        if (!source) return known.get(name)!;
        if (kind === 'hour') return sourceValues(source, columnOf(source), merging, true);
        if (!known.has(name)) known.set(name, sourceValues(source, columnOf(source), merging));
        return known.get(name)!;
      },
      run,
    );
  }

  function column(name: string): Values {
    if (!known.has(name)) known.set(name, of(definitions.column(name)));
    return known.get(name)!;
  }

  return { of, column };
}

export type Evaluator = ReturnType<typeof evaluator>;

/** How a computed column's values are taken. */
export interface Taking {
  /** Numbers are to be levels. */
  asCategory: boolean;
  /** In training, whether its spellings are merged. In prediction, the input whose levels it is to match. */
  levels: { merge: boolean } | CategoryInput;
}

/** The texts that some row has become levels. In training only an empty one is missing, so a formula may give "n/a". */
function textColumn(heading: Heading, { codes: given, texts }: Texts, { levels }: Taking): CategoryColumn {
  const tallies = new Int32Array(texts.length + 1);
  for (let row = 0; row < given!.length; row++) tallies[given![row] + 1]++;
  const positions = new Map<string, number>();
  const counts: number[] = [];
  const recoded = new Int32Array(tallies.length).fill(-1);
  texts.forEach((written, code) => {
    if (tallies[code + 1] === 0) return;
    const text = written.trim();
    if (!positions.has(text)) positions.set(text, counts.push(0) - 1);
    counts[(recoded[code + 1] = positions.get(text)!)] += tallies[code + 1];
  });
  const codes = sharedIntegers(given!.length);
  for (let row = 0; row < codes.length; row++) codes[row] = recoded[given![row] + 1];
  const cells = [...positions.keys()];
  if (!('merge' in levels)) return categoryColumn(heading, codes, nameCellsFor(levels, cells, '.'));
  const named = cells.map((cell) => cell || null);
  const naming = levels.merge ? mergeSpellings(named, counts).naming : named;
  return { ...categoryColumn(heading, codes, naming), written: writtenLabels(cells, naming) };
}

/** It has the place of its first source in the file, and so its findings are marked there. */
export function computedColumn(name: string, madeOf: Column['madeOf'] & {}, values: Values, taking: Taking): Column {
  const { field, headerField } = madeOf.sources[0];
  const heading = { name, unnamed: false, field, headerField, madeOf };
  if ('texts' in values) return textColumn(heading, values, taking);
  const column = { ...heading, kind: 'number', values, decimal: '.', ...measure(values) } as const;
  return taking.asCategory ? { ...asCategory(column), madeOf } : column;
}
