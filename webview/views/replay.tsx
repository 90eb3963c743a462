// The fit, an iteration at a time: the loss curve beside the boundary of that moment, and the numbers behind both.
import { useEffect, useState } from 'preact/hooks';
import { count, counted, significant } from '../../src/core/format';
import type { Analyses, Step, Way } from '../../src/core/results/on-request';
import { Plot } from '../charts/plot';
import { Tool } from '../controls/buttons';
import { Pager } from '../controls/pager';
import { Fold, Note } from '../controls/sections';
import { Slider } from '../controls/slider';
import { Table, type Column } from '../controls/table';
import { OUTCOMES, plain, SOLVERS } from '../wording';
import { Analysis, type ViewProps } from './analysis';
import { axisColumns, Regions, useAxes } from './predictions/boundary';
import { WorthOfScaling } from './scaling';

const DIGITS = 6;
const STEPS_PER_PAGE = 20;
/** Playing takes about this long, but lingers no longer than that on one step. */
const PLAY_MILLISECONDS = { whole: 6000, step: 500 };

const digits = (value: number) => significant(value, DIGITS);

function unitsText({ standardised, names, coefficients }: Way): string {
  const units = standardised
    ? 'The coefficients are those of the standardised terms: each less its mean, over its standard deviation.'
    : "The coefficients are in the file's units.";
  return names.length < coefficients
    ? `${units} These are the first ${names.length} of ${count(coefficients)}.`
    : units;
}

function Coefficients({ way, step: { iteration, coefficients, gradient } }: { way: Way; step: Step }) {
  const columns: Column<number>[] = [
    { title: 'Term', text: true, cell: (at) => way.names[at] },
    { title: 'Coefficient θ', cell: (at) => digits(coefficients[at]) },
  ];
  if (gradient)
    columns.push({ title: 'Gradient ∇J', hint: 'The slope of the loss', cell: (at) => digits(gradient[at]) });
  return (
    <>
      <Table label={`Coefficients at iteration ${count(iteration)}`} rows={[...way.names.keys()]} columns={columns} />
      <p class="caption">
        {unitsText(way)}{' '}
        {gradient && way.learningRate !== null && `Each step is θ ← θ − ${plain(way.learningRate)} ∇J.`}
      </p>
    </>
  );
}

interface MomentProps {
  moment: Analyses['replay'];
  model: ViewProps['model'];
  /** It runs ahead of the moment on view while the next is on its way. */
  wanted: number;
  onMove: (iteration: number) => void;
}

function Moment({ moment, model, wanted, onMove }: MomentProps) {
  const { curve, step, solver, outcome, boundary } = moment;
  const last = curve.at(-1)![0];
  const positionOf = (iteration: number) => curve.findLastIndex(([kept]) => kept <= iteration);
  const position = positionOf(wanted);
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing || positionOf(step.iteration) !== position) return;
    if (position === curve.length - 1) return setPlaying(false);
    const pause = Math.min(PLAY_MILLISECONDS.step, PLAY_MILLISECONDS.whole / curve.length);
    const timer = setTimeout(() => onMove(curve[position + 1][0]), pause);
    return () => clearTimeout(timer);
  }, [playing, wanted, step.iteration]);

  function play() {
    if (!playing && position === curve.length - 1) onMove(0);
    setPlaying(!playing);
  }
  function moveTo(iteration: number) {
    setPlaying(false);
    onMove(iteration);
  }
  const penalty = model.method === 'ml' ? '' : ', with its penalty';
  return (
    <>
      <div class="player">
        <Tool repeatable icon={playing ? 'debug-pause' : 'play'} label={playing ? 'Pause' : 'Play'} onClick={play} />
        <Slider
          label="Iteration"
          text={`Iteration ${count(step.iteration)} of ${count(last)}, loss ${digits(step.loss)}`}
          value={position}
          max={curve.length - 1}
          step={1}
          onMove={(at) => moveTo(curve[at][0])}
        />
      </div>
      <div class="plots moment">
        <Plot
          title="Loss on all rows"
          summary={`J is the mean log loss${penalty}. ${SOLVERS[solver]} ${OUTCOMES[outcome]} after ${counted(last, 'iteration')}. Drag across the chart to go to one.`}
          x={{ title: 'Iteration', whole: true, min: 0, max: Math.max(1, last) }}
          y={{ title: 'Loss J', log: outcome === 'diverged' }}
          series={[{ label: 'Loss', tone: 0, points: curve }]}
          marks={[{ x: step.iteration, label: count(step.iteration), strong: true }]}
          onDrag={(iteration) => moveTo(Math.round(iteration))}
        />
        {boundary && <Regions grid={boundary} model={model} />}
      </div>
      <Coefficients way={moment} step={step} />
    </>
  );
}

function EveryStep({ state, onPick }: Pick<ViewProps, 'state'> & { onPick: (iteration: number) => void }) {
  const [offset, setOffset] = useState(0);
  return (
    <Analysis state={state} request={{ kind: 'solverSteps', offset, count: STEPS_PER_PAGE }}>
      {(page) => (
        <>
          <Table
            label="Every step"
            rows={page.steps}
            onPick={(step) => onPick(step.iteration)}
            columns={[
              { title: 'Iteration', cell: (step) => count(step.iteration) },
              { title: 'Loss', cell: (step) => digits(step.loss) },
              ...page.names.map((title, at) => ({ title, cell: (step: Step) => digits(step.coefficients[at]) })),
            ]}
          />
          <Pager items="steps" offset={page.offset} size={STEPS_PER_PAGE} total={page.total} onChange={setOffset} />
        </>
      )}
    </Analysis>
  );
}

export function Replay({ state, model }: ViewProps) {
  const { axes, controls } = useAxes(axisColumns(model.inputs));
  // A newer request cancels the one before, so a drag would show nothing until it stopped. Each waits its turn.
  const [wanted, setWanted] = useState<number>();
  const [iteration, setIteration] = useState(wanted);
  const busy = state.analyses.replay?.status === 'working';
  useEffect(() => {
    if (!busy) setIteration(wanted);
  }, [wanted, busy]);
  const overruled = model.options.solver !== 'auto' && model.options.solver !== model.solver;
  return (
    <>
      {overruled && (
        <Note>
          {SOLVERS[model.options.solver]} cannot fit by the method that the penalty Auto took. To follow its steps, set
          the penalty to None.
        </Note>
      )}
      {controls}
      <Analysis state={state} request={{ kind: 'replay', iteration, axes }}>
        {(moment) => <Moment moment={moment} model={model} wanted={wanted ?? Infinity} onMove={setWanted} />}
      </Analysis>
      <Fold id="every-step" title="Every step">
        <EveryStep state={state} onPick={setWanted} />
      </Fold>
      <Fold id="worth-of-scaling" title="What scaling is worth">
        <WorthOfScaling state={state} />
      </Fold>
    </>
  );
}
