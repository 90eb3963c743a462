import { useRef, useState } from 'preact/hooks';
import { coefficientNotes, hasIndependentRows } from '../../../src/core/explain/collection';
import { eventText } from '../../../src/core/format';
import type { ModelView, TermQuery } from '../../../src/protocol';
import { Link } from '../../controls/buttons';
import { Checkbox, Filter } from '../../controls/fields';
import { Pager } from '../../controls/pager';
import { Note } from '../../controls/sections';
import { send, set, useRemembered } from '../../host';
import { useWiderThan } from '../../layout';
import type { ViewProps } from '../analysis';
import { Inference } from './inference';
import { TermTable, type Scale } from './term-table';

const FEW_TERMS = 15;
/** The widths from which the table has room for both scales, and for one line to a row. */
const BOTH_SCALES = 570;
const ONE_LINE = 840;

/** What an odds ratio means. Ordered classes have a note of their own. */
function oddsText(target: ModelView['target']): string {
  if (target.family === 'ordinal') return '';
  const odds = eventText(target);
  const of = odds === null ? `of its class against ${target.classes[0]}` : `that ${odds}`;
  return `An odds ratio above 1 raises the odds ${of}, and one below 1 lowers them.`;
}

function intervalsText({ intervals, target }: ModelView): string {
  if (intervals === 'wald') return "Wald's 95% intervals and p-values.";
  return `Profile 95% intervals and likelihood-ratio p-values${target.family === 'ordinal' ? ", but Wald's for the cuts" : ''}.`;
}

export function Coefficients({ state, model }: ViewProps) {
  const { query, total, matching, rows, pageSize } = model.terms;
  const [filter, setFilter] = useState(query.filter);
  const [perDeviation, setPerDeviation] = useRemembered('per deviation', true);
  const [scale, setScale] = useRemembered<Scale>('scale', 'odds');
  const frame = useRef<HTMLDivElement>(null);
  const both = useWiderThan(frame, BOTH_SCALES);
  const oneLine = useWiderThan(frame, ONE_LINE);
  const ask = (part: Partial<TermQuery>) => send({ kind: 'terms', query: { ...query, filter, offset: 0, ...part } });
  const filtered = total > FEW_TERMS || filter !== '';
  const settled = state.status.kind !== 'working';
  return (
    <div ref={frame} class="section">
      {!model.intervals && (settled || state.report?.noInference) && (
        <Note>{state.report?.noInference ?? 'This model has no intervals or p-values.'}</Note>
      )}
      <div class="row apart" hidden={both && !filtered}>
        {filtered && (
          <Filter
            label="Filter terms"
            value={filter}
            onInput={(filter) => {
              setFilter(filter);
              ask({ filter });
            }}
          />
        )}
        {!both && (
          <Link repeatable onClick={() => setScale(scale === 'odds' ? 'estimate' : 'odds')}>
            {scale === 'odds' ? 'Show estimates' : 'Show odds ratios'}
          </Link>
        )}
        <Pager
          items="terms"
          offset={query.offset}
          size={pageSize}
          total={matching}
          onChange={(offset) => ask({ offset })}
        />
      </div>
      {rows.length === 0 ? (
        <Note>No term matches.</Note>
      ) : (
        <TermTable
          model={model}
          scales={both ? ['odds', 'estimate'] : [scale]}
          oneLine={oneLine}
          perDeviation={perDeviation}
          onSort={(sort, descending) => ask({ sort, descending })}
        />
      )}
      <p class="caption">
        {[oddsText(model.target), ...coefficientNotes(model)].join(' ')}{' '}
        {model.intervals && 'A hollow point may be no effect at all. '}
        Hover over a row, or move to it by keyboard, for what it means.
      </p>
      <Checkbox checked={perDeviation} onChange={setPerDeviation}>
        Plot per standard deviation (SD), so that columns compare
      </Checkbox>

      {model.intervals && (
        <p class="caption">
          {intervalsText(model)}{' '}
          {state.source === 'data' &&
            model.intervals === 'wald' &&
            hasIndependentRows(model) &&
            state.options.intervals !== 'profile' && (
              <Link onClick={() => set({ intervals: 'profile' })}>Use profile intervals</Link>
            )}
        </p>
      )}
      <Inference state={state} model={model} />
    </div>
  );
}
