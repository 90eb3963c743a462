import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { pValue, significant } from '../../../src/core/format';
import type { ModelView, TermQuery, TermRow } from '../../../src/protocol';
import { effectOf } from '../../charts/effects';
import { Forest } from '../../charts/forest';
import { Icon } from '../../controls/buttons';
import { roveRows } from '../../controls/roving';
import { useWiderThan } from '../../layout';
import { figure, span } from '../../wording';
import { useExplanation } from './explanation';

/** Below this width each row has two lines, so that no figure has to go. */
const ONE_LINE_WIDTH = 800;

type Sort = TermQuery['sort'];

/** exp() overflows for a column in tiny units, where the estimate still has its digits. */
function oddsRatio(logOdds: number): string {
  if (Math.abs(logOdds) > 200) return logOdds > 0 ? '>1e86' : '<1e-86';
  const ratio = Math.exp(logOdds);
  // 1.0003 must not read as 1.00.
  const digits = Math.min(6, Math.max(3, 1 + Math.ceil(-Math.log10(Math.abs(logOdds)))));
  return logOdds === 0 ? '1' : significant(ratio, digits);
}

function against(term: TermRow): string {
  const basis = term.feature === null ? 'baseline odds' : term.reference === null ? 'per unit' : `vs ${term.reference}`;
  return term.estimate === 0 && term.feature !== null ? 'shrunk to zero' : basis;
}

interface Props {
  model: ModelView;
  perDeviation: boolean;
  onSort: (sort: Sort, descending: boolean) => void;
}

export function TermTable({ model, perDeviation, onSort }: Props) {
  const { rows, query } = model.terms;
  const frame = useRef<HTMLDivElement>(null);
  const wide = useWiderThan(frame, ONE_LINE_WIDTH);
  const { handlers, tooltip } = useExplanation(rows);
  const rowHeight = wide ? 26 : 38;
  const inferred = model.intervals !== null;

  function sorter(sort: Sort, title: string) {
    const first = sort === 'effect' || sort === 'estimate';
    const active = query.sort === sort;
    const again = () => (query.descending === first ? onSort(sort, !first) : onSort('file', false));
    return (
      <button
        type="button"
        class="sort"
        title="Sort, reverse, or return to the file's order"
        onClick={active ? again : () => onSort(sort, first)}
      >
        {title}
        {active && <Icon name={query.descending ? 'arrow-small-down' : 'arrow-small-up'} />}
      </button>
    );
  }

  const heading = (kind: string, sorts: Sort[], content: ComponentChildren) => (
    <th
      scope="col"
      class={kind}
      aria-sort={sorts.includes(query.sort) ? (query.descending ? 'descending' : 'ascending') : undefined}
    >
      {content}
    </th>
  );

  /** A figure with its uncertainty: beside it where there is room, else under it. */
  const pair = (value: string, doubt: string) =>
    wide && inferred ? (
      <>
        <td>{value}</td>
        <td class="muted" title={doubt}>
          {doubt}
        </td>
      </>
    ) : (
      <td>
        {value}
        {inferred && <small>{doubt}</small>}
      </td>
    );

  const error = sorter('standardError', wide ? 'Std. error' : 'SE');
  return (
    <div ref={frame} class="scroll">
      <table aria-label="Coefficients" class={wide ? 'terms one-line' : 'terms'}>
        <thead>
          <tr>
            {heading('text term', ['name'], sorter('name', 'Term'))}
            {heading(
              'effect',
              ['effect'],
              <>
                {sorter('effect', perDeviation ? 'Effect per SD' : 'Effect per unit')}
                <Forest effects={rows.map((term) => effectOf(term, perDeviation))} rowHeight={rowHeight} />
              </>,
            )}
            {heading(
              'odds',
              ['estimate'],
              <>
                {sorter('estimate', 'Odds ratio')}
                {inferred && !wide && <small>95% interval</small>}
              </>,
            )}
            {wide && inferred && heading('interval', [], '95% interval')}
            {heading(
              'estimate',
              wide ? [] : ['standardError'],
              <>Estimate{inferred && !wide && <small>{error}</small>}</>,
            )}
            {wide && inferred && heading('estimate', ['standardError'], error)}
            {inferred && heading('p', ['pValue'], sorter('pValue', 'p'))}
          </tr>
        </thead>
        <tbody onKeyDown={roveRows}>
          {rows.map((term, at) => (
            <tr
              key={at}
              tabIndex={at === 0 ? 0 : -1}
              class={term.estimate === 0 ? 'muted' : undefined}
              style={{ height: rowHeight }}
              {...handlers(at)}
            >
              <th scope="row" class="text">
                {term.name}{' '}
                <small>
                  {term.class !== null && <b>{term.class} · </b>}
                  {against(term)}
                </small>
              </th>
              <td />
              {pair(oddsRatio(term.estimate), term.interval ? span(term.interval, oddsRatio) : '–')}
              {pair(significant(term.estimate), figure(term.standardError))}
              {inferred && <td>{figure(term.pValue, pValue)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {tooltip}
    </div>
  );
}
