import { useEffect, useState } from 'preact/hooks';
import { count, counted, percent, significant } from '../../../src/core/format';
import type { Evaluation as Judgement } from '../../../src/core/results/report';
import { Link } from '../../controls/buttons';
import { named, Select } from '../../controls/fields';
import { Figures, Fold, Note, Section } from '../../controls/sections';
import { Table } from '../../controls/table';
import { command, send } from '../../host';
import { figure, movedThreshold } from '../../wording';
import { Absent, Analysis } from '../analysis';
import type { ViewProps } from '../view';
import { Confusion } from './confusion';
import { Curves } from './curves';
import { outcomeAt } from './cuts';
import { Spread, Threshold } from './threshold';

type Props = ViewProps & { evaluation: Judgement };

function TwoClasses({ state, model, evaluation }: Props) {
  const [curves] = evaluation.curves;
  const { classes } = model.target;
  const [moved, setMoved] = useState<number | null>(null);
  useEffect(() => setMoved(null), [state.options.threshold]);
  const outcome = outcomeAt(curves, moved ?? state.options.threshold);
  function onRelease(threshold: number) {
    setMoved(threshold);
    send({ kind: 'threshold', threshold });
  }
  return (
    <div class="plots">
      <Threshold curves={curves} classes={classes} outcome={outcome} onMove={setMoved} onRelease={onRelease} />
      <Spread
        curves={curves}
        other={classes[0]}
        threshold={outcome.threshold}
        onMove={setMoved}
        onRelease={onRelease}
      />
      <Curves evaluation={evaluation} outcome={outcome} />
    </div>
  );
}

function ManyClasses({ model, evaluation }: Props) {
  const [label, setLabel] = useState('');
  const { classes } = model.target;
  const curves = evaluation.curves.find((one) => one.label === label) ?? evaluation.curves[0];
  return (
    <>
      <Section title="Confusion matrix" detail="each row takes its likeliest class">
        <Confusion classes={classes} counts={evaluation.confusion} />
      </Section>
      <div class="plots">
        <Curves evaluation={evaluation} />
        <div class="section">
          <Spread curves={curves} other="other classes" />
          <Select label="Scores of class" value={curves.label} choices={named(classes)} onChange={setLabel} />
        </div>
      </div>
    </>
  );
}

function Baselines({ state, model }: ViewProps) {
  const threshold = movedThreshold(model);
  return (
    <Fold title="Baselines" detail="other methods on the same folds">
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
      {threshold !== null && (
        <p class="caption">Only logistic regression's accuracy is at your threshold of {significant(threshold)}.</p>
      )}
    </Fold>
  );
}

export function Evaluation({ state, model }: ViewProps) {
  const { test: tested, report } = state;
  const [heldOut, setHeldOut] = useState(false);
  useEffect(() => setHeldOut(false), [tested?.name, tested?.evaluation.scores.logLoss]);
  const shown = heldOut ? null : tested;
  const evaluation = shown ? shown.evaluation : report?.evaluation;
  const Body = model.target.classes.length === 2 ? TwoClasses : ManyClasses;
  return (
    <>
      <div class="row">
        {evaluation && (
          <span class="muted grow">
            {shown
              ? `On ${shown.name}: ${count(shown.rowsScored)} of ${counted(shown.rows, 'row')} scored.`
              : 'On held-out rows.'}
          </span>
        )}
        {tested && report?.evaluation && (
          <Link onClick={() => setHeldOut(!heldOut)}>Show {heldOut ? tested.name : 'held-out rows'}</Link>
        )}
        <Link onClick={() => command('testFile')}>Judge on a test file…</Link>
      </div>
      {shown && state.source === 'model' && model.target.classes.length === 2 && (
        <Note>A threshold tried here does not change the model file.</Note>
      )}
      {shown && (
        <Figures
          figures={[
            ['Test AUC', figure(shown.evaluation.scores.auc)],
            ['Test accuracy', percent(shown.evaluation.scores.accuracy)],
            ['Test log loss', significant(shown.evaluation.scores.logLoss)],
          ]}
        />
      )}
      {evaluation ? (
        <Body state={state} model={model} evaluation={evaluation} />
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
