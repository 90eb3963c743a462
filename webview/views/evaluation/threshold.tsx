import { unit, type Point } from '../../../src/core/charts/spec';
import { percent, significant } from '../../../src/core/format';
import { POSITIVE } from '../../../src/core/options/values';
import type { ClassCurves } from '../../../src/core/results/report';
import { Plot } from '../../charts/plot';
import { Button } from '../../controls/buttons';
import { NumberField } from '../../controls/fields';
import { Figures, Fold } from '../../controls/sections';
import { Slider } from '../../controls/slider';
import { useRemembered } from '../../host';
import { bounded } from '../../setup/option-control';
import { figure } from '../../wording';
import { Confusion } from './confusion';
import { bestThreshold, f1, saving, spread, youden, type Merit, type Outcome } from './cuts';

const BINS = 25;

interface Handlers {
  onMove: (threshold: number) => void;
  onRelease: (threshold: number) => void;
}

export function Spread({
  curves,
  other,
  threshold,
  onMove,
  onRelease,
}: { curves: ClassCurves; other: string; threshold?: number } & Partial<Handlers>) {
  const { edges, positives, negatives } = spread(curves, BINS);
  const steps = (shares: number[]) => edges.map((edge, at): Point => [edge, shares[Math.min(at, BINS - 1)]]);
  const rounded = (handler?: Handlers['onMove']) => handler && ((x: number) => handler(Math.round(1000 * x) / 1000));
  return (
    <Plot
      title="Scores by class"
      summary={`The less the two overlap, the better the model.${onMove ? ' Drag the line to move the threshold.' : ''}`}
      x={unit(`Probability of ${curves.label}`)}
      y={{ title: 'Share of the class', min: 0, format: percent }}
      marks={
        threshold === undefined ? [] : [{ x: threshold, label: `threshold ${significant(threshold)}`, strong: true }]
      }
      series={[
        { label: `Actual ${other}`, tone: 0, shape: 'steps', points: steps(negatives) },
        { label: `Actual ${curves.label}`, tone: 1, shape: 'steps', points: steps(positives) },
      ]}
      onDrag={rounded(onMove)}
      onPick={rounded(onRelease)}
    />
  );
}

export function Threshold({
  curves,
  classes,
  cases,
  outcome,
  onMove,
  onRelease,
}: { curves: ClassCurves; classes: string[]; cases: string; outcome: Outcome } & Handlers) {
  const [costs, setCosts] = useRemembered('costs', { falseAlarm: 1, miss: 1 });
  const best = (merit: Merit) => () => onRelease(bestThreshold(curves, merit));
  const { threshold, truePositives, falsePositives, trueNegatives, falseNegatives } = outcome;
  return (
    <section class="section" aria-label="Threshold">
      <Slider
        label="Threshold"
        text={`Predict ${curves.label} if its probability is above ${significant(threshold)}`}
        max={1}
        step={0.01}
        value={threshold}
        onMove={onMove}
        onRelease={onRelease}
      />
      <Confusion
        classes={classes}
        counts={[
          [trueNegatives, falsePositives],
          [falseNegatives, truePositives],
        ]}
      />
      <Figures
        figures={[
          [
            'Precision',
            figure(outcome.precision, percent),
            `Of the ${cases} predicted ${curves.label}, the share that are`,
          ],
          ['Recall', figure(outcome.recall, percent), `Of the ${cases} that are ${curves.label}, the share found`],
          [
            'Specificity',
            figure(outcome.specificity, percent),
            `Of the ${cases} that are ${classes[0]}, the share found`,
          ],
          ['F1', figure(outcome.f1), 'The harmonic mean of precision and recall'],
        ]}
      />
      <div class="row">
        <Button onClick={best(f1)}>Best F1</Button>
        <Button title="The highest sum of recall and specificity" onClick={best(youden)}>
          Best Youden's J
        </Button>
        <Button onClick={() => onRelease(0.5)}>Reset to 0.5</Button>
      </div>
      <Fold id="choose-by-costs" title="Choose by costs">
        <NumberField
          {...bounded({ label: 'Cost of a false alarm', values: POSITIVE })}
          value={costs.falseAlarm}
          onChange={(cost) => setCosts({ ...costs, falseAlarm: cost ?? 1 })}
        />
        <NumberField
          {...bounded({ label: 'Cost of a miss', values: POSITIVE })}
          value={costs.miss}
          onChange={(cost) => setCosts({ ...costs, miss: cost ?? 1 })}
        />
        <div class="row">
          <Button onClick={best(saving(costs.falseAlarm, costs.miss))}>Lowest cost</Button>
          <span class="muted">The total is now {significant(-saving(costs.falseAlarm, costs.miss)(outcome))}.</span>
        </div>
      </Fold>
    </section>
  );
}
