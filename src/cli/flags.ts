// The flags that stand for options, made from the options' descriptions. Their values are checked by parseOptions.
import { Option, type Command } from 'commander';
import { DESCRIPTIONS, OPTIONS, type Description } from '../core/options/descriptions';
import type { Computed, Options } from '../core/options/options';
import { formsOf, type Values } from '../core/options/values';
import { Refusal } from '../core/results/finding';
import { listRecords } from '../core/table/records';

const HEADINGS: Record<Description['group'], string> = { file: 'File:', columns: 'Columns:', fit: 'Fit:' };

/** NAME = FORMULA, where a name with an = in it stands in backticks. */
function parseComputed(text: string): Computed {
  const [, quoted, plain, formula] = /^\s*(?:`((?:[^`]|``)+)`\s*|([^=`]*[^=`<>!]))=(?!=)(.*)$/s.exec(text) ?? [];
  if (formula === undefined) throw new Refusal('--computed needs a name and a formula, as in "high = grade >= 7".');
  return { name: quoted?.replaceAll('``', '`') ?? plain.trim(), formula: formula.trim() };
}

/** For a flag that looks as if a second one would add to the first. `advice` says how to have both. */
function once(flag: string, text: string, before: unknown, advice: string): string {
  if (before !== undefined) throw new Refusal(`${flag} may be given only once. ${advice}`);
  return text;
}

/** A flag's text as a value. Text that fits none of the option's forms is passed on, for the schema to refuse. */
export function parseFlag(values: Values, text: string, before: string[] = []): unknown {
  if (values === OPTIONS.computed.values) return [...before, parseComputed(text)];
  for (const form of formsOf(values)) {
    if (form.kind === 'number' && text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
    if (form.kind === 'exactly' && text === String(form.value)) return form.value;
    // A tab is hard to type in a shell.
    if (form.kind === 'choice' && '\t' in form.words && /^(tab|\\t)$/.test(text)) return '\t';
    if (form.kind === 'choice' && ' ' in form.words && /^spaces?$/.test(text)) return ' ';
    if (form.kind === 'list') {
      // A list is written as a row of a CSV file, so a name with a comma goes in double quotes. The flag may be repeated.
      const cells = listRecords(text, ',').flatMap((record) => record.cells);
      const items = cells.map((cell) => cell.trim()).filter(Boolean);
      return [...before, ...items.map((item) => parseFlag(form.of, item))];
    }
  }
  return text;
}

/** The flag's own help, then its choices if they are words, then its default. */
function helpOf(help: string, { values, default: usual }: Description): string {
  const forms = formsOf(values);
  const words = forms.flatMap((form) => (form.kind === 'choice' ? Object.keys(form.words) : []));
  const number = forms.some(({ kind }) => kind === 'number') ? ['a number'] : [];
  const choices = words.some((word) => /\w/.test(word)) ? `: ${[...number, ...words].join(', ')}` : '';
  return help + choices + (typeof usual === 'string' || typeof usual === 'number' ? ` (default: ${usual})` : '');
}

function addFlags(command: Command, wanted: Description['group']): Command {
  const add = (option: Option) => command.addOption(option.helpGroup(HEADINGS[wanted]));
  for (const [name, description] of DESCRIPTIONS) {
    const { flag, group, values } = description;
    if (!flag || group !== wanted) continue;
    const hyphenated = name.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const help = helpOf(flag.help, description);
    const parse = (text: string, before: unknown) =>
      name === 'where'
        ? once('--where', text, before, 'Join the conditions with "and".')
        : parseFlag(values, text, before as string[] | undefined);
    // A flag that is given without its value is true.
    const mayBeTrue = formsOf(values).some((form) => form.kind === 'exactly' && form.value === true);
    const argument = mayBeTrue ? `[${flag.argument}]` : `<${flag.argument}>`;
    if (flag.argument) add(new Option(`--${hyphenated} ${argument}`, help).argParser(parse));
    else add(new Option(`--${hyphenated}`, help));
    if (flag.helpForNo) add(new Option(`--no-${hyphenated}`, flag.helpForNo));
  }
  return command;
}

export const addFileFlags = (command: Command) => addFlags(command, 'file');
export const addFitFlags = (command: Command) => addFlags(command, 'fit');
export const addColumnFlags = (command: Command) =>
  addFlags(command, 'columns').option(
    '--options <json-or-file>',
    'any options, as a JSON object or a model file; flags win',
    (text: string, before: unknown) => once('--options', text, before, 'Put the other options in it, or in flags.'),
  );

/** The flags that were given and are options, not yet checked. */
export const optionFlags = (flags: object): Partial<Options> =>
  Object.fromEntries(Object.entries(flags).filter(([name]) => Object.hasOwn(OPTIONS, name)));
