import { useState } from 'preact/hooks';
import { eventText, percent } from '../../../src/core/format';
import type { Analyses, PredictedRow } from '../../../src/core/results/on-request';
import { Icon, Link } from '../../controls/buttons';
import { choicesOf, Select } from '../../controls/fields';
import { Pager } from '../../controls/pager';
import { Bar, Table, type Column } from '../../controls/table';
import { command, send, useRemembered } from '../../host';
import { Analysis, type ViewProps } from '../analysis';

type Order = Analyses['rows']['order'];

const ROWS_PER_PAGE = 50;
const ORDERS: Record<Order, string> = {
  file: 'As in the file',
  worst: 'Worst misses first',
  highest: 'Highest probability first',
  lowest: 'Lowest probability first',
};

const PROBABILITY_COLUMNS: Column<PredictedRow>[] = [
  { title: 'Line', text: true, cell: (row) => <span class="link">{row.line + 1}</span> },
  {
    title: 'Probability',
    cell: (row) => (
      <>
        {percent(row.probability).replace(/^\d+(?=%)/, '$&.0')} <Bar to={row.probability} />
      </>
    ),
  },
];

const CLASS_COLUMNS: Column<PredictedRow>[] = [
  {
    title: 'Predicted',
    text: true,
    cell: (row) => (
      <>
        {row.predicted === row.actual ? (
          <Icon name="check" label="right" />
        ) : (
          <Icon name="close missed" label="wrong" />
        )}{' '}
        {row.predicted}
      </>
    ),
  },
  { title: 'Actual', text: true, cell: (row) => row.actual },
];

/** A row of many trials has no one class to be right or wrong about. */
const TRIAL_COLUMNS: Column<PredictedRow>[] = [{ title: 'Events', cell: (row) => row.actual }];

export function Rows({ state, model }: ViewProps) {
  const [order, setOrder] = useRemembered<Order>('order', 'file');
  const [offset, setOffset] = useState(0);
  const event = eventText(model.target);
  function sort(order: Order) {
    setOrder(order);
    setOffset(0);
  }
  return (
    <>
      <div class="row apart">
        <Select live label="Order" value={order} choices={choicesOf(ORDERS)} onChange={sort} />
        <Link onClick={() => command('predictFile')}>Score another file…</Link>
      </div>
      <Analysis state={state} request={{ kind: 'rows', order, offset, count: ROWS_PER_PAGE }}>
        {(page) => (
          <>
            <div class="row">
              <p class="caption grow">
                {page.heldOut ? 'Held-out' : 'Training'} probability{' '}
                {event === null ? 'of the predicted class' : `that ${event}`}
                {page.total < model.data.rowsUsed && ', for the rows that were held out to judge the search'}. Click a
                row to go to its line.
              </p>
              <Pager
                items="predictions"
                offset={page.offset}
                size={ROWS_PER_PAGE}
                total={page.total}
                onChange={setOffset}
              />
            </div>
            <Table
              label="Predictions"
              rows={page.rows}
              onPick={({ line }) => send({ kind: 'revealLine', line })}
              columns={[
                ...PROBABILITY_COLUMNS,
                ...(model.target.family === 'trials' ? TRIAL_COLUMNS : CLASS_COLUMNS),
                ...page.columns.map((title, at) => ({
                  title,
                  text: true,
                  cell: (row: PredictedRow) => <span class="muted">{row.cells[at]}</span>,
                })),
              ]}
            />
          </>
        )}
      </Analysis>
    </>
  );
}
