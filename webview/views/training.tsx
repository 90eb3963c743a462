import { useState } from 'preact/hooks';
import { guide, type Axis, type Point, type Series } from '../../src/core/charts/spec';
import { count, counted, significant } from '../../src/core/format';
import type { SolverName } from '../../src/core/options/options';
import { solversOf } from '../../src/core/options/solver-rules';
import type { Trace, TracePoint } from '../../src/core/results/report';
import { Plot } from '../charts/plot';
import { Checkbox, choicesOf, Select } from '../controls/fields';
import { Fold } from '../controls/sections';
import { Table } from '../controls/table';
import { Tabs } from '../controls/tabs';
import { useRemembered } from '../host';
import { OUTCOMES, SOLVERS } from '../wording';
import { Absent, Analysis, type ViewProps } from './analysis';
import { Replay } from './replay';

const ITERATION: Axis = { title: 'Iteration', whole: true, min: 0 };
const TIME: Axis = { title: 'Milliseconds', min: 0 };

type Reading = (point: TracePoint) => number;
const iteration: Reading = (point) => point.iteration;
const milliseconds: Reading = (point) => 1000 * point.seconds;

export const curve = (trace: Trace, y: Reading, x = iteration) =>
  trace.points.map((point): Point => [x(point), y(point)]);
const positive = (points: Point[]) => points.filter(([, y]) => y > 0);
const level = (label: string, y: number, end: number) => guide(label, [0, y], [end, y]);

/** A loss that ran away would flatten every other line on an even axis. */
const lossAxis = (traces: Trace[]): Axis => ({
  title: 'Log loss',
  log: traces.some((trace) => trace.outcome === 'diverged'),
});

export function LearningCurves({ trace }: { trace: Trace }) {
  const { optimum, terms } = trace;
  const last = trace.points.at(-1)!;
  const x = { ...ITERATION, max: Math.max(1, last.iteration) };
  const rows = trace.sampled ? `a sample of ${count(trace.sampled)} rows` : "the first fold's rows";
  return (
    <div class="plots">
      <Plot
        title="Loss"
        summary={`On ${rows}, ${SOLVERS[trace.solver]} ${OUTCOMES[trace.outcome]} after ${counted(last.iteration, 'iteration')}, at a loss of ${significant(last.loss, 4)} (${significant(last.heldOutLoss, 4)} held out).`}
        x={x}
        y={lossAxis([trace])}
        series={[
          { label: 'Training', tone: 0, points: curve(trace, (point) => point.loss) },
          { label: 'Held out', tone: 1, points: curve(trace, (point) => point.heldOutLoss) },
          ...(optimum ? [level('Optimum', optimum.loss, x.max)] : []),
        ]}
      />
      <Plot
        title="Gradient norm"
        summary={`The slope of the loss, which is 0 at the optimum, went from ${significant(trace.points[0].gradientNorm)} to ${significant(last.gradientNorm)}.`}
        x={x}
        y={{ title: 'Gradient norm', log: true }}
        series={[{ label: 'Gradient norm', tone: 0, points: positive(curve(trace, (point) => point.gradientNorm)) }]}
      />
      <Plot
        tall
        title="Coefficients by iteration"
        summary={`The largest coefficients on their way from the start.${optimum ? ' Faint lines mark their values at the optimum.' : ''}`}
        x={x}
        y={{ title: 'Log-odds per SD' }}
        series={[
          ...terms.map((label, at) => ({ label, tone: at, points: curve(trace, (point) => point.coefficients[at]) })),
          ...(optimum?.coefficients ?? []).map((value, tone) => ({
            ...level('Optimum', value, x.max),
            tone,
            unlisted: true,
          })),
        ]}
      />
    </div>
  );
}

