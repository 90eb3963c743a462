// The tables of how well the model predicts.
import { familyFor } from '../family/response';
import { count, figureOrBlank as figure, significant, span } from '../format';
import { Z95 } from '../math/distributions';
import { heldOutParts, hitScore, howValidated, leadingScores, weighting } from '../results/headline';
import type { Model, Scores } from '../results/model';
import type { Estimate } from '../results/on-request';
import type { Evaluation } from '../results/report';
import type { Gains, Judgement, Study } from '../results/study';
import { capitalised, paragraph, share, table, type Block, type Row, type Subject, type Table } from './blocks';
import { commonestClasses } from './data-tables';

const MOST_CLASSES = 6;

/** Of things that each belong to a class, those of the commonest classes. */
export function ofShownClasses<Item extends { label: string }>({ target }: Model, items: Item[]): Item[] {
  const shown = commonestClasses(target, MOST_CLASSES, familyFor(target).reported).map(
    (label) => target.classes[label],
  );
  return items.filter(({ label }) => shown.includes(label));
}

/** The held-out rows to go by: the latest, where the data drift. */
export function leadingRows({ model, report, study }: Subject): {
  evaluation?: Evaluation | null;
  judgement?: Judgement | null;
  name: string;
} {
  return model.forward?.drift
    ? { evaluation: report?.forward, judgement: study?.later, name: 'the latest rows' }
    : { evaluation: report?.evaluation, judgement: study?.heldOut, name: 'held-out rows' };
}

const hundredths = (value: number) =>
  Math.abs(value) < 0.005 ? '0.00' : Math.abs(value) < 1000 ? value.toFixed(2) : significant(value);

function estimateText(found?: Estimate | null): string {
  if (!found) return found === null ? 'not finite' : '';
  const { estimate, standardError } = found;
  return `${hundredths(estimate)} (${span([estimate - Z95 * standardError, estimate + Z95 * standardError], hundredths)})`;
}

function scoresTable(model: Model, study?: Study): Table {
  const { validation, forward, target } = model;
  const random = {
    name: capitalised(heldOutParts({ ...model, forward: undefined })),
    scores: validation!,
    judgement: study?.heldOut,
  };
  const latest = forward ? [{ name: 'Latest rows', scores: forward, judgement: study?.later }] : [];
  const sets = forward?.drift ? [...latest, random] : [random, ...latest];
  const leading = leadingScores(model)!;
  const hits = hitScore(leading);
  const several = familyFor(target).event === null;

  const scoreRow = (name: string, text: (scores: Scores) => string, baseline = '') => [
    name,
    ...sets.map(({ scores }) => text(scores)),
    baseline,
  ];
  function byClass(name: string, text: (judgement: Judgement, label: string) => string): Row[] {
    const rows = ofShownClasses(model, study?.heldOut?.calibration ?? []).map(({ label }) => ({
      cells: [several ? label : name, ...sets.map(({ judgement }) => (judgement ? text(judgement, label) : ''))],
      indented: several,
    }));
    return several && rows.length > 0 ? [{ cells: [name] }, ...rows] : rows;
  }
  const of = <Item extends { label: string }>(items: Item[], label: string) =>
    items.find((item) => item.label === label);
  const rows = [
    scoreRow(
      'AUC',
      ({ auc, aucInterval }) => figure(auc) + (aucInterval ? ` (${span(aucInterval)})` : ''),
      figure(0.5),
    ),
    scoreRow('Log loss', ({ logLoss }) => figure(logLoss), figure(leading.baselineLogLoss)),
    scoreRow('Brier score', ({ brier }) => figure(brier)),
    scoreRow(
      capitalised(hits.name),
      (scores) => (hitScore(scores).name === hits.name ? share(hitScore(scores).value) : ''),
      share(hits.baseline),
    ),
    ...byClass('Calibration intercept', ({ calibration }, label) => estimateText(of(calibration, label)?.intercept)),
    ...byClass('Calibration slope', ({ calibration }, label) => estimateText(of(calibration, label)?.slope)),
    ...byClass('KS statistic', ({ gains }, label) => figure(of(gains, label)?.ks ?? null)),
  ];
  return table('Performance on held-out rows', ['Measure', ...sets.map(({ name }) => name), 'Baseline'], rows, {
    notes: [
      (forward ?? model.collection) && howValidated(model),
      (study ?? leading.aucInterval) && 'In brackets are 95% confidence intervals.',
      `AUC is the area under the ROC curve${several ? ', as a mean over the classes, each against the rest' : ''}.`,
      'The baseline gives every row the same probabilities.',
      !several && hits.kind === 'accuracy' && `Accuracy is at a threshold of ${model.options.threshold}.`,
      study &&
        'The calibration intercept, with the slope held at 1, is 0 where the probabilities are right on average. The slope is below 1 where they are too extreme.',
      study &&
        'KS, after Kolmogorov and Smirnov, is the largest gap between the distributions of the probability in a class and in the other rows.',
    ],
  });
}

