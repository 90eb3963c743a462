// A model as the panel is sent it: one page of its table, one chart, and none of its other large parts.
import { coefficientTable } from '../../core/explain/coefficient-table';
import { effectChart } from '../../core/explain/effect-chart';
import { indexModel } from '../../core/explain/model-index';
import { ROUND_UNITS } from '../../core/explain/units';
import { columnsRead } from '../../core/formulas/stored';
import { rowPredictor } from '../../core/prediction/row';
import type { Model, Term } from '../../core/results/model';
import type { Input } from '../../core/results/recipe';
import type { ColumnReport } from '../../core/results/report';
import { LEVELS_SENT } from '../../panel-limits';
import { ROWS_PER_PAGE, type ChartRequest, type ModelView, type OpenChart, type TermQuery } from '../../protocol';

export const FIRST_PAGE: TermQuery = {
  sort: 'importance',
  descending: true,
  units: ROUND_UNITS,
  open: [],
  swapped: [],
  filter: '',
  offset: 0,
};

/** The typical level is always among those sent, since the what-if form starts from it. */
function shortened(input: Input): Input {
  if (input.kind === 'number' || input.levels.length <= LEVELS_SENT) return input;
  const levels = input.levels.slice(0, LEVELS_SENT);
  return { ...input, levels: levels.includes(input.typical) ? levels : levels.with(-1, input.typical) };
}

/** The function again, but it works only when its argument is another object than the last time. */
function keepingLast<Argument, Value>(make: (argument: Argument) => Value): (argument: Argument) => Value {
  let last: { argument: Argument; value: Value } | undefined;
  return (argument) => (last?.argument === argument ? last! : (last = { argument, value: make(argument) })).value;
}

/** Every state asks again, and most often for the same page and chart. */
export function viewerOf(model: Model, columns: ColumnReport[]) {
  const { recipe, terms, covariance: _covariance, observed: _observed, ...rest } = model;
  const index = indexModel(model);
  const describe = coefficientTable(index, columns);
  const inputs = recipe.inputs.map(shortened);
  const asked = recipe.formulas && columnsRead(recipe).map(shortened);
  let predictor: ReturnType<typeof rowPredictor> | undefined;
  return {
    model,
    predict: (values: string[]) => (predictor ??= rowPredictor(model)).typed(values),
    page: keepingLast((query: TermQuery): ModelView => {
      const filter = query.filter.trim().toLowerCase();
      const only = ({ name }: Term, column: string) => [column, name].some((own) => own.toLowerCase().includes(filter));
      const table = describe({ ...query, only: filter ? only : undefined, size: ROWS_PER_PAGE });
      return { ...rest, inputs, asked, terms: { ...table, query, total: terms.length, pageSize: ROWS_PER_PAGE } };
    }),
    chart: keepingLast((request: ChartRequest | null): OpenChart | null => {
      const chart = request && effectChart(index, request.column, request.by);
      return chart && { ...chart, group: request.group };
    }),
  };
}
