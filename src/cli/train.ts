// The commands that read a table with options: train, improve and check.
import type { Command } from 'commander';
import type { Result } from '../core/results/report';
import { ANALYSES, analysisLines, type Done } from './analyses';
import { addFailOn, endBy, type FailOnFlag } from './fail-on';
import { addColumnFlags, addFileFlags, addFitFlags } from './flags';
import { improvementJson, improvementLines } from './improvement';
import { inputFrom, type InputFlags } from './input';
import { addData, checkModelFile, modelFiles } from './paths';
import { checkReportFile, REPORT_ENDINGS, saveReport } from './report';
import { summaryOf } from './summary';
import { findingLines, print, printJson, type Run } from './terminal';

type Flags = InputFlags &
  FailOnFlag & { out?: string; report?: string; json?: true; simplest?: true } & {
    [Kind in keyof Done]?: true;
  };

function trainingJson({ model, report }: Result) {
  const { method, lambda, solver, converged, iterations, intervals, target, terms, fit, validation } = model;
  const { columns, findings, noInference, noValidation, path, seconds } = report;
  return {
    method,
    lambda,
    solver,
    converged,
    iterations,
    rows: model.data.rows,
    rowsUsed: model.data.rowsUsed,
    format: report.table.format,
    target,
    intervals,
    terms: terms.map((term) => {
      const { name, estimate, standardError, pValue, interval } = term;
      return { name, class: term.class, estimate, standardError, pValue, interval };
    }),
    noInference,
    columns,
    fit,
    validation,
    forward: model.forward ?? null,
    collection: model.collection ?? {},
    noValidation,
    confusion: report.evaluation?.confusion ?? null,
    path: path && { lambdas: path.lambdas, heldOutLoss: path.heldOutLoss, nonZero: path.nonZero },
    findings,
    seconds,
  };
}

async function train(run: Run, job: 'train' | 'improve', data: string, flags: Flags): Promise<void> {
  if (flags.out !== undefined) checkModelFile(flags.out, data);
  if (flags.report !== undefined) checkReportFile(flags.report, data, flags.out);
  const { source, options } = await inputFrom(data, flags, { needsTarget: true });
  const extras = {
    locate: false,
    curves: false,
    kept: (flags.out ?? flags.report) !== undefined,
    simplest: flags.simplest,
  };
  const result = await run(job, { source, options, ...extras });
  const improved = job === 'improve';
  const fitted = improved ? result.model.options : options;
  const done: Done = {};
  for (const { kind } of ANALYSES) {
    if (flags[kind])
      Object.assign(done, { [kind]: await run('analyse', { source, options: fitted, request: { kind } }) });
  }
  if (flags.out !== undefined) await modelFiles().writeModel(flags.out, result.model);
  if (flags.report !== undefined) await saveReport(run, flags.report, source, fitted, result);
  const { findings } = result.report;
  if (flags.json)
    return endBy(
      flags,
      findings,
      printJson({ ...trainingJson(result), ...(improved && improvementJson(result)), ...done }),
    );
  const saved = flags.out === undefined ? [] : [`Saved the model to ${flags.out}.`];
  if (flags.report !== undefined) saved.push(`Saved the report to ${flags.report}.`);
  const output = print([
    ...summaryOf(result),
    ...improvementLines(result),
    ...analysisLines(result.model, done),
    findingLines(findings, source),
    saved,
  ]);
  return endBy(flags, findings, output);
}

function addFitting(command: Command, run: Run, job: 'train' | 'improve'): void {
  command
    .option('--out <model>', 'save the model, as NAME.logit.json')
    .option('--report <file>', `write a report, by its extension: ${REPORT_ENDINGS}`)
    .option('--json', 'print JSON');
  addFileFlags(addFitFlags(addColumnFlags(addData(addFailOn(command))))).optionsGroup('Analyses:');
  for (const { flag, description } of ANALYSES) command.option(flag, description);
  command.action((data: string, flags: Flags) => train(run, job, data, flags));
}

export function addTrain(program: Command, run: Run): void {
  addFitting(program.command('train').description('fit a model and print it'), run, 'train');
}

export function addImprove(program: Command, run: Run): void {
  const command = program
    .command('improve')
    .description('search for features that predict better, and fit the model with them')
    .option('--simplest', 'take the simplest model that is about as good');
  addFitting(command, run, 'improve');
}

export function addCheck(program: Command, run: Run): void {
  const command = program
    .command('check')
    .description('list the findings that need no fit; the target is optional')
    .option('--json', 'print JSON');
  addFileFlags(addColumnFlags(addData(addFailOn(command)))).action(async (data: string, flags: Flags) => {
    const { source, options } = await inputFrom(data, flags);
    const { findings } = await run('check', { source, options });
    const lines = findings.length > 0 ? findingLines(findings, source) : ['No findings.'];
    await endBy(flags, findings, flags.json ? printJson({ findings }) : print([lines]));
  });
}
