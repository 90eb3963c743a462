// A summary of a run. A model alone gives the first sections, and its report adds the rest.
import { filledRows, listedTable, rowCells } from '../explain/table-text';
import { familyFor } from '../family/response';
import { count, counted, figureOrBlank as figure, METHODS, percent, question, significant, span } from '../format';
import { heldOutParts, hitScore, howValidated, leadingScores } from '../results/headline';
import type { Model } from '../results/model';
import type { Report } from '../results/report';

/**
 * Text that Markdown shows as it is, on one line: also in a table cell, a heading or a VS Code hover. Punctuation is
 * escaped but for what is harmless where it stands, so that the source stays readable and -1.5 stays -1.5.
 */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>&|~#$@{}]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\S)|(?<=www)\./giu, '\\$&')
    .replace(/^[-+=](?![\d.])|(?<=^\d+)[.)](?= |$)/, '\\$&');
}

const text = escapeMarkdown;

export function writeMarkdown(model: Model, report?: Report): string {
  const blocks = [
    ...introduction(model),
    ...section('Scores', scores(model, report)),
    ...section('Findings', [
      report?.findings.map(({ severity, message }) => `- **${severity}**: ${text(message)}`).join('\n'),
    ]),
    ...section('Coefficients', coefficients(model, report)),
    ...section('Columns', [report && columns(report)]),
  ];
  return `${blocks.join('\n\n')}\n`;
}

type Block = string | false | null | undefined;

function section(title: string, blocks: Block[]): string[] {
  const present = blocks.filter((block): block is string => !!block);
  return present.length > 0 ? [`## ${title}`, ...present] : [];
}

/** The first `words` columns are set left and the others right. A column with no entry is left out. */
function table(header: string[], rows: string[][], words = 1): string {
  const shown = header.map((_, column) => rows.some((row) => row[column] !== ''));
  const rule = header.map((_, column) => (column < words ? '---' : '---:'));
  return [header, rule, ...rows].map((row) => `| ${row.filter((_, column) => shown[column]).join(' | ')} |`).join('\n');
}

function introduction({ data, target, method, lambda, converged, options, collection, recipe }: Model): string[] {
  const { classes, counts } = target;
  const { event, sharesSlopes } = familyFor(target);
  const total = counts.reduce((sum, weight) => sum + weight);
  const sampled = collection?.samplingWeights !== undefined;
  // Sampling weights have no scale, so their sums are no counts.
  const sizes = classes.map((label, k) => `${label} (${sampled ? percent(counts[k] / total) : count(counts[k])})`);
  const facts = [
    `Data: ${data.name}, ${count(data.rowsUsed)} of ${counted(data.rows, 'row')}`,
    target.family === 'trials'
      ? `Events: ${count(counts[1])} among ${counted(total, 'trial')}`
      : `Classes${sharesSlopes ? ', from lowest to highest' : ''}: ${sizes.join(', ')}`,
    event === null ? !sharesSlopes && `Baseline class: ${classes[0]}` : `Threshold: ${options.threshold}`,
    `Method: ${sharesSlopes ? 'proportional-odds ' : ''}logistic regression by ${METHODS[method]}${lambda === null ? '' : `, λ = ${significant(lambda)}`}`,
    options.weights !== undefined && `${sampled ? 'Sampling' : 'Frequency'} weights: ${options.weights}`,
    !!options.where?.trim() && `Row filter: ${options.where}`,
    ...(recipe.formulas?.computed ?? []).map(({ name, formula }) => `Computed: ${name} = ${formula}`),
    options.missing === 'fill' && 'Missing cells are filled',
    options.classWeights === 'balanced' && 'Classes are balanced by weights, so the probabilities are not calibrated',
  ];
  return [
    `# ${text(question(target))}`,
    facts.flatMap((fact) => (fact ? `- ${text(fact)}` : [])).join('\n'),
    ...(converged ? [] : ['**The fit did not converge, so its figures cannot be relied on.**']),
  ];
}

function scores(model: Model, report?: Report): Block[] {
  const { validation, forward, collection, fit, target } = model;
  const training = table(
    ['Training rows', 'Value'],
    Object.entries({
      AUC: figure(fit.auc),
      Deviance: figure(fit.deviance, 5),
      'Null deviance': figure(fit.nullDeviance, 5),
      AIC: figure(fit.aic, 5),
      BIC: figure(fit.bic, 5),
      "McFadden's R²": figure(fit.mcFadden),
      "Nagelkerke's R²": figure(fit.nagelkerke),
    }).filter(([, value]) => value !== ''),
  );
  if (!validation) return [text(report?.noValidation ?? 'There are no held-out scores.'), training];
  const leading = leadingScores(model)!;
  const { auc, aucInterval, logLoss, baselineLogLoss, brier } = leading;
  const hits = hitScore(leading);
  const labels = target.classes.map(text);
  return [
    table(
      [`Held out, ${heldOutParts(model)}`, 'Model', '95% interval', 'Baseline'],
      [
        ['AUC', figure(auc), aucInterval ? span(aucInterval) : '', figure(0.5)],
        ['Log loss', figure(logLoss), '', figure(baselineLogLoss)],
        [hits.name[0].toUpperCase() + hits.name.slice(1), percent(hits.value), '', percent(hits.baseline)],
        ['Brier score', figure(brier), '', ''],
      ],
    ),
    (forward ?? collection) && text(howValidated(model)!),
    validation.optimistic && 'These are slightly optimistic, since the strength was chosen on the same folds.',
    report?.evaluation &&
      table(
        [forward?.drift ? 'True class, on random folds' : 'True class', ...labels.map((label) => `Predicted ${label}`)],
        report.evaluation.confusion.map((row, k) => [labels[k], ...row.map(count)]),
      ),
    training,
  ];
}

function coefficients(model: Model, report?: Report): Block[] {
  const listed = listedTable(model, 'The CSV export has all.');
  const rows = filledRows(listed.table).map((row) => {
    const { name, comparison, ratio, interval, p, estimate, standardError } = rowCells(row, 3);
    return [row.class ?? '', name, comparison, ratio, interval, p, estimate, standardError].map(text);
  });
  const interval = model.intervals === 'profile' ? '95% profile interval' : '95% interval';
  return [
    table(['Class', 'Term', 'Comparison', 'Odds ratio', interval, 'p', 'Estimate', 'Standard error'], rows, 3),
    ...listed.notes.map(text),
    report?.noInference && text(report.noInference),
  ];
}

const LISTED_COLUMNS = 200;

function columns(report: Report): string {
  const rows = report.columns
    .slice(0, LISTED_COLUMNS)
    .map(({ name, role, reason, vif }) => [
      text(name),
      text(role === 'left-out' ? `left out${reason ? `: ${reason}` : ''}` : role),
      figure(vif),
    ]);
  const more = report.columns.length - rows.length;
  return table(['Column', 'Role', 'VIF'], rows, 2) + (more > 0 ? `\n\nAnd ${counted(more, 'more column')}.` : '');
}
