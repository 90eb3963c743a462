// The commands that apply a saved model to a file: predict and test.
import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { calibrationLines, count, counted } from '../core/format';
import { columnsRead } from '../core/formulas/stored';
import { fileOptionsOf } from '../core/options/in-effect';
import { parseOptions } from '../core/options/parse';
import { COLUMN, listOf } from '../core/options/values';
import type { Jobs } from '../engine/jobs';
import { requireTextEnding } from '../engine/workbook/workbook';
import { replaceFile, withTemporaryFile } from '../engine/write-file';
import { addFailOn, endBy, type FailOnFlag } from './fail-on';
import { addFileFlags, optionFlags, parseFlag } from './flags';
import { addData, checkNewFile, readModel, sourceAt } from './paths';
import { scoreLine } from './summary';
import { findingLines, print, printJson, tabulate, warn, write, type Run } from './terminal';

/** The JSON of every row at once may be longer than the longest string. */
const ROWS_PER_WRITE = 10_000;

const OFFER_TO_FILL = 'Add --fill to score those rows with typical values and average effects.';

interface Flags extends FailOnFlag {
  out?: string;
  force?: true;
  json?: true;
  blankTarget?: true;
  fill?: true;
  keep?: string[];
  sheet?: string;
}

async function scoringOf(modelPath: string, data: string, flags: Flags): Promise<Jobs['predict']['input']> {
  const file = fileOptionsOf(parseOptions(optionFlags(flags)));
  const model = readModel(modelPath);
  const columns = columnsRead(model.recipe).map(({ name }) => name);
  return { file, model, fill: flags.fill, source: await sourceAt(data, flags.sheet, columns) };
}

async function printRows({ rows, findings }: Jobs['predict']['output']): Promise<void> {
  await write('{"rows":[');
  for (let first = 0; first < rows.length; first += ROWS_PER_WRITE) {
    await write((first > 0 ? ',' : '') + JSON.stringify(rows.slice(first, first + ROWS_PER_WRITE)).slice(1, -1));
  }
  await write(`],"findings":${JSON.stringify(findings)}}\n`);
}

async function predict(run: Run, modelPath: string, data: string, flags: Flags): Promise<void> {
  const { out, json, keep } = flags;
  if (out !== undefined) requireTextEnding(out);
  if (out !== undefined) checkNewFile(out, [modelPath, data], flags.force);
  const scoring = await scoringOf(modelPath, data, flags);
  async function scoreInto(path: string) {
    const result = await run('scoreFile', { ...scoring, out: path, keep, only: flags.blankTarget && 'blank-target' });
    if (!json) warn([...findingLines(result.findings, scoring.source), ...(result.fillable ? [OFFER_TO_FILL] : [])]);
    return result;
  }
  if (out !== undefined) {
    const { rows, scored } = await replaceFile(out, scoreInto);
    if (!json) await print([[`Scored ${count(scored)} of ${counted(rows, 'row')} into ${out}.`]]);
  } else if (!json) {
    await withTemporaryFile(async (path) => {
      await scoreInto(path);
      for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 20 })) await write(bytes);
    });
  }
  if (json) await printRows(await run('predict', scoring));
}

function addScoring(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument('<model>', 'a model file')
    .option('--json', 'print JSON');
  return addFileFlags(addData(command));
}

export function addPredict(program: Command, run: Run): void {
  const command = addScoring(program, 'predict', 'write every row of a file with its prediction, as CSV')
    .option('--fill', 'score every row: a missing cell as a typical value, an unseen level as the average one')
    .option(
      '--keep <columns>',
      "write only these of the file's columns, with commas between them",
      (text, before?: string[]) => parseFlag(listOf(COLUMN), text, before) as string[],
    )
    .option('--out <csv>', 'write to this file')
    .option('--force', 'replace that file if it exists');
  command
    .addOption(command.createOption('--blank-target', 'only the rows whose target is blank').conflicts('json'))
    .action((model: string, data: string, flags: Flags) => predict(run, model, data, flags));
}

export function addTest(program: Command, run: Run): void {
  const command = addScoring(program, 'test', 'judge a model on a separate file that has its target');
  addFailOn(command).action(async (modelPath: string, data: string, flags: Flags) => {
    const scoring = await scoringOf(modelPath, data, flags);
    const { name, rows, rowsScored, evaluation, calibration, findings } = await run('test', scoring);
    const { scores, confusion } = evaluation;
    const { classes } = scoring.model.target;
    if (flags.json)
      return endBy(flags, findings, printJson({ rows, rowsScored, classes, scores, confusion, calibration, findings }));
    const output = print([
      [
        `${name}: ${count(rowsScored)} of ${counted(rows, 'row')} judged`,
        scoreLine(scores),
        ...calibrationLines(calibration),
      ],
      tabulate(
        ['actual \\ predicted', ...classes],
        confusion.map((counts, actual) => [classes[actual], ...counts.map(count)]),
      ),
      findingLines(findings, scoring.source),
    ]);
    return endBy(flags, findings, output);
  });
}
