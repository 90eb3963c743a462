import { count, percent, significant } from '../../../src/core/format';
import type { Comparison } from '../../../src/protocol';
import { Plot } from '../../charts/plot';
import type { Point, Series } from '../../charts/spec';
import { Note, Section } from '../../controls/sections';
import { Table } from '../../controls/table';
import { figure } from '../../wording';
import { TEST_COLUMNS } from '../coefficients/inference';
import { Roc } from '../evaluation/curves';
import { curve, ITERATION } from '../training';

/** Names are long and may repeat, so each compared run also has a letter. */
const letter = (at: number) => String.fromCodePoint(65 + at);

export function ComparisonView({ runs, terms, tests, notices }: Comparison) {
  const lettered = runs.map((run, at) => ({ ...run, label: `${letter(at)}: ${run.name}` }));
  const labelOf = (id: string) => lettered.find((run) => run.id === id)?.label ?? id;
  const lines = (pointsOf: (run: Comparison['runs'][number]) => Point[] | null): Series[] =>
    lettered.flatMap((run, tone) => {
      const points = pointsOf(run);
      return points ? [{ label: run.label, tone, points }] : [];
    });
  const rocs = lines((run) => run.roc);
  const losses = lines(({ trace }) => trace && curve(trace, (point) => point.heldOutLoss));
  const precise = (value: number) => significant(value, 4);
  return (
    <>
      <Section title="Comparison" detail="held-out scores">
        {notices.map((notice, at) => (
          <Note key={at} icon="warning">
            {notice}
          </Note>
        ))}
        <Table
          label="Compared scores"
          rows={lettered}
          columns={[
            { title: 'Run', text: true, cell: (run) => <span class="wrap">{run.label}</span> },
            { title: 'Rows', cell: (run) => count(run.rowsUsed) },
            { title: 'AUC', cell: (run) => figure(run.validation?.auc, precise) },
            { title: 'Accuracy', cell: (run) => figure(run.validation?.accuracy, percent) },
            { title: 'Log loss', cell: (run) => figure(run.validation?.logLoss, precise) },
            { title: 'AIC', cell: (run) => figure(run.aic, precise) },
          ]}
        />
      </Section>
      {tests.length > 0 && (
        <Section title="Nested models" detail="a small p favours the larger">
          <Table
            label="Likelihood-ratio tests"
            rows={tests}
            columns={[
              { title: 'Smaller', text: true, cell: (test) => <span class="wrap">{labelOf(test.smaller)}</span> },
              { title: 'Larger', text: true, cell: (test) => <span class="wrap">{labelOf(test.larger)}</span> },
              ...TEST_COLUMNS,
            ]}
          />
        </Section>
      )}
      <div class="plots">
        {rocs.length > 0 && (
          <Roc summary="On held-out rows. The nearer the top left corner, the better." series={rocs} />
        )}
        {losses.length > 0 && (
          <Plot
            title="Held-out loss"
            summary="Each run's solver, from zero, on its first fold."
            x={ITERATION}
            y={{ title: 'Log loss' }}
            series={losses}
          />
        )}
      </div>
      <Section title="Coefficients side by side">
        <Table
          label="Compared coefficients"
          rows={terms}
          columns={[
            { title: 'Term', text: true, cell: (term) => term.name },
            ...runs.map((run, at) => ({
              title: letter(at),
              hint: run.name,
              cell: (term: Comparison['terms'][number]) => figure(term.estimates[at]),
            })),
          ]}
        />
      </Section>
    </>
  );
}