function Overlay({ traces, byTime, ownDescent }: { traces: Trace[]; byTime: boolean; ownDescent: boolean }) {
  const [axis, x] = byTime ? [TIME, milliseconds] : [ITERATION, iteration];
  const lines = (y: (trace: Trace) => Reading, keep = (points: Point[]) => points): Series[] =>
    traces.map((trace) => ({
      label: SOLVERS[trace.solver],
      tone: Object.keys(SOLVERS).indexOf(trace.solver) - 1,
      points: keep(curve(trace, y(trace), x)),
    }));
  const distance =
    ({ optimum }: Trace): Reading =>
    (point) =>
      optimum ? Math.hypot(...point.coefficients.map((value, at) => value - optimum.coefficients[at])) : 0;
  const ends = traces.filter((trace) => trace.points.length > 0).map((trace) => ({ trace, end: trace.points.at(-1)! }));
  const optimum = traces[0]?.optimum;
  const max = Math.max(0, ...ends.map(({ end }) => x(end)));
  return (
    <>
      <div class="plots">
        <Plot
          title="Loss by solver"
          summary={`Each solver starts from zero on the same rows${ownDescent ? ", but gradient descent keeps the run's own scaling and start" : ''}.`}
          x={axis}
          y={lossAxis(traces)}
          series={[...lines(() => (point) => point.loss), ...(optimum ? [level('Optimum', optimum.loss, max)] : [])]}
        />
        {optimum && (
          <Plot
            title="Distance from the optimum"
            summary="The coefficients of collinear columns keep moving long after the loss has flattened."
            x={axis}
            y={{ title: 'Distance, in log-odds per SD', log: true }}
            series={lines(distance, positive)}
          />
        )}
      </div>
      <Table
        label="Solvers"
        rows={ends}
        columns={[
          { title: 'Solver', text: true, cell: ({ trace }) => SOLVERS[trace.solver] },
          { title: 'Outcome', text: true, cell: ({ trace }) => OUTCOMES[trace.outcome] },
          { title: 'Iterations', cell: ({ end }) => count(end.iteration) },
          { title: 'ms', hint: 'Milliseconds', cell: ({ end }) => significant(milliseconds(end)) },
          { title: 'Loss', cell: ({ end }) => significant(end.loss, 6) },
        ]}
      />
    </>
  );
}

function SolverComparison({ state, model }: ViewProps) {
  const [wanted, setWanted] = useRemembered<SolverName[]>('solvers', ['newton', 'lbfgs', 'gd']);
  const [axis, setAxis] = useState<'iteration' | 'time'>('iteration');
  const offered = solversOf(model.method).filter((solver) => solver !== 'auto');
  const ownDescent = model.options.scaling === 'none' || model.options.start !== undefined;
  const solvers = offered.filter((solver) => wanted.includes(solver));
  return (
    <>
      <div class="row" role="group" aria-label="Solvers to compare">
        {offered.map((solver) => (
          <Checkbox
            key={solver}
            checked={wanted.includes(solver)}
            onChange={(on) => setWanted(on ? [...wanted, solver] : wanted.filter((other) => other !== solver))}
          >
            {SOLVERS[solver]}
          </Checkbox>
        ))}
      </div>
      <div class="row">
        <Select
          live
          label="Against"
          value={axis}
          choices={choicesOf({ iteration: 'Iteration', time: 'Time' })}
          onChange={setAxis}
        />
      </div>
      {solvers.length > 0 && (
        <Analysis state={state} request={{ kind: 'traces', solvers }}>
          {(traces) => <Overlay traces={traces} byTime={axis === 'time'} ownDescent={ownDescent} />}
        </Analysis>
      )}
    </>
  );
}

function Curves({ state, model }: ViewProps) {
  const trace = state.live ?? state.report?.trace;
  return (
    <>
      {trace?.points.length ? (
        <LearningCurves trace={trace} />
      ) : (
        <Absent state={state}>There are no loss curves without held-out rows. {state.report?.noValidation}</Absent>
      )}
      {state.options.folds > 0 && (
        <Fold id="compare-solvers" title="Compare solvers">
          <SolverComparison state={state} model={model} />
        </Fold>
      )}
    </>
  );
}

export function Training(props: ViewProps) {
  const tabs = [
    { id: 'curves', label: 'Curves', content: <Curves {...props} /> },
    { id: 'replay', label: 'Replay', content: <Replay {...props} /> },
  ];
  return <Tabs id="training" label="Views of the training" minor tabs={tabs} />;
}
