import { percent, significant } from '../../src/core/format';
import type { ModelView } from '../../src/protocol';
import { Note } from '../controls/sections';
import { atThresholdText, aucText, figure, movedThreshold } from '../wording';

function Score({ name, value, baseline, hint }: { name: string; value: string; baseline: string; hint: string }) {
  return (
    <div title={hint}>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong> <span>baseline {baseline}</span>
      </dd>
    </div>
  );
}

export function Scores({ model, reason, working }: { model: ModelView; reason: string | null; working: boolean }) {
  const scores = model.validation;
  const threshold = movedThreshold(model);
  if (!scores && !working) {
    return (
      <section class="scores" aria-label="Held-out scores">
        <Note>
          {reason ?? 'This model has no held-out scores.'}
          {model.fit.auc !== null &&
            ` On its own training rows, which flatter it, the AUC is ${significant(model.fit.auc)}.`}
        </Note>
      </section>
    );
  }
  return (
    <section class="scores" aria-label="Held-out scores">
      <dl>
        <Score
          name="AUC"
          value={figure(scores?.auc, aucText)}
          baseline="0.5"
          hint="How often a row of a class is ranked above a row outside it. 1 is perfect, and 0.5 is chance."
        />
        <Score
          name={atThresholdText('Accuracy', threshold)}
          value={figure(scores?.accuracy, percent)}
          baseline={figure(scores?.baselineAccuracy, percent)}
          hint="The share of rows whose class is predicted rightly. The baseline always predicts the commonest class."
        />
        <Score
          name="Log loss"
          value={figure(scores?.logLoss)}
          baseline={figure(scores?.baselineLogLoss)}
          hint="How wrong the probabilities are: lower is better. The baseline always predicts the classes' shares."
        />
      </dl>
      <p class="caption">
        {scores ? `On held-out rows, by ${scores.folds}-fold cross-validation.` : 'Scoring on held-out rows…'}
        {scores?.aucInterval && scores.aucInterval[0] <= 0.5 && <b> Not clearly better than chance.</b>}
        {scores?.optimistic && ' Slightly optimistic: the same folds chose the strength λ.'}
      </p>
    </section>
  );
}
