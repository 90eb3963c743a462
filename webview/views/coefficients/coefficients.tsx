import { useMemo, useRef, useState } from 'preact/hooks';
import { coefficientNotes, hasIndependentRows } from '../../../src/core/explain/collection';
import { eventText, list } from '../../../src/core/format';
import type { ModelView, TermQuery } from '../../../src/protocol';
import { Link } from '../../controls/buttons';
import { choicesOf, Filter, Select } from '../../controls/fields';
import { Pager } from '../../controls/pager';
import { Note } from '../../controls/sections';
import { send, set, useRemembered } from '../../host';
import { useWiderThan } from '../../layout';
import type { ViewProps } from '../analysis';
import { Inference } from './inference';
import type { Scale } from './term-row';
import { TermTable } from './term-table';

const FEW_TERMS = 15;
/** The widths from which the table has room for both scales, and for one line to a row. */
const BOTH_SCALES = 570;
const ONE_LINE = 840;

const UNITS = choicesOf({ round: 'A round unit', one: 'One unit', deviation: 'Standard deviation' });

/** What an odds ratio means. Ordered classes have a note of their own. */
function oddsText(target: ModelView['target']): string {
  if (target.family === 'ordinal') return '';
  const odds = eventText(target);
  const of = odds === null ? `of its class against ${target.classes[0]}` : `that ${odds}`;
  return `An odds ratio above 1 raises the odds ${of}, and one below 1 lowers them.`;
}

function intervalsText({ intervals, target, terms }: ModelView): string {
  if (intervals === 'wald') return "Wald's 95% intervals and p-values.";
  const others = [
    target.family === 'ordinal' && 'the cuts',
    terms.groups.some(({ hasSubgroups }) => hasSubgroups) && 'subgroups',
    terms.groups.some(({ rows }) => rows[0].test) && 'tests of several terms',
  ].filter((other) => other !== false);
  return `Profile 95% intervals and likelihood-ratio p-values${others.length > 0 ? `, but Wald's for ${list(others)}` : ''}.`;
}

export function Coefficients({ state, model }: ViewProps) {
  const { query, total, groups, rows, offset, pageSize } = model.terms;
  const [filter, setFilter] = useState(query.filter);
  const [scale, setScale] = useRemembered<Scale>('scale', 'odds');
  const frame = useRef<HTMLDivElement>(null);
  const both = useWiderThan(frame, BOTH_SCALES);
  const oneLine = useWiderThan(frame, ONE_LINE);
  const ask = (part: Partial<TermQuery>) => send({ kind: 'terms', query: { ...query, filter, offset, ...part } });
  const filtered = total > FEW_TERMS || rows > pageSize || filter !== '';
  const settled = state.status.kind !== 'working';
  const hasNumbers = model.inputs.some(({ kind }) => kind === 'number');
  // It shares a line with other controls, above a long table and below a short one.
  const scaleSwitch = !both && (
    <Link repeatable onClick={() => setScale(scale === 'odds' ? 'estimate' : 'odds')}>
      {scale === 'odds' ? 'Show estimates' : 'Show odds ratios'}
    </Link>
  );
  // The table is slow to draw, and most states leave it as it is.
  const table = useMemo(
    () => (
      <TermTable
        model={model}
        scales={both ? ['odds', 'estimate'] : [scale]}
        oneLine={oneLine}
        chart={state.chart}
        ask={ask}
      />
    ),
    [model.terms, model.intervals, state.chart, both, scale, oneLine, filter],
  );
  return (
    <div ref={frame} class="section">
      {!model.intervals && (settled || state.report?.noInference) && (
        <Note>{state.report?.noInference ?? 'This model has no intervals or p-values.'}</Note>
      )}
      {filtered && (
        <div class="row apart">
          <Filter
            label="Filter terms"
            value={filter}
            onInput={(filter) => {
              setFilter(filter);
              ask({ filter, offset: 0 });
            }}
          />
          {scaleSwitch}
          <Pager items="rows" offset={offset} size={pageSize} total={rows} onChange={(offset) => ask({ offset })} />
        </div>
      )}
      {groups.length === 0 ? <Note>No term matches.</Note> : table}
      <div class="row apart" hidden={!hasNumbers && (filtered || both)}>
        {hasNumbers && (
          <Select
            live
            label="Numbers are per"
            hint="To change one column's unit, click it in the table"
            value={query.units.rule}
            choices={UNITS}
            onChange={(rule) => ask({ units: { rule, chosen: [] } })}
          />
        )}
        {!filtered && scaleSwitch}
      </div>
      <p class="caption">
        {[oddsText(model.target), ...coefficientNotes(model)].join(' ')}{' '}
        {model.intervals && 'A hollow point may be no effect at all. '}
        Hover over a row for what it means, and click it for its chart. {model.intervals && intervalsText(model)}{' '}
        {state.source === 'data' &&
          model.intervals === 'wald' &&
          hasIndependentRows(model) &&
          state.options.intervals !== 'profile' && (
            <Link onClick={() => set({ intervals: 'profile' })}>Use profile intervals</Link>
          )}
      </p>
      <Inference state={state} model={model} />
    </div>
  );
}