function confusionTable(model: Model, { confusion }: Evaluation): Table[] {
  const { target, forward, options } = model;
  if (target.classes.length > MOST_CLASSES) return [];
  const rows = confusion.map((row, label) => [target.classes[label], ...row.map(count)]);
  const header = ['True class', ...target.classes.map((label) => `Predicted ${label}`)];
  const notes = [
    familyFor(target).event !== null && `The threshold is ${options.threshold}.`,
    weighting(model) && `The rows are ${weighting(model)}.`,
  ];
  return [
    table(`Predicted and true classes, on ${forward?.drift ? 'random folds' : 'held-out rows'}`, header, rows, {
      notes,
    }),
  ];
}

export function fitTable({ fit }: Model): Table {
  const rows = Object.entries({
    AUC: figure(fit.auc),
    Deviance: figure(fit.deviance, 5),
    'Null deviance': figure(fit.nullDeviance, 5),
    AIC: figure(fit.aic, 5),
    BIC: figure(fit.bic, 5),
    "McFadden's R²": figure(fit.mcFadden),
    "Nagelkerke's R²": figure(fit.nagelkerke),
  });
  return table(
    'Fit to the training rows',
    ['Measure', 'Value'],
    rows.filter(([, value]) => value !== ''),
  );
}

export function scoreTables({ model, report, study }: Subject): Block[] {
  if (!model.validation) return paragraph(report?.noValidation ?? 'There are no held-out scores.');
  return [scoresTable(model, study), ...(report?.evaluation ? confusionTable(model, report.evaluation) : [])];
}

/** How many times as common the class is among the highest `tenths` as among all the rows. */
export const liftAt = ({ captured }: Gains, tenths: number) => (captured[tenths - 1] * captured.length) / tenths;

export function gainsTable(subject: Subject): Table[] {
  const { model } = subject;
  const { judgement, name } = leadingRows(subject);
  const shown = ofShownClasses(model, judgement?.gains ?? []);
  if (shown.length === 0) return [];
  const title = `Gains and lift by decile of predicted probability, on ${name}`;
  const order = 'Decile 1 has the highest probabilities, and tied rows are shared in proportion.';
  const meaning =
    "Gain is the share of the class that lies in a decile or above it. Lift is the class's rate as a multiple of its rate in all the rows.";
  if (familyFor(model.target).event === null) {
    const rows = shown[0].captured.map((_, at) => [
      String(at + 1),
      ...shown.map((gains) => `${share(gains.captured[at])} (${hundredths(liftAt(gains, at + 1))})`),
    ]);
    const notes = [
      'Each class is ranked by its own probability, and has its gain with its cumulative lift in brackets.',
      order,
      meaning,
    ];
    return [table(title, ['Decile', ...shown.map(({ label }) => label)], rows, { notes })];
  }
  const [gains] = shown;
  const { total, events, captured, ks, ksDepth } = gains;
  const rows = captured.map((gain, at) => {
    const own = gain - (captured[at - 1] ?? 0);
    const others = ((total * (at + 1)) / captured.length - events * gain) / (total - events);
    const lift = own * captured.length;
    return [
      String(at + 1),
      share((lift * events) / total),
      hundredths(lift),
      share(gain),
      hundredths(liftAt(gains, at + 1)),
      Math.abs(gain - others).toFixed(3),
    ];
  });
  const largest = `KS is the gap at the end of each decile. It is largest, at ${figure(ks)}, after ${share(ksDepth)} of the rows.`;
  const header = ['Decile', 'Event rate', 'Lift', 'Gain', 'Cumulative lift', 'KS'];
  return [
    table(title, header, rows, {
      notes: [order, `The event rate in all these rows is ${share(events / total)}.`, meaning, largest],
    }),
  ];
}
