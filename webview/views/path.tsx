import { useEffect, useRef, useState } from 'preact/hooks';
import { counted, significant } from '../../src/core/format';
import type { Path } from '../../src/core/results/report';
import { nearest } from '../../src/core/results/threshold';
import { Plot } from '../charts/plot';
import type { Axis, Mark, Point } from '../charts/spec';
import { Button } from '../controls/buttons';
import { Slider } from '../controls/slider';
import { set } from '../host';
import type { ViewProps } from './view';

const NAMED_TERMS = 12;

/** A fit at a picked strength has no path of its own. The last one holds while only the strength has changed. */
export function useLastPath({ state, model }: ViewProps): Path | null {
  const last = useRef<{ key: string; path: Path }>();
  const key = JSON.stringify([model.data.hash, { ...model.options, lambda: null, threshold: null }]);
  if (state.report?.path) last.current = { key, path: state.report.path };
  return last.current?.key === key ? last.current.path : null;
}

export function PathView({ state, model, path }: ViewProps & { path: Path }) {
  const { lambdas, heldOutLoss, standardError, nonZero, best, oneStandardError } = path;
  const positionOf = (lambda: number) => nearest(lambdas.map(Math.log), Math.log(lambda));
  const chosen = state.options.lambda;
  const lambda = typeof chosen === 'number' ? chosen : (model.lambda ?? lambdas[best]);
  const [moving, setMoving] = useState<number | null>(null);
  useEffect(() => setMoving(null), [chosen]);
  const at = moving ?? positionOf(lambda);
  const shown = moving === null ? lambda : lambdas[moving];
  function pick(position: number) {
    set({ lambda: Number(lambdas[position].toPrecision(4)) });
    setMoving(position);
  }

  const along = (value: (at: number) => number) => lambdas.map((lambda, at): Point => [lambda, value(at)]);
  const x: Axis = { title: 'Strength λ', log: true, reverse: true, min: lambdas.at(-1), max: lambdas[0] };
  const marks: Mark[] = [
    { x: lambdas[best], label: 'minimum' },
    { x: lambdas[oneStandardError], label: '1 SE' },
    { x: shown, label: `λ = ${significant(shown)}`, strong: true },
  ];
  const shared = {
    x,
    onDrag: (lambda: number) => setMoving(positionOf(lambda)),
    onPick: (lambda: number) => pick(positionOf(lambda)),
  };
  const described = (at: number) => `λ = ${significant(lambdas[at])}, with ${counted(nonZero[at], 'term')}`;
  return (
    <>
      <div class="row">
        <Slider
          label="Strength on the path"
          text={described(at)}
          max={lambdas.length - 1}
          step={1}
          value={at}
          onMove={setMoving}
          onRelease={pick}
        />
        <Button disabled={chosen === 'cv'} onClick={() => set({ lambda: 'cv' })}>
          Cross-validated minimum
        </Button>
        <Button disabled={chosen === '1se'} onClick={() => set({ lambda: '1se' })}>
          One standard error
        </Button>
      </div>
      <div class="plots">
        <Plot
          {...shared}
          title="Held-out loss"
          summary={`Lowest at ${described(best)}. The simplest model within one standard error (1 SE) is at ${described(oneStandardError)}. Click to pick a strength.`}
          y={{ title: 'Held-out log loss' }}
          marks={marks}
          series={[
            { label: 'Mean of the folds', tone: 0, points: along((at) => heldOutLoss[at]) },
            {
              label: '± one standard error',
              tone: 0,
              shape: 'band',
              points: [
                ...along((at) => heldOutLoss[at] + standardError[at]),
                ...along((at) => heldOutLoss[at] - standardError[at]).reverse(),
              ],
            },
          ]}
        />
        <Plot
          {...shared}
          title="Coefficient path"
          summary={`The ${counted(path.terms.length, 'largest coefficient')}, from the strongest penalty on the left to the weakest on the right.`}
          y={{ title: 'Log-odds per SD' }}
          marks={marks}
          series={path.terms.map(({ name, coefficients }, at) => ({
            label: name,
            tone: at < NAMED_TERMS ? at : 'muted',
            unlisted: at >= NAMED_TERMS,
            points: along((at) => coefficients[at]),
          }))}
        />
      </div>
    </>
  );
}
