// A run, and a model's scores, as sections of lines.
import { filledRows, rowCells } from '../core/explain/row-cells';
import { listedTable } from '../core/explain/table-text';
import { familyFor } from '../core/family/response';
import { count, counted, eventText, figureOrBlank, METHODS, percent, significant, span } from '../core/format';
import { heldOutParts, hitScore, howValidated, leadingScores } from '../core/results/headline';
import type { Model, Scores } from '../core/results/model';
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

function coefficients({ model, report }: Result): string[] {
  const { table, notes } = listedTable(model, '--json lists all.');
  const rows = filledRows(table).map((row) => {
    const { name, estimate, standardError, p, comparison, ratio, interval } = rowCells(row, 4);
    return [row.class ?? '', name, estimate, standardError, p, comparison, ratio, interval];
  });
  const interval = model.intervals === 'profile' ? '95% profile interval' : '95% interval';
  return [
    ...tabulate(
      ['class', 'term', 'estimate', 'std. error', 'p', 'comparison', 'odds ratio', `its ${interval}`],
      rows,
      2,
    ),
    ...notes,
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
  return [
    `Held out, ${heldOutParts(model)}${validation.optimistic ? ' (slightly optimistic)' : ''}: ${scoreLine(leadingScores(model)!)}`,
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
