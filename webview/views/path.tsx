import { useEffect, useRef, useState } from 'preact/hooks';
import type { Axis, Mark, Point } from '../../src/core/charts/spec';
import { counted, significant } from '../../src/core/format';
import { sameFit } from '../../src/core/options/in-effect';
import type { Path } from '../../src/core/results/report';
import { nearest } from '../../src/core/results/threshold';
import type { ModelView } from '../../src/protocol';
import { Plot } from '../charts/plot';
import { Button } from '../controls/buttons';
import { Slider } from '../controls/slider';
import { set } from '../host';
import { Analysis, type ViewProps } from './analysis';

const NAMED_TERMS = 12;

/** A fit at a fixed strength has no path of its own. The last one holds while only the strength has changed. */
export function useLastPath({ state, model }: ViewProps): Path | null {
  const last = useRef<{ model: ModelView; path: Path }>();
  const asked = state.analyses.path;
  const path = state.report?.path ?? (asked?.status === 'done' ? asked.value : null);
  if (path) last.current = { model, path };
  if (last.current?.model.data.hash !== model.data.hash) return null;
  const atAnyStrength = ({ options }: ModelView) => ({ ...options, lambda: 'cv' as const });
  return sameFit(atAnyStrength(last.current.model), atAnyStrength(model)) ? last.current.path : null;
}

export function PathView({ known, ...props }: ViewProps & { known: Path | null }) {
  const view = (path: Path) => <Strengths {...props} path={path} />;
  return known ? (
    view(known)
  ) : (
    <Analysis state={props.state} request={{ kind: 'path' }}>
      {view}
    </Analysis>
  );
}

/** The slider and the charts only browse. A fit, and so a run, takes a press of a button. */
function Strengths({ state, model, path }: ViewProps & { path: Path }) {
  const { lambdas, heldOutLoss, standardError, nonZero, best, oneStandardError } = path;
  const positionOf = (lambda: number) => nearest(lambdas.map(Math.log), Math.log(lambda));
  const chosen = state.options.lambda;
  const lambda = typeof chosen === 'number' ? chosen : (model.lambda ?? lambdas[best]);
  const [browsed, setBrowsed] = useState<number | null>(null);
  useEffect(() => setBrowsed(null), [chosen]);
  const at = browsed ?? positionOf(lambda);
  const wanted = Number(lambdas[at].toPrecision(4));
  const untried = browsed !== null && wanted !== Number(lambda.toPrecision(4));

  const along = (value: (at: number) => number) => lambdas.map((lambda, at): Point => [lambda, value(at)]);
  const x: Axis = { title: 'Strength λ', log: true, reverse: true, min: lambdas.at(-1), max: lambdas[0] };
  const marks: Mark[] = [
    { x: lambdas[best], label: 'minimum' },
    { x: lambdas[oneStandardError], label: '1 SE' },
    { x: lambda, label: `fitted λ = ${significant(lambda)}`, strong: !untried },
    // Its line of labels is always there, so that the charts keep their size while they are dragged over.
    { x: untried ? wanted : lambda, label: untried ? `λ = ${significant(wanted)}` : '', strong: true },
  ];
  const shared = { x, marks, onDrag: (lambda: number) => setBrowsed(positionOf(lambda)) };
  const described = (at: number) => `λ = ${significant(lambdas[at])}, with ${counted(nonZero[at], 'term')}`;
  return (
    <>
      <div class="row">
        <Slider
          label="Strength on the path"
          text={`${described(at)} and a held-out loss of ${significant(heldOutLoss[at], 4)}`}
          max={lambdas.length - 1}
          step={1}
          value={at}
          onMove={setBrowsed}
        />
        <Button primary disabled={!untried} onClick={() => set({ lambda: wanted })}>
          Fit at this strength
        </Button>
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
          summary={`Lowest at ${described(best)}. The simplest model within one standard error (1 SE) is at ${described(oneStandardError)}. Click or drag to look at another strength.`}
          y={{ title: 'Held-out log loss' }}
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
