// Gradient descent on unscaled and on standardised terms, side by side.
import { count, significant } from '../../src/core/format';
import type { Analyses } from '../../src/core/results/on-request';
import { Plot } from '../charts/plot';
import { Link } from '../controls/buttons';
import { Table } from '../controls/table';
import { set } from '../host';
import { plain } from '../wording';
import { Analysis, type ViewProps } from './analysis';

const TERMS = { none: 'Unscaled', standard: 'Standardised' };

function Descents({ descents }: { descents: Analyses['scaling'] }) {
  const steps = descents[0].losses.length - 1;
  const use = ({ scaling, learningRate }: Analyses['scaling'][number]) =>
    set({ solver: 'gd', scaling, learningRate, start: null, maxIterations: steps, tolerance: null });
  return (
    <>
      <Plot
        title="Loss by scaling"
        summary="Gradient descent from zero, each time at the highest of the rates 10, 3, 1, 0.3, … at which the loss falls at every step."
        x={{ title: 'Iteration', whole: true, min: 0, max: steps }}
        y={{ title: 'Loss J' }}
        series={descents.map(({ scaling, losses }, tone) => ({
          label: TERMS[scaling],
          tone,
          points: losses.map((loss, iteration) => [iteration, loss]),
        }))}
      />
      <Table
        label="Scalings"
        rows={descents}
        columns={[
          { title: 'Terms', text: true, cell: ({ scaling }) => TERMS[scaling] },
          { title: 'Learning rate', cell: ({ learningRate }) => plain(learningRate) },
          { title: `Loss at ${count(steps)}`, cell: ({ losses }) => significant(losses[steps], 6) },
          {
            title: 'Setup',
            cell: (descent) => (
              <Link label={`Use ${TERMS[descent.scaling].toLowerCase()} terms`} onClick={() => use(descent)}>
                Use
              </Link>
            ),
          },
        ]}
      />
    </>
  );
}

export function WorthOfScaling({ state }: Pick<ViewProps, 'state'>) {
  return (
    <Analysis state={state} request={{ kind: 'scaling' }}>
      {(descents) => <Descents descents={descents} />}
    </Analysis>
  );
}
