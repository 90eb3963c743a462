// The flags that stand for options. Their values are checked where all options are, by the one schema.
import { Option, type Command } from 'commander';
import { optionsSchema, type Options } from '../core/options/options';
import { parseOptions } from '../core/options/parse';
import { Refusal } from '../core/results/finding';
import { listRecords } from '../core/table/records';
import { readWhole } from './paths';

type Flag = [flags: string, description: string, parse?: (text: string, before: never) => unknown];

/** Text that is no number is passed on, for the schema to accept or refuse. */
const number = (text: string) => (text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text));

/** Written as a row of a CSV file, so a name with a comma goes in double quotes. The flag may be repeated. */
const names = (text: string, before: string[] = []) => [
  ...before,
  ...listRecords(text, ',').flatMap(({ cells }) => cells.map((cell) => cell.trim()).filter(Boolean)),
];

const FILE_FLAGS: Flag[] = [
  ['--encoding <name>', 'such as windows-1252 or gbk (default: utf-8)'],
  [
    '--separator <character>',
    '"," ";" "|" or tab (default: from the file)',
    (text) => (/^(tab|\\t)$/.test(text) ? '\t' : text),
  ],
  ['--decimal <mark>', '"." or ",": how to read a number such as 5,123'],
  ['--header', 'the first row holds names'],
  ['--no-header', 'the first row holds data'],
];

const COLUMN_FLAGS: Flag[] = [
  ['--target <column>', 'the column to predict'],
  ['--positive <label>', 'the class whose probability is modelled'],
  ['--features <columns>', 'use exactly these columns, with commas between them', names],
  ['--exclude <columns>', 'leave these columns out', names],
  ['--categorical <columns>', 'read these columns as categories', names],
  ['--numeric <columns>', 'read these columns as numbers', names],
  ['--weights <column>', 'a column of frequency weights'],
  ['--missing <rule>', 'drop (default) or fill'],
];

const FIT_FLAGS: Flag[] = [
  ['--penalty <kind>', 'auto (default), none, l1, l2, elasticnet or firth'],
  ['--lambda <strength>', 'a number, cv (default) or 1se', number],
  ['--l1-ratio <share>', 'of elasticnet, from 0 to 1 (default: 0.5)', number],
  ['--class-weights <rule>', 'none (default) or balanced'],
  ['--solver <name>', 'auto (default), newton, newton-cg, lbfgs, gd, sgd or sag'],
  ['--learning-rate <rate>', 'of gd, sgd and sag', number],
  ['--max-iterations <count>', "the solver's limit", number],
  ['--tolerance <size>', 'when the solver stops', number],
  ['--intervals <kind>', 'wald or profile'],
  ['--folds <count>', 'of cross-validation; 0 skips it (default: 5)', number],
  ['--nested', 'choose the strength inside each fold'],
  ['--seed <number>', 'of the folds and of sgd and sag (default: 1)', number],
  ['--threshold <probability>', 'above which the event is predicted (default: 0.5)', number],
];

function addFlags(command: Command, group: string, flags: Flag[]): Command {
  for (const [name, description, parse] of flags) {
    const option = new Option(name, description).helpGroup(group);
    command.addOption(parse ? option.argParser(parse as (text: string, before: unknown) => unknown) : option);
  }
  return command;
}

export const addFileFlags = (command: Command) => addFlags(command, 'File:', FILE_FLAGS);
export const addFitFlags = (command: Command) => addFlags(command, 'Fit:', FIT_FLAGS);
export const addColumnFlags = (command: Command) =>
  addFlags(command, 'Columns:', COLUMN_FLAGS).option(
    '--options <json-or-file>',
    'any options, as a JSON object; flags win',
  );

function parseGiven(given: string): object {
  const text = /^\s*[{[]/.test(given) ? given : readWhole(given);
  let json: unknown;
  try {
    json = JSON.parse(text.trimStart());
  } catch (error) {
    throw new Refusal(`--options is not valid JSON: ${(error as Error).message}.`);
  }
  if (typeof json === 'object' && json !== null && !Array.isArray(json)) return json;
  throw new Refusal('--options must be a JSON object, such as {"penalty": "l2"}.');
}

export function optionsFrom(flags: object & { options?: string }): Options {
  const own = Object.entries(flags).filter(([name]) => Object.hasOwn(optionsSchema.shape, name));
  return parseOptions({
    ...(flags.options === undefined ? {} : parseGiven(flags.options)),
    ...Object.fromEntries(own),
  });
}
