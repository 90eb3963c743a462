// The files that a command is given: what it reads, and whether it may write.
import { accessSync, constants, readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Refusal } from '../core/results/finding';
import type { Model } from '../core/results/model';
import { isSameFile, withFile } from '../engine/files';
import { parseModel, startsAsModel } from '../engine/model-file';
import { readBytes } from '../engine/reading/decode';
import { inMemory, type Source } from '../engine/source';

const MODEL_START_BYTES = 512;

export const readWhole = (path: string): string => withFile('read', path, () => readFileSync(path, 'utf8'));

export const readModel = (path: string): Model => parseModel(readWhole(path));

/** `-` is standard input. It and a pipe can be read only once, so they are held in memory. */
export async function sourceAt(path: string): Promise<Source> {
  const name = path === '-' ? 'stdin' : basename(path);
  if (path !== '-' && !withFile('read', path, () => statSync(path)).isFIFO()) return { name, path };
  const piped = path === '-' ? await buffer(process.stdin) : withFile('read', path, () => readFileSync(path));
  return inMemory(name, piped, '');
}

/** Refuses before any work is done. Returns the size of the file that is there, if one is. */
function checkOutput(out: string, inputs: string[]): number | undefined {
  if (inputs.some((input) => isSameFile(input, out))) {
    throw new Refusal(`${out} is an input of this command, and is never overwritten.`);
  }
  return withFile('write', out, () => {
    const stats = statSync(out, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Refusal(`Cannot write ${out}: it is not a file.`);
    accessSync(stats ? out : dirname(out), constants.W_OK);
    return stats?.size;
  });
}

export function checkNewFile(out: string, inputs: string[], force = false): void {
  if (checkOutput(out, inputs) !== undefined && !force) throw new Refusal(`${out} exists. Add --force to replace it.`);
}

/** A model may replace a model, or an empty file. */
export function checkModelFile(out: string, data: string): void {
  if (!checkOutput(out, [data])) return;
  if (startsAsModel(readBytes({ name: out, path: out }, 0, MODEL_START_BYTES).toString())) return;
  throw new Refusal(`${out} exists and is not a model file, so it is not replaced.`);
}
