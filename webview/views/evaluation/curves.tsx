import { calibrationSpec, linesOf, rocSpec } from '../../../src/core/charts/curve-specs';
import { guide, unit, type Series } from '../../../src/core/charts/spec';
import { significant, span } from '../../../src/core/format';
import type { ClassCurves, Evaluation } from '../../../src/core/results/report';
import { Plot } from '../../charts/plot';
import { figure } from '../../wording';
import type { Outcome } from './cuts';

export function Roc({ summary, series }: { summary: string; series: Series[] }) {
  return <Plot title="ROC curve" summary={summary} {...rocSpec(series)} />;
}

/** `outcome` marks the threshold, where the model has one. */
export function Curves({ evaluation: { scores, curves }, outcome }: { evaluation: Evaluation; outcome?: Outcome }) {
  const marked = (x?: number | null, y?: number | null): Series[] =>
    typeof x === 'number' && typeof y === 'number'
      ? [{ label: 'At the threshold', tone: 'text', shape: 'dots', points: [[x, y]] }]
      : [];
  const each = (value: (curves: ClassCurves) => number | null) =>
    curves.map((one) => figure(value(one)) + (outcome ? '' : ` for ${one.label}`)).join(', ');
  const share = curves[0].positives / (curves[0].positives + curves[0].negatives);
  const interval = scores.aucInterval ? ` (95% interval ${span(scores.aucInterval)})` : '';
  return (
    <>
      <Roc
        summary={
          outcome
            ? `The area under the curve (AUC) is ${figure(scores.auc)}${interval}.`
            : `Each class against the rest. The AUC is ${each((one) => one.auc)}.`
        }
        series={[
          ...marked(outcome && outcome.falsePositives / (curves[0].negatives || 1), outcome?.recall),
          ...linesOf(curves, (one) => one.roc),
        ]}
      />
      <Plot
        title="Precision and recall"
        summary={`The average precision is ${each((one) => one.averagePrecision)}${outcome ? `, against ${significant(share)} by chance` : ''}.`}
        x={unit('Recall')}
        y={unit('Precision')}
        series={[
          ...marked(outcome?.recall, outcome?.precision),
          ...linesOf(curves, (one) => one.precisionRecall),
          ...(outcome ? [guide('Chance', [0, share], [1, share])] : []),
        ]}
      />
      <Plot
        title="Calibration"
        summary={`On the diagonal, a probability comes true as often as it says. The Brier score is ${significant(scores.brier)}; lower is better.`}
        {...calibrationSpec(curves)}
      />
    </>
  );
}
