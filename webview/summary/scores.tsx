import { percent, significant } from '../../src/core/format';
import { hitScore, howValidated, leadingScores } from '../../src/core/results/headline';
import type { ModelView } from '../../src/protocol';
import { Note } from '../controls/sections';
import { aucText, casesOf, figure, hitName, movedThreshold } from '../wording';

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
  const scores = leadingScores(model);
  const hit = scores && hitScore(scores);
  const cases = casesOf(model.target);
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
          name={hit ? hitName(hit, threshold) : 'Accuracy'}
          value={figure(hit?.value, percent)}
          baseline={figure(hit?.baseline, percent)}
          hint={
            hit?.kind === 'averagePrecision'
              ? `Of the ${cases} that are flagged as the rare class, the share that are of it, averaged over all thresholds. The baseline is that class's share, which is too small for accuracy to mean much.`
              : `The share of ${cases} whose class is predicted rightly. The baseline always predicts the commonest class.`
          }
        />
        <Score
          name="Log loss"
          value={figure(scores?.logLoss)}
          baseline={figure(scores?.baselineLogLoss)}
          hint="How wrong the probabilities are: lower is better. The baseline always predicts the classes' shares."
        />
      </dl>
      <p class="caption">
        {scores?.aucInterval && scores.aucInterval[0] <= 0.5 && <b>Not clearly better than chance. </b>}
        {howValidated(model) ?? 'Scoring on held-out rows…'}
        {model.validation?.optimistic &&
          (model.options.search
            ? ' Slightly optimistic: Improve may have chosen the terms on these rows. A new search would do better.'
            : ' Slightly optimistic: the same folds chose the strength λ.')}
      </p>
    </section>
  );
}
