// The cells of one row of the coefficient table.
import type { TableGroup, TableRow } from '../../../src/core/explain/descriptions';
import { namesOf } from '../../../src/core/explain/row-cells';
import { counted, pValue, ratioOf, significant } from '../../../src/core/format';
import type { TermQuery } from '../../../src/protocol';
import { Icon } from '../../controls/buttons';
import { figure } from '../../wording';
import { Sparkline } from './sparkline';
import { UnitControl } from './unit';

export type Scale = 'odds' | 'estimate';

export interface Layout {
  scales: Scale[];
  /** An uncertainty stands beside its figure, and otherwise under it. */
  oneLine: boolean;
  /** The model has intervals and p-values. */
  inferred: boolean;
}

/** Where a long name may wrap: after an underscore or a dot, and before a capital within a word. */
const WITHIN_A_NAME = /(?<=[_.])(?=\p{L})|(?<=\p{Ll})(?=\p{Lu})/u;

const NOTHING = { comparison: '', unit: null };

/** The row whose comparison all of its kind share. Their heading then says it once. */
function sharedComparison({ rows: [lead, first, ...others] }: TableGroup): TableRow | null {
  if (lead.kind !== 'heading' || !first || (first.kind === 'term' && lead.comparison)) return null;
  return others.every(({ kind, comparison }) => kind !== first.kind || comparison === first.comparison) ? first : null;
}

const toggled = (ids: string[], id: string) => (ids.includes(id) ? ids.filter((own) => own !== id) : [...ids, id]);

interface NameProps {
  group: TableGroup;
  row: TableRow;
  query: TermQuery;
  /** Only the row that has the table's stop of the Tab key lets it into its buttons. */
  tabIndex: number;
  /** Null where the group has no chart. */
  charted: boolean | null;
  onChart: () => void;
  ask: (part: Partial<TermQuery>) => void;
}

export function NameCell({ group, row, query, tabIndex, charted, onChart, ask }: NameProps) {
  const isLead = row === group.rows[0];
  const shared = sharedComparison(group);
  const [name, detail] = namesOf(group, row);
  const saidAbove = !isLead && row.kind === shared?.kind;
  const { comparison, unit } =
    isLead && (shared || group.hasSubgroups) ? (shared ?? NOTHING) : saidAbove ? NOTHING : row;

  function setUnit(column: string, size: number | null) {
    const others = query.units.chosen.filter((own) => own.column !== column);
    ask({ units: { ...query.units, chosen: size === null ? others : [...others, { column, size }] } });
  }
  const link = (text: string, part: Partial<TermQuery>, more: { title?: string; 'aria-expanded'?: boolean }) => (
    <button type="button" class="link" tabIndex={tabIndex} onClick={() => ask(part)} {...more}>
      {text}
    </button>
  );
  const more = group.rows.some(({ kind }) => kind === 'term') && row.kind === 'heading' ? 'more term' : 'term';
  return (
    <th scope="row">
      <div class="term-name">
        <span>{name.split(WITHIN_A_NAME).flatMap((part, at) => (at === 0 ? part : [<wbr key={at} />, part]))}</span>{' '}
        <small>
          {detail && `${detail} `}
          {unit && <UnitControl unit={unit} tabIndex={tabIndex} onChange={(size) => setUnit(unit.column, size)} />}
          {comparison.slice(unit?.text.length)}
        </small>{' '}
        {isLead &&
          group.hasSubgroups &&
          link(
            'Swap',
            { swapped: toggled(query.swapped, group.id) },
            { title: `Show ${group.columns.toReversed().join(' by ')}` },
          )}{' '}
        {isLead &&
          group.folded > 0 &&
          link(
            group.open ? 'Fold' : counted(group.folded, more),
            { open: toggled(query.open, group.id) },
            { 'aria-expanded': group.open },
          )}
      </div>
      {isLead && charted !== null && (
        <button type="button" class="opener" tabIndex={-1} aria-label="Chart" aria-expanded={charted} onClick={onChart}>
          <Icon name={charted ? 'chevron-down' : 'chevron-right'} />
        </button>
      )}
    </th>
  );
}

/** Each figure, and its uncertainty. Where there is no odds ratio and no room for both, the estimate takes its place. */
function figuresOf({ effect, term }: TableRow, scale: Scale, scales: Scale[]): [string, string] {
  const { estimate, standardError } = effect ?? term!;
  if (scale === 'estimate') return [significant(estimate), figure(standardError)];
  if (!effect) return ['–', scales.length > 1 ? '' : `estimate ${significant(estimate)}`];
  const { ratio, interval } = ratioOf(effect);
  return [ratio, interval];
}

export function FigureCells({ group, row, scales, oneLine, inferred }: Layout & { group: TableGroup; row: TableRow }) {
  const width = inferred && oneLine ? 2 : 1;
  const p = inferred && <td>{row.pValue === null ? '' : pValue(row.pValue)}</td>;
  if (row.kind === 'heading' || row.kind === 'curve') {
    const what = group.hasSubgroups && row.test && 'interaction';
    return row.curve ? (
      <>
        <td colSpan={width}>
          <Sparkline curve={row.curve} label="Curve" />
        </td>
        {scales.length > 1 && <td colSpan={width} />}
        {p}
      </>
    ) : (
      <>
        <td colSpan={width * scales.length}>
          <small>{what}</small>
        </td>
        {p}
      </>
    );
  }
  return (
    <>
      {scales.map((scale) => {
        const [value, doubt] = figuresOf(row, scale, scales);
        return (
          <>
            <td>
              {value} {width === 1 && doubt !== '–' && <small>{doubt}</small>}
            </td>
            {width === 2 && <td class="muted">{doubt}</td>}
          </>
        );
      })}
      {p}
    </>
  );
}
