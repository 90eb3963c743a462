import { letterOf } from '../../../src/core/charts/plot-scene';
import type { Point, Series } from '../../../src/core/charts/spec';
import { count, percent, significant } from '../../../src/core/format';
import { takesRate } from '../../../src/core/options/solver-rules';
import { hitScore } from '../../../src/core/results/headline';
import type { Comparison, RunRow } from '../../../src/protocol';
import { Plot } from '../../charts/plot';
import { Icon } from '../../controls/buttons';
import { Note, Section } from '../../controls/sections';
import { Table } from '../../controls/table';
import { figure, plain, SOLVERS, UNFINISHED_FITS } from '../../wording';
import { TEST_COLUMNS } from '../coefficients/inference';
import { Roc } from '../evaluation/curves';
import { curve } from '../training';

/** Marks a run whose figures are not those of a finished fit. */
export function OutcomeMark({ outcome }: Pick<RunRow, 'outcome'>) {
  const text = outcome && UNFINISHED_FITS[outcome];
  return text ? (
    <b class="outcome">
      <Icon name="warning" /> {text}
    </b>
  ) : null;
}

type Run = Comparison['runs'][number];

/** Such as "Gradient descent, rate 0.1". */
function solverText({ trace, learningRate, unscaled }: Run): string | null {
  if (!trace) return null;
  const rate = learningRate === null ? 'automatic rate' : `rate ${plain(learningRate)}`;
  return SOLVERS[trace.solver] + (takesRate(trace.solver) ? `, ${rate}` : '') + (unscaled ? ', unscaled' : '');
}

/** A logarithmic axis has no place for iteration 0. */
const lossCurve = ({ trace }: Run) =>
  trace && curve(trace, (point) => point.heldOutLoss).filter(([iteration, loss]) => iteration > 0 && loss > 0);

export function ComparisonView({ runs, terms, tests, notices }: Comparison) {
  // Names are long and may repeat, so each run also has a letter.
  const lettered = runs.map((run, at) => ({ ...run, label: `${letterOf(at)}: ${run.name}` }));
  const labelOf = (id: string) => lettered.find((run) => run.id === id)?.label ?? id;
  const unfinished = ({ outcome }: Run) => outcome && UNFINISHED_FITS[outcome];
  const lines = (pointsOf: (run: Run) => Point[] | null, detailOf?: (run: Run) => string | null): Series[] =>
    lettered.flatMap((run, tone) => {
      const points = pointsOf(run);
      const label = [run.label, detailOf?.(run), unfinished(run)].filter(Boolean).join(' · ');
      return points ? [{ label, tone, points }] : [];
    });
  const rocs = lines((run) => run.roc);
  const losses = lines(lossCurve, solverText);
  const thresholdsShown = runs.some(({ threshold }) => threshold !== null && threshold !== 0.5);
  const rare = runs.some(({ validation }) => validation && hitScore(validation).kind === 'averagePrecision');
  const precise = (value: number) => significant(value, 4);
  return (
    <>
      <Section
        title="Comparison"
        detail={runs.some((run) => run.forward) ? 'scores on random folds' : 'held-out scores'}
      >
        {notices.map((notice, at) => (
          <Note key={at} icon="warning">
            {notice}
          </Note>
        ))}
        <Table
          label="Compared scores"
          rows={lettered}
          columns={[
            {
              title: 'Run',
              text: true,
              cell: (run) => (
                <span class="wrap">
                  {run.label} <OutcomeMark outcome={run.outcome} />
                </span>
              ),
            },
            { title: 'Rows', cell: (run) => count(run.rowsUsed) },
            { title: 'AUC', cell: (run) => figure(run.validation?.auc, precise) },
            ...(rare
              ? [{ title: 'Avg. precision', cell: (run: Run) => figure(run.validation?.averagePrecision, percent) }]
              : []),
            {
              title: 'Accuracy',
              cell: ({ validation, threshold }) => (
                <>
                  {figure(validation?.accuracy, percent)}{' '}
                  {thresholdsShown && validation && threshold !== null && <small>at {significant(threshold)}</small>}
                </>
              ),
            },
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
            summary="Each run's solver, from its start, on its first fold. Both axes are logarithmic."
            x={{
              title: 'Iteration',
              log: true,
              whole: true,
              min: 1,
              max: Math.max(10, ...losses.map(({ points }) => points.at(-1)?.[0] ?? 1)),
            }}
            y={{ title: 'Log loss', log: true }}
            series={losses}
          />
        )}
      </div>
      <Section title="Coefficients side by side">
        <Table
          label="Compared coefficients"
          rows={terms}
          columns={[
            {
              title: 'Term',
              text: true,
              cell: ({ name, reference }) => (
                <>
                  {name} {reference !== null && <small>vs {reference}</small>}
                </>
              ),
            },
            ...runs.map((run, at) => ({
              title: unfinished(run) ? `${letterOf(at)} (${unfinished(run)})` : letterOf(at),
              hint: run.name,
              cell: (term: Comparison['terms'][number]) => figure(term.estimates[at]),
            })),
          ]}
        />
      </Section>
    </>
  );
}
