import { useState } from 'preact/hooks';
import { counted } from '../../../src/core/format';
import type { Analyses } from '../../../src/core/results/on-request';
import { Plot } from '../../charts/plot';
import type { Axis } from '../../charts/spec';
import { among, named, Select } from '../../controls/fields';
import { send } from '../../host';
import { Analysis } from '../analysis';
import type { ViewProps } from '../view';

type Grid = Analyses['boundary'];

const axis = ({ name, minimum, maximum }: Grid['x']): Axis => ({ title: name, min: minimum, max: maximum });

function Regions({ grid, classes }: { grid: Grid; classes: string[] }) {
  const groups = classes.map((_, at) => grid.points.filter((point) => point.class === at));
  // Of two classes the probability is the event's, and otherwise the predicted class's.
  const sureness = grid.probabilities.map((p, at) => (classes.length === 2 && grid.classes[at] === 0 ? 1 - p : p));
  return (
    <Plot
      tall
      title="Decision boundary"
      summary={`The shade is the predicted class, deeper where the model is surer, with any other columns at their typical values. The marks are ${counted(grid.points.length, 'row')} by actual class; click one to go to its line.`}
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
  const [across, setAcross] = useState('');
  const [up, setUp] = useState('');
  const x = among(numbers, across);
  const others = numbers.filter((name) => name !== x);
  const y = among(others, up);
  return (
    <>
      <div class="row">
        <Select label="Across" value={x} choices={named(numbers)} onChange={setAcross} />
        <Select label="Up" value={y} choices={named(others)} onChange={setUp} />
      </div>
      <Analysis state={state} request={{ kind: 'boundary', x, y }}>
        {(grid) => <Regions grid={grid} classes={model.target.classes} />}
      </Analysis>
    </>
  );
}
