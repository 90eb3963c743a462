import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import { forestScene } from '../../../src/core/charts/forest-scene';
import type { TableGroup } from '../../../src/core/explain/descriptions';
import { coefficientGrid } from '../../../src/core/explain/row-cells';
import { question } from '../../../src/core/format';
import type { ModelView, OpenChart, TermQuery } from '../../../src/protocol';
import { Forest } from '../../charts/forest';
import { savePicture } from '../../charts/picture';
import { Icon, Tool } from '../../controls/buttons';
import { Copyable } from '../../controls/copyable';
import { roveRows } from '../../controls/roving';
import { send } from '../../host';
import { EffectChartView } from './effect-chart';
import { useExplanation } from './explanation';
import { FigureCells, NameCell, type Layout, type Scale } from './term-row';

type Sort = TermQuery['sort'];

interface Props extends Omit<Layout, 'inferred'> {
  model: ModelView;
  chart: OpenChart | null;
  ask: (part: Partial<TermQuery>) => void;
}

function Headings({ model, scales, oneLine, ask }: Omit<Props, 'chart'>) {
  const { groups, query } = model.terms;
  const inferred = model.intervals !== null;
  const plotted = groups.flatMap(({ rows }) => rows.map(({ effect, reach }) => ({ effect, reach })));
  const order = (sort: Sort) => (query.sort !== sort ? undefined : query.descending ? 'descending' : 'ascending');

  function sorter(sort: Sort, title: string, by: string, marked = query.sort === sort) {
    const first = sort === 'importance' || sort === 'estimate';
    const [next, descending]: [Sort, boolean] =
      query.sort !== sort ? [sort, first] : query.descending === first ? [sort, !first] : ['file', false];
    return (
      <button
        type="button"
        class="sort"
        title={`Sort by ${by}, reverse, or return to the file's order`}
        onClick={() => ask({ sort: next, descending, offset: 0 })}
      >
        {title}
        {marked && <Icon name={query.descending ? 'arrow-small-down' : 'arrow-small-up'} />}
      </button>
    );
  }

  function figures(scale: Scale) {
    const [name, doubt] = scale === 'odds' ? ['Odds ratio', '95% interval'] : ['Estimate', 'Std. error'];
    // Both scales sort alike, so only the first is marked.
    const sorted = scale === scales[0] ? order('estimate') : undefined;
    return (
      <>
        <th scope="col" aria-sort={sorted}>
          {sorter('estimate', name, "each column's strongest term", sorted !== undefined)}
          {inferred && !oneLine && <small>{doubt}</small>}
        </th>
        {inferred && oneLine && <th scope="col">{doubt}</th>}
      </>
    );
  }

  return (
    <tr>
      <th scope="col" class="text" aria-sort={order('name')}>
        {sorter('name', 'Column', 'name')}
      </th>
      <th scope="col" class="effect" aria-sort={order('importance')}>
        {sorter('importance', 'Effect', 'how much each column moves the predictions')}
        {plotted.some(({ effect, reach }) => effect ?? reach) && <Forest rows={plotted} />}
      </th>
      {scales.map(figures)}
      {inferred && (
        <th scope="col" aria-sort={order('pValue')}>
          {sorter('pValue', 'p', 'p-value')}
        </th>
      )}
    </tr>
  );
}

export function TermTable({ chart, ...props }: Props) {
  const { model, scales, oneLine, ask } = props;
  const { groups, query } = model.terms;
  const inferred = model.intervals !== null;
  const all = groups.flatMap(({ rows }) => rows);
  const { handlers, tooltip } = useExplanation(all);
  const [focused, setFocused] = useState(0);
  const stop = focused < all.length ? focused : 0;

  function toggleChart({ id, columns: [column, by] }: TableGroup) {
    if (column !== undefined) send({ kind: 'chart', request: chart?.group === id ? null : { group: id, column, by } });
  }

  let position = 0;
  function rowsOf(group: TableGroup) {
    const charted = group.columns.length > 0 ? chart?.group === group.id : null;
    return group.rows.map((row, within) => {
      const at = position++;
      const tabIndex = at === stop ? 0 : -1;
      const isControl = ({ target }: Event) => (target as Element).closest('button, label') !== null;
      const classes = [
        within === 0 && 'lead',
        charted !== null && 'charted',
        charted && 'chosen',
        row.term?.estimate === 0 && 'muted',
      ];
      return (
        <tr
          key={within}
          tabIndex={tabIndex}
          class={classes.filter(Boolean).join(' ')}
          onFocusCapture={() => setFocused(at)}
          onClick={(event) => isControl(event) || event.detail > 1 || toggleChart(group)}
          onKeyDown={(event) => event.key === 'Enter' && !event.repeat && !isControl(event) && toggleChart(group)}
          {...handlers(at)}
        >
          <NameCell {...{ group, row, query, tabIndex, charted, ask }} onChart={() => toggleChart(group)} />
          <td />
          <FigureCells {...{ group, row, scales, oneLine, inferred }} />
        </tr>
      );
    });
  }

  function saveForest() {
    const scene = forestScene(groups);
    if (scene) savePicture(`Odds ratios: ${question(model.target)}`, scene);
  }
  /** As on view: an estimate is for its row's comparison, and a folded row has its range. */
  function grid() {
    const filled = all.filter((row) => row.term ?? row.effect ?? row.test ?? row.reach);
    const rows = filled.map((row) => ({ ...row, term: row.term && { ...row.term, ...row.effect } }));
    return coefficientGrid(rows, model.intervals).cells;
  }
  const camera = all.some(({ effect, reach }) => effect ?? reach) && (
    <Tool icon="device-camera" label="Save as a picture: Forest plot" onClick={saveForest} />
  );

  return (
    <Copyable label="Coefficients" grid={grid} tools={camera}>
      <div class="scroll">
        <table aria-label="Coefficients" class={oneLine ? 'terms one-line' : 'terms'}>
          <thead>
            <Headings {...props} />
          </thead>
          <tbody onKeyDown={roveRows}>
            {groups.map((group) => (
              <Fragment key={group.id}>
                {rowsOf(group)}
                {chart?.group === group.id && (
                  <tr class="chart" tabIndex={-1}>
                    <td colSpan={2 + scales.length * (inferred && oneLine ? 2 : 1) + +inferred}>
                      <EffectChartView chart={chart} columns={group.columns} />
                    </td>
                  </tr>
                )}
              </Fragment>
            ))}
          </tbody>
        </table>
        {tooltip}
      </div>
    </Copyable>
  );
}
