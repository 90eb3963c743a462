import type { ComponentChildren } from 'preact';
import { pValue, ratioWithInterval, significant, span } from '../../../src/core/format';
import type { ModelView, TermQuery, TermRow } from '../../../src/protocol';
import { effectOf } from '../../charts/effects';
import { Forest } from '../../charts/forest';
import { Icon } from '../../controls/buttons';
import { roveRows } from '../../controls/roving';
import { figure } from '../../wording';
import { useExplanation } from './explanation';

type Sort = TermQuery['sort'];
export type Scale = 'odds' | 'estimate';

/** exp() overflows for a column in tiny units, where the estimate still has its digits. */
const isExtreme = (logOdds: number) => Math.abs(logOdds) > 200;
const boundedRatio = (logOdds: number) =>
  isExtreme(logOdds) ? (logOdds > 0 ? '>1e86' : '<1e-86') : significant(Math.exp(logOdds));

/** Each figure, and its uncertainty. */
const FIGURES: Record<Scale, (term: TermRow) => [string, string]> = {
  odds({ estimate, interval }) {
    if ([estimate, ...(interval ?? [])].some(isExtreme)) {
      return [boundedRatio(estimate), interval ? span(interval, boundedRatio) : '–'];
    }
    const texts = ratioWithInterval(Math.exp(estimate), interval?.map(Math.exp) ?? null);
    return [texts.ratio, texts.interval || '–'];
  },
  estimate: (term) => [significant(term.estimate), figure(term.standardError)],
};

/** Only a penalty with an L1 part sets a term to zero. A fit that did not converge may never have left its start. */
const shrinksToZero = ({ method, converged }: ModelView) => converged && (method === 'l1' || method === 'elasticnet');

const isCut = (term: TermRow, { target }: ModelView) => term.feature === null && target.family === 'ordinal';

/** Where the estimates are not on view, a cut's own stands under its name. */
function basis(term: TermRow, model: ModelView, scales: Scale[]): string {
  if (isCut(term, model)) return scales.includes('estimate') ? 'cut' : `cut at ${significant(term.estimate)}`;
  if (term.feature === null) return 'baseline odds';
  if (term.estimate === 0 && shrinksToZero(model)) return 'shrunk to zero';
  if (term.estimate === 0 && !model.converged) return 'not fitted';
  if (term.reference !== null) return `vs ${term.reference}`;
  return term.name === term.column ? 'per unit' : '';
}

/** A long name breaks between its column and its level. */
function Name({ term, model, scales }: { term: TermRow; model: ModelView; scales: Scale[] }) {
  const level = term.level !== null && term.name.endsWith(term.level) ? term.level : '';
  return (
    <div>
      {term.name.slice(0, term.name.length - level.length)}
      <wbr />
      {level}{' '}
      <small>
        {term.class !== null && <b>{term.class} · </b>}
        {basis(term, model, scales)}
      </small>
    </div>
  );
}

interface Props {
  model: ModelView;
  scales: Scale[];
  /** An uncertainty stands beside its figure, and otherwise under it. */
  oneLine: boolean;
  perDeviation: boolean;
  onSort: (sort: Sort, descending: boolean) => void;
}

export function TermTable({ model, scales, oneLine, perDeviation, onSort }: Props) {
  const { rows, query } = model.terms;
  const { handlers, tooltip } = useExplanation(rows);
  const rowHeight = oneLine ? 26 : 38;
  const inferred = model.intervals !== null;

  function sorter(sort: Sort, title: string, marked = query.sort === sort) {
    const first = sort === 'effect' || sort === 'estimate';
    const next = (): [Sort, boolean] =>
      query.sort !== sort ? [sort, first] : query.descending === first ? [sort, !first] : ['file', false];
    return (
      <button
        type="button"
        class="sort"
        title="Sort, reverse, or return to the file's order"
        onClick={() => onSort(...next())}
      >
        {title}
        {marked && <Icon name={query.descending ? 'arrow-small-down' : 'arrow-small-up'} />}
      </button>
    );
  }

  const order = (sort: Sort | null) =>
    query.sort !== sort ? undefined : query.descending ? 'descending' : 'ascending';

  function headings(scale: Scale) {
    const [name, doubt, doubtSort]: [string, ComponentChildren, Sort | null] =
      scale === 'odds'
        ? ['Odds ratio', '95% interval', null]
        : ['Estimate', sorter('standardError', 'Std. error'), 'standardError'];
    // Both scales sort alike, so only the first is marked.
    const sorted = scale === scales[0] ? order('estimate') : undefined;
    return (
      <>
        <th scope="col" aria-sort={sorted ?? (oneLine ? undefined : order(doubtSort))}>
          {sorter('estimate', name, sorted !== undefined)}
          {inferred && !oneLine && <small>{doubt}</small>}
        </th>
        {inferred && oneLine && (
          <th scope="col" aria-sort={order(doubtSort)}>
            {doubt}
          </th>
        )}
      </>
    );
  }

  const cells = ([value, doubt]: [string, string]) => (
    <>
      <td>
        {value} {inferred && !oneLine && <small>{doubt}</small>}
      </td>
      {inferred && oneLine && <td class="muted">{doubt}</td>}
    </>
  );

  return (
    <div class="scroll">
      <table aria-label="Coefficients" class={oneLine ? 'terms one-line' : 'terms'}>
        <thead>
          <tr>
            <th scope="col" class="text" aria-sort={order('name')}>
              {sorter('name', 'Term')}
            </th>
            <th scope="col" class="effect" aria-sort={order('effect')}>
              {sorter('effect', perDeviation ? 'Effect per SD' : 'Effect per unit')}
              <Forest effects={rows.map((term) => effectOf(term, perDeviation))} rowHeight={rowHeight} />
            </th>
            {scales.map(headings)}
            {inferred && (
              <th scope="col" aria-sort={order('pValue')}>
                {sorter('pValue', 'p')}
              </th>
            )}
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
                <Name term={term} model={model} scales={scales} />
              </th>
              <td />
              {scales.map((scale) => cells(scale === 'odds' && isCut(term, model) ? ['–', ''] : FIGURES[scale](term)))}
              {inferred && <td>{figure(term.pValue, pValue)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {tooltip}
    </div>
  );
}
