import { useEffect, useState } from 'preact/hooks';
import { eventOf } from '../../../src/core/family/response';
import { calibrationLines, count, counted, percent, significant } from '../../../src/core/format';
import { heldOutUnits, hitScore, weighting } from '../../../src/core/results/headline';
import type { Evaluation as Judgement } from '../../../src/core/results/report';
import { atThreshold } from '../../../src/core/results/threshold';
import { Link } from '../../controls/buttons';
import { named, Select } from '../../controls/fields';
import { Figures, Fold, Note, Section } from '../../controls/sections';
import { Table } from '../../controls/table';
import { command, send } from '../../host';
import { aucText, casesOf, figure, hitName, movedThreshold } from '../../wording';
import { Absent, Analysis, type ViewProps } from '../analysis';
import { Confusion } from './confusion';
import { Curves } from './curves';
import { outcomeAt } from './cuts';
import { Spread, Threshold } from './threshold';

type Props = ViewProps & {
  evaluation: Judgement;
  /** It is of a test file, whose scores the top of the panel does not give. */
  tested: boolean;
};

function TestScores({ scores, threshold }: { scores: Judgement['scores']; threshold: number | null }) {
  const hit = hitScore(scores);
  return (
    <Figures
      figures={[
        ['Test AUC', figure(scores.auc, aucText)],
        [hitName(hit, threshold, 'Test'), percent(hit.value)],
        ['Test log loss', significant(scores.logLoss)],
      ]}
    />
  );
}

function WithThreshold({ state, model, evaluation, tested }: Props) {
  const [curves] = evaluation.curves;
  const { classes } = model.target;
  const kept = model.options.threshold;
  const [moved, setMoved] = useState<number | null>(null);
  useEffect(() => setMoved(null), [kept]);
  const outcome = outcomeAt(curves, moved ?? kept);
  function onRelease(threshold: number) {
    setMoved(threshold);
    send({ kind: 'threshold', threshold });
  }
  return (
    <>
      {tested && state.source === 'model' && <Note>A threshold tried here does not change the model file.</Note>}
      {tested && (
        <TestScores
          scores={atThreshold(evaluation, outcome.threshold).evaluation.scores}
          threshold={outcome.threshold}
        />
      )}
      <div class="plots">
        <Threshold
          curves={curves}
          classes={classes}
          cases={casesOf(model.target)}
          outcome={outcome}
          onMove={setMoved}
          onRelease={onRelease}
        />
        <Spread
          curves={curves}
          other={classes[0]}
          threshold={outcome.threshold}
          onMove={setMoved}
          onRelease={onRelease}
        />
        <Curves evaluation={evaluation} outcome={outcome} />
      </div>
    </>
  );
}

function ByLikeliestClass({ model, evaluation, tested }: Props) {
  const [label, setLabel] = useState('');
  const { classes } = model.target;
  const curves = evaluation.curves.find((one) => one.label === label) ?? evaluation.curves[0];
  return (
    <>
      {tested && <TestScores scores={evaluation.scores} threshold={null} />}
      <Section title="Confusion matrix" detail="each row takes its likeliest class">
        <Confusion classes={classes} counts={evaluation.confusion} />
      </Section>
      <div class="plots">
        <Curves evaluation={evaluation} />
        <div class="section">
          <Spread curves={curves} other="other classes" />
          <Select live label="Scores of class" value={curves.label} choices={named(classes)} onChange={setLabel} />
        </div>
      </div>
    </>
  );
}

function Baselines({ state, model }: ViewProps) {
  const threshold = movedThreshold(model);
  return (
    <Fold id="baselines" title="Baselines" detail={`other methods on the same ${model.forward ? 'random ' : ''}folds`}>
      <Analysis state={state} request={{ kind: 'baselines' }}>
        {(baselines) => (
          <Table
            label="Baselines"
            rows={baselines}
            columns={[
              { title: 'Method', text: true, cell: (row) => row.name },
              { title: 'AUC', cell: (row) => figure(row.auc) },
              { title: 'Accuracy', cell: (row) => percent(row.accuracy) },
              { title: 'Log loss', cell: (row) => figure(row.logLoss) },
            ]}
          />
        )}
      </Analysis>
      {model.options.search && <p class="caption">The other methods have the columns as they were before Improve.</p>}
      {threshold !== null && (
        <p class="caption">Only logistic regression's accuracy is at your threshold of {significant(threshold)}.</p>
      )}
    </Fold>
  );
}

function heldOutText(model: ViewProps['model']): string {
  const units = model.collection?.groups ? `${heldOutUnits(model)}, held out` : 'held-out rows';
  const parts = [`On ${units}${model.forward ? ' in random folds' : ''}`, weighting(model)].filter(Boolean);
  const drift = model.forward?.drift ? ' The scores at the top are those of the latest rows, which do worse.' : '';
  return `${parts.join(', ')}.${drift}${model.target.family === 'trials' ? ' Each trial counts as one case.' : ''}`;
}

export function Evaluation({ state, model }: ViewProps) {
  const { test: tested, report } = state;
  const [heldOut, setHeldOut] = useState(false);
  useEffect(() => setHeldOut(false), [tested?.judgedAt]);
  const shown = heldOut ? null : tested;
  const evaluation = shown ? shown.evaluation : report?.evaluation;
  const Body = eventOf(model.target) === null ? ByLikeliestClass : WithThreshold;
  return (
    <>
      <div class="row">
        {evaluation && (
          <span class="muted grow">
            {shown
              ? `On ${shown.name}: ${count(shown.rowsScored)} of ${counted(shown.rows, 'row')} scored.`
              : heldOutText(model)}
          </span>
        )}
        {tested && report?.evaluation && (
          <Link repeatable onClick={() => setHeldOut(!heldOut)}>
            Show {heldOut ? tested.name : 'held-out rows'}
          </Link>
        )}
        <Link onClick={() => command('testFile')}>Judge on a test file…</Link>
      </div>
      {shown && <p class="caption">{calibrationLines(shown.calibration).join('. ')}.</p>}
      {evaluation ? (
        <Body state={state} model={model} evaluation={evaluation} tested={shown !== null} />
      ) : (
        <Absent state={state}>
          {report
            ? report.noValidation
            : 'A model file holds no rows. Choose a file that has the target column to see its curves.'}
        </Absent>
      )}
      {report?.evaluation && <Baselines state={state} model={model} />}
    </>
  );
}
