// The table that a command reads, and its options: those of --options, and the flags over them.
import { basename } from 'node:path';
import { applyChange } from '../core/options/change';
import type { Options } from '../core/options/options';
import { parseOptions } from '../core/options/parse';
import { Refusal } from '../core/results/finding';
import type { Model } from '../core/results/model';
import { retrainingOptions, unknownOptionsNote } from '../core/runs/retraining';
import { matchNames } from '../core/selection/names';
import type { Source } from '../engine/source';
import { splitSheetTitle } from '../engine/workbook/workbook';
import { optionFlags } from './flags';
import { isPipe, modelFiles, readWhole, sourceAt } from './paths';
import { printable, warn } from './terminal';

export interface InputFlags {
  options?: string;
  sheet?: string;
}

interface Input {
  source: Source;
  options: Options;
}

/** `path` is the file that the text is from, if it is from one. */
function parseObject(text: string, path?: string): object {
  let json: unknown;
  try {
    json = JSON.parse(text.trimStart());
  } catch (error) {
    const fault = path === undefined ? 'is not valid JSON' : `${path} is neither a model file nor JSON in UTF-8`;
    throw new Refusal(`--options ${fault}: ${(error as Error).message}.`);
  }
  if (typeof json === 'object' && json !== null && !Array.isArray(json)) return json;
  throw new Refusal('--options must be a JSON object, such as {"penalty": "l2"}, or a model file.');
}

/** As in the panel, another target drops what was chosen for the model's own, and a new threshold is for any event. */
function overModel(stored: Options, flagged: Partial<Options>): Options {
  const { target, threshold } = flagged;
  const isAnother = target !== undefined && matchNames([target], [stored.target ?? ''])[0] < 0;
  const options = isAnother ? applyChange(stored, { kind: 'target', column: target }) : stored;
  return parseOptions({ ...options, ...(threshold !== undefined && { thresholdEvent: undefined }), ...flagged });
}

/** A workbook of the same name is read at the model's sheet. What comes through a pipe has no name to go by. */
async function asForModel(model: Model, data: string, flags: InputFlags): Promise<Input> {
  const flagged = optionFlags(flags);
  const { target } = overModel(model.options, flagged);
  const trainedOn = splitSheetTitle(model.data.name);
  const sheet = flags.sheet ?? (trainedOn?.workbook === basename(data) ? trainedOn.sheet : undefined);
  const source = await sourceAt(data, sheet, target === undefined ? [] : [target]);
  return { source, options: overModel(retrainingOptions(model, isPipe(data) ? undefined : source.name), flagged) };
}

export async function inputFrom(data: string, flags: InputFlags, { needsTarget = false } = {}): Promise<Input> {
  const given = flags.options ?? '{}';
  const path = /^\s*[{[]/.test(given) ? undefined : given;
  const text = path === undefined ? given : readWhole(path);
  // No option is called format, so plain options do not load the model's schemas.
  if (text.includes('"format"') && modelFiles().startsAsModel(text)) {
    const model = modelFiles().parseModel(text);
    const note = unknownOptionsNote(model, path ?? 'The model');
    if (note) warn([printable(note)]);
    return asForModel(model, data, flags);
  }
  const options = parseOptions({ ...parseObject(text, path), ...optionFlags(flags) });
  const { target } = options;
  if (needsTarget && target === undefined) throw new Refusal('Name the target, the column to predict, with --target.');
  return { options, source: await sourceAt(data, flags.sheet, target === undefined ? [] : [target]) };
}
