import { useEffect, useState } from 'preact/hooks';
import { eventText, percent, signed, span } from '../../../src/core/format';
import type { RowPrediction } from '../../../src/core/results/on-request';
import type { Input } from '../../../src/core/results/recipe';
import { LEVELS_SENT } from '../../../src/panel-limits';
import type { ModelView } from '../../../src/protocol';
import { Link } from '../../controls/buttons';
import { Filter, named, Select, TextField } from '../../controls/fields';
import { usePage } from '../../controls/pager';
import { Note, Section } from '../../controls/sections';
import { Bar, Table } from '../../controls/table';
import { command, send } from '../../host';
import { plain } from '../../wording';
import type { ViewProps } from '../analysis';

const INPUTS_PER_PAGE = 30;

const typical = (input: Input) => (input.kind === 'number' ? plain(input.typical) : input.typical);

function Entry({ input, value, onChange }: { input: Input; value: string; onChange: (value: string) => void }) {
  if (input.kind === 'category' && input.levels.length > 0 && input.levels.length < LEVELS_SENT) {
    return (
      <Select
        live
        label={input.name}
        hint={input.name}
        value={value}
        choices={named(input.levels)}
        onChange={onChange}
      />
    );
  }
  const range = input.kind === 'number' ? span([input.minimum, input.maximum], plain) : undefined;
  return (
    <TextField
      label={input.name}
      hint={range && `${input.name}: ${range} in training`}
      placeholder={range}
      value={value}
      onInput={onChange}
    />
  );
}

function Answer({ prediction, target }: { prediction: RowPrediction; target: ModelView['target'] }) {
  const { label, probability, interval, probabilities } = prediction;
  const { column, classes, family } = target;
  const event = eventText(target);
  return (
    <div class="answer" role="status" aria-label="Prediction">
      <p>
        <strong>{probability === null ? '–' : percent(probability)}</strong>{' '}
        {label === null ? 'This row has no probability.' : `that ${event ?? `${column} = ${label}`}`}
      </p>
      <Bar to={probability ?? 0} />
      {label !== null && (
        <p class="caption">
          {family !== 'trials' && `Predicted: ${label}. `}
          {interval && `95% interval ${span(interval, percent)}. `}
          {event === null && classes.map((name, at) => `${name} ${percent(probabilities[at])}`).join(' · ')}
        </p>
      )}
      {prediction.notes.map((note, at) => (
        <Note key={at} icon="warning">
          {note}
        </Note>
      ))}
    </div>
  );
}

function Contributions({ rows, ordered }: { rows: RowPrediction['contributions']; ordered: boolean }) {
  const largest = rows.reduce((most, row) => Math.max(most, Math.abs(row.logOdds)), 0.1);
  return (
    <Section title="What pushes it" detail={`${ordered ? 'towards higher classes, ' : ''}against an average row`}>
      <Table
        label="Contributions"
        rows={rows}
        columns={[
          {
            title: 'Feature',
            text: true,
            cell: (row) => (
              <>
                {row.name} <span class="muted">{row.value}</span>
              </>
            ),
          },
          {
            title: 'Log-odds',
            cell: ({ logOdds }) => (
              <>
                {signed(logOdds)}{' '}
                <Bar from={0.5} to={0.5 + logOdds / (2 * largest)} tone={logOdds > 0 ? 'up' : 'down'} />
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}

export function WhatIf({ state, model }: ViewProps) {
  const inputs = model.asked ?? model.inputs;
  const { whatIf } = state;
  // By name, so that what was entered outlives a refit with other columns.
  const [entered, setEntered] = useState(() => new Map(whatIf?.values.map((value, at) => [inputs[at]?.name, value])));
  const [filter, setFilter] = useState('');
  const valueOf = (input: Input) => entered.get(input.name) ?? typical(input);
  const values = inputs.map(valueOf);
  useEffect(() => send({ kind: 'whatIf', values }), [JSON.stringify(values)]);

  const matching = inputs.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const { page, pager } = usePage(matching, INPUTS_PER_PAGE, 'inputs');
  return (
    <>
      {whatIf && <Answer prediction={whatIf.prediction} target={model.target} />}
      <div class="plots">
        <Section title="Values">
          {inputs.length > INPUTS_PER_PAGE && <Filter label="Filter inputs" value={filter} onInput={setFilter} />}
          <div class="form">
            {page.map((input) => (
              <Entry
                key={input.name}
                input={input}
                value={valueOf(input)}
                onChange={(value) => setEntered(new Map(entered).set(input.name, value))}
              />
            ))}
          </div>
          {pager}
          <div class="row apart">
            <Link onClick={() => setEntered(new Map())}>Reset to typical values</Link>
            <Link onClick={() => command('predictFile')}>Score a file…</Link>
          </div>
        </Section>
        {whatIf && whatIf.prediction.contributions.length > 0 && (
          <Contributions rows={whatIf.prediction.contributions} ordered={model.target.family === 'ordinal'} />
        )}
      </div>
    </>
  );
}
