// A run, and a model's scores, as sections of lines.
import { coefficientNotes } from '../core/explain/collection';
import { listedTerms } from '../core/export/coefficients';
import { familyFor } from '../core/family/response';
import {
  count,
  counted,
  eventText,
  figureOrBlank,
  list,
  METHODS,
  percent,
  pValue,
  ratioWithInterval,
  significant,
  span,
} from '../core/format';
import { hitScore, howValidated, leadingScores } from '../core/results/headline';
import type { Model, Scores, Term } from '../core/results/model';
import type { Result } from '../core/results/report';
import { tabulate } from './terminal';

export const figure = (value: number | null, digits = 4): string => figureOrBlank(value, digits);

function heading({ data, target, method, lambda, converged }: Model): string[] {
  const { column, classes } = target;
  const event = eventText(target);
  const eachClass = familyFor(target).sharesSlopes
    ? `ordered classes, ${classes.join(' < ')}`
    : `classes against ${classes[0]}`;
  const modelled = event === null ? `${column}, ${classes.length} ${eachClass}` : `probability that ${event}`;
  const trials = target.family === 'trials' ? ` (${counted(target.counts[0] + target.counts[1], 'trial')})` : '';
  const strength = lambda === null ? '' : `, lambda ${significant(lambda)}`;
  return [
    `${data.name}: ${modelled}`,
    `${count(data.rowsUsed)} of ${counted(data.rows, 'row')}${trials}, ${METHODS[method]}${strength}${converged ? '' : ', NOT CONVERGED'}`,
  ];
}

/** An intercept or a cut has no ratio. */
function oddsRatio({ feature, estimate, interval }: Term): string[] {
  if (feature === null) return ['', ''];
  const shown = ratioWithInterval(Math.exp(estimate), interval?.map(Math.exp) ?? null);
  return [shown.ratio, shown.interval];
}

function coefficients({ model, report }: Result): string[] {
  const terms = listedTerms(model.terms);
  const rows = terms.map((term) => [
    term.class ?? '',
    term.name,
    figure(term.estimate),
    figure(term.standardError),
    term.pValue === null ? '' : pValue(term.pValue),
    ...oddsRatio(term),
  ]);
  const interval = model.intervals === 'profile' ? '95% profile interval' : '95% interval';
  const references = model.recipe.inputs.flatMap((input) =>
    input.kind === 'category' ? [`${input.name}=${input.levels[0]}`] : [],
  );
  return [
    ...tabulate(['class', 'term', 'estimate', 'std. error', 'p', 'odds ratio', `its ${interval}`], rows, 2),
    ...(terms.length < model.terms.length
      ? [`These are the largest of ${count(model.terms.length)} terms. --json lists all.`]
      : []),
    ...(references.length > 0 ? [`Reference levels: ${list(references, 20)}`] : []),
    ...coefficientNotes(model),
    ...(report.noInference ? [report.noInference] : []),
  ];
}

export function scoreLine(scores: Scores): string {
  const { auc, aucInterval, logLoss } = scores;
  const { name, value, baseline } = hitScore(scores);
  const area = auc === null ? '' : `AUC ${figure(auc, 3)}${aucInterval ? ` (${span(aucInterval)})` : ''}, `;
  return `${area}log loss ${figure(logLoss, 3)}, ${name} ${percent(value)} (baseline ${percent(baseline)})`;
}

function heldOut({ model, report }: Result): string[] {
  const { validation, forward, collection } = model;
  if (!validation) return [report.noValidation ?? 'No held-out scores.'];
  const how = forward?.drift ? 'the latest rows' : `${validation.folds} folds`;
  return [
    `Held out, ${how}${validation.optimistic ? ' (slightly optimistic)' : ''}: ${scoreLine(leadingScores(model)!)}`,
    ...((forward ?? collection) ? [`  ${howValidated(model)}`] : []),
  ];
}

function scores(result: Result): string[] {
  const { fit } = result.model;
  const aic = fit.aic === null ? '' : `, AIC ${figure(fit.aic, 5)}`;
  return [
    ...heldOut(result),
    `Training rows: log-likelihood ${figure(fit.logLikelihood, 5)}${aic}, McFadden's R² ${figure(fit.mcFadden, 3)}`,
  ];
}

export function summaryOf(result: Result): string[][] {
  return [heading(result.model), coefficients(result), scores(result)];
}
