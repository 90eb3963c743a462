import { useMemo, useState } from 'preact/hooks';
import type { TableSummary } from '../../src/core/results/report';
import type { PanelState } from '../../src/protocol';
import { Link } from '../controls/buttons';
import { Filter } from '../controls/fields';
import { usePage } from '../controls/pager';
import { change, set } from '../host';
import { ColumnItem } from './column-item';
import { columnUses } from './column-use';
import { Formulas } from './formulas';

const COLUMNS_PER_PAGE = 25;
const FEW_COLUMNS = 8;

export function Columns({ state, table }: { state: PanelState; table: TableSummary }) {
  const { options, report, model } = state;
  const [filter, setFilter] = useState('');
  const useOf = useMemo(
    () => columnUses(options, model?.options ?? options, report?.columns ?? []),
    [options, model, report],
  );
  const wanted = filter.trim().toLowerCase();
  const matching = table.columns.filter(({ name }) => name.toLowerCase().includes(wanted));
  const { page, pager } = usePage(matching, COLUMNS_PER_PAGE, 'columns');
  const withRole = (role: string) => matching.map(({ name }) => name).filter((name) => useOf(name).role === role);
  return (
    <>
      <Formulas state={state} table={table} />
      {table.columns.length > FEW_COLUMNS && (
        <div class="row">
          <Filter label="Filter columns" value={filter} onInput={setFilter} />
          <Link
            title={wanted ? 'Use every matching column' : 'Use every usable column'}
            onClick={() =>
              wanted ? change({ kind: 'use', columns: withRole('left-out') }) : set({ features: null, exclude: null })
            }
          >
            All
          </Link>
          <Link
            title="Leave out every column listed"
            onClick={() => change({ kind: 'leaveOut', columns: withRole('feature') })}
          >
            None
          </Link>
        </div>
      )}
      <ul class="columns">
        {page.map((column) => (
          <ColumnItem
            key={column.name}
            column={column}
            use={useOf(column.name)}
            options={options}
            input={model?.inputs.find((input) => input.name === column.name)}
          />
        ))}
      </ul>
      {matching.length === 0 && <p class="muted">No column matches.</p>}
      {pager}
    </>
  );
}
