import { familyFor } from '../../../src/core/family/response';
import { counted } from '../../../src/core/format';
import type { Analyses } from '../../../src/core/results/on-request';
import type { Input } from '../../../src/core/results/recipe';
import { Plot } from '../../charts/plot';
import type { Axis } from '../../charts/spec';
import { among, named, Select } from '../../controls/fields';
import { send, useRemembered } from '../../host';
import { Analysis, type ViewProps } from '../analysis';

/** The number columns, with flags last: over a flag, every row lies on an edge of the plot. */
export function axisColumns(inputs: Input[]): string[] {
  const numbers = inputs.filter((input) => input.kind === 'number');
  const isFlag = ({ minimum, maximum }: (typeof numbers)[number]) =>
    Number(Number.isInteger(minimum) && maximum === minimum + 1);
  return numbers.sort((a, b) => isFlag(a) - isFlag(b)).map((input) => input.name);
}

type Grid = Analyses['boundary'];

const axis = ({ name, minimum, maximum }: Grid['x']): Axis => ({ title: name, min: minimum, max: maximum });

function Regions({ grid, target }: { grid: Grid; target: ViewProps['model']['target'] }) {
  const { classes } = target;
  const groups = classes.map((_, at) => grid.points.filter((point) => point.class === at));
  // The probability is the event's where there is one, and otherwise the predicted class's.
  const { event } = familyFor(target);
  const sureness = grid.probabilities.map((p, at) => (event !== null && grid.classes[at] !== event ? 1 - p : p));
  const by = target.family === 'trials' ? 'the outcome of most of their trials' : 'actual class';
  return (
    <Plot
      tall
      title="Decision boundary"
      summary={`The shade is the predicted class, deeper where the model is surer, with any other columns at their typical values. The marks are ${counted(grid.points.length, 'row')} by ${by}; click one to go to its line.`}
      x={axis(grid.x)}
      y={axis(grid.y)}
      backdrop={{ size: grid.size, tones: grid.classes, opacities: sureness.map((p) => 0.08 + 0.27 * p * p) }}
      series={groups.map((points, at) => ({
        label: classes[at],
        tone: at,
        shape: 'dots',
        points: points.map(({ x, y }) => [x, y]),
      }))}
      onPoint={(series, position) => send({ kind: 'revealLine', line: groups[series][position].line })}
    />
  );
}

export function Boundary({ state, model, numbers }: ViewProps & { numbers: string[] }) {
  const [across, setAcross] = useRemembered('boundary across', '');
  const [up, setUp] = useRemembered('boundary up', '');
  const x = among(numbers, across);
  const others = numbers.filter((name) => name !== x);
  const y = among(others, up);
  return (
    <>
      <div class="row">
        <Select live label="Across" value={x} choices={named(numbers)} onChange={setAcross} />
        <Select live label="Up" value={y} choices={named(others)} onChange={setUp} />
      </div>
      <Analysis state={state} request={{ kind: 'boundary', x, y }}>
        {(grid) => <Regions grid={grid} target={model.target} />}
      </Analysis>
    </>
  );
}
