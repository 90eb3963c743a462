import type { ComponentChildren } from 'preact';
import type { Axis } from '../../../src/core/charts/spec';
import { familyFor } from '../../../src/core/family/response';
import { counted, eventText, list } from '../../../src/core/format';
import type { Analyses } from '../../../src/core/results/on-request';
import type { Input } from '../../../src/core/results/recipe';
import { Plot } from '../../charts/plot';
import { Link } from '../../controls/buttons';
import { among, named, Select } from '../../controls/fields';
import { useOpenTab } from '../../controls/tabs';
import { send, useRemembered } from '../../host';
import { plain } from '../../wording';
import { Analysis, type ViewProps } from '../analysis';
import { equationsOf } from './equation';

/** The number columns, with flags last: over a flag, every row lies on an edge of the plot. */
export function axisColumns(inputs: Input[]): string[] {
  const numbers = inputs.filter((input) => input.kind === 'number');
  const isFlag = ({ minimum, maximum }: (typeof numbers)[number]) =>
    Number(Number.isInteger(minimum) && maximum === minimum + 1);
  return numbers.sort((a, b) => isFlag(a) - isFlag(b)).map((input) => input.name);
}

type Grid = Analyses['boundary'];

const axis = ({ name, minimum, maximum }: Grid['x']): Axis => ({ title: name, min: minimum, max: maximum });

function Equations({ grid: { lines, x, y }, classes }: { grid: Grid; classes: string[] }) {
  return (
    <ul class="equations" aria-label="Equations of the boundary">
      {lines.map((line) => (
        <li key={String(line.between)}>
          {classes.length > 2 && <span class="muted">{list(line.between.map((at) => classes[at]))}</span>}
          {equationsOf(line, x.name, y.name).map((text, at) => (
            <code key={at}>{text}</code>
          ))}
        </li>
      ))}
    </ul>
  );
}

function lineText({ segments, classes }: Grid, model: ViewProps['model']): string {
  const { target, options } = model;
  if (segments.length === 0)
    return `There is no boundary here: every point is predicted ${target.classes[classes[0]]}.`;
  const event = eventText(target);
  return event === null
    ? 'Along a line, the two likeliest classes are equally likely.'
    : `Along the line, the probability that ${event} is ${plain(options.threshold)}.`;
}

export function Regions({ grid, model, tall }: { grid: Grid; model: ViewProps['model']; tall?: boolean }) {
  const { target } = model;
  const { classes } = target;
  const groups = classes.map((_, at) => grid.points.filter((point) => point.class === at));
  // The probability is the event's where there is one, and otherwise the predicted class's.
  const { event } = familyFor(target);
  const sureness = grid.probabilities.map((p, at) => (event !== null && grid.classes[at] !== event ? 1 - p : p));
  const opacities = sureness.map((p) => 0.08 + 0.27 * p * p);
  const by = target.family === 'trials' ? 'the outcome of most of their trials' : 'actual class';
  const others = model.inputs.length > 2 ? ', with the other columns at their typical values' : '';
  return (
    <div class="boundary">
      <Plot
        tall={tall}
        title="Decision boundary"
        summary={`${lineText(grid, model)} The shade is the predicted class, deeper where the model is surer${others}. The marks are ${counted(grid.points.length, 'row')} by ${by}; click one to go to its line.`}
        x={axis(grid.x)}
        y={axis(grid.y)}
        backdrop={{ size: grid.size, tones: grid.classes, opacities, segments: grid.segments }}
        series={groups.map((points, at) => ({
          label: classes[at],
          tone: at,
          shape: 'dots',
          points: points.map(({ x, y }) => [x, y]),
        }))}
        onPoint={(series, position) => send({ kind: 'revealLine', line: groups[series][position].line })}
      />
      {grid.lines.length > 0 && <Equations grid={grid} classes={classes} />}
    </div>
  );
}

/** The two columns to draw over, if there are two, and the controls that choose them. Every view shares the choice. */
export function useAxes(numbers: string[], beside?: ComponentChildren) {
  const [across, setAcross] = useRemembered('boundary across', '');
  const [up, setUp] = useRemembered('boundary up', '');
  const x = among(numbers, across);
  const others = numbers.filter((name) => name !== x);
  const y = among(others, up);
  const axes: [string, string] | undefined = others.length > 0 ? [x, y] : undefined;
  const controls = axes && (
    <div class="row">
      <Select live label="Across" value={x} choices={named(numbers)} onChange={setAcross} />
      <Select live label="Up" value={y} choices={named(others)} onChange={setUp} />
      {beside}
    </div>
  );
  return { axes, controls };
}

export function Boundary({ state, model, numbers }: ViewProps & { numbers: string[] }) {
  const [, openView] = useOpenTab('views');
  const [, openTraining] = useOpenTab('training');
  function replay() {
    openTraining('replay');
    openView('training');
  }
  const { axes, controls } = useAxes(numbers, <Link onClick={replay}>Replay the fit</Link>);
  const [x, y] = axes!;
  return (
    <>
      {controls}
      <Analysis state={state} request={{ kind: 'boundary', x, y }}>
        {(grid) => <Regions tall grid={grid} model={model} />}
      </Analysis>
    </>
  );
}
