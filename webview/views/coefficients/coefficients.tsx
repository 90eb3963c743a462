import { useState } from 'preact/hooks';
import { counted } from '../../../src/core/format';
import type { TermQuery } from '../../../src/protocol';
import { Link } from '../../controls/buttons';
import { Checkbox, Filter } from '../../controls/fields';
import { Pager } from '../../controls/pager';
import { Note } from '../../controls/sections';
import { send, set, useRemembered } from '../../host';
import type { ViewProps } from '../view';
import { Inference } from './inference';
import { TermTable } from './term-table';

const FEW_TERMS = 12;

export function Coefficients({ state, model }: ViewProps) {
  const { query, total, matching, rows, pageSize } = model.terms;
  const [filter, setFilter] = useState(query.filter);
  const [perDeviation, setPerDeviation] = useRemembered('per deviation', true);
  const ask = (part: Partial<TermQuery>) => send({ kind: 'terms', query: { ...query, filter, offset: 0, ...part } });
  const { classes, column } = model.target;
  const pager = (
    <Pager
      items="terms"
      offset={query.offset}
      size={pageSize}
      total={matching}
      onChange={(offset) => ask({ offset })}
    />
  );
  const settled = state.status.kind !== 'working';
  return (
    <>
      {(total > FEW_TERMS || filter) && (
        <div class="row">
          <Filter
            label={`Filter ${counted(total, 'term')}`}
            value={filter}
            onInput={(filter) => {
              setFilter(filter);
              ask({ filter });
            }}
          />
          {pager}
        </div>
      )}
      {rows.length === 0 ? (
        <Note>No term matches.</Note>
      ) : (
        <TermTable model={model} perDeviation={perDeviation} onSort={(sort, descending) => ask({ sort, descending })} />
      )}
      <p class="caption">
        An odds ratio above 1 raises the odds of{' '}
        {classes.length === 2 ? `${column} = ${classes[1]}` : `its class against ${classes[0]}`}, and one below 1 lowers
        them. {model.intervals && 'A hollow point may be no effect at all. '}
        Hover over a row, or move to it by keyboard, for what it means.
      </p>
      <Checkbox checked={perDeviation} onChange={setPerDeviation}>
        Plot per standard deviation (SD), so that columns compare
      </Checkbox>
      {!model.intervals && (settled || state.report?.noInference) && (
        <Note>{state.report?.noInference ?? 'This model has no intervals or p-values.'}</Note>
      )}
      {model.intervals && (
        <p class="caption">
          {model.intervals === 'wald'
            ? "Wald's 95% intervals and p-values. "
            : 'Profile 95% intervals and likelihood-ratio p-values. '}
          {state.source === 'data' && model.intervals === 'wald' && state.options.intervals !== 'profile' && (
            <Link onClick={() => set({ intervals: 'profile' })}>Use profile intervals</Link>
          )}
        </p>
      )}
      <Inference state={state} model={model} />
    </>
  );
}
