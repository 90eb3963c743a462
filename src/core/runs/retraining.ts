// A saved model's options, used again on a table.
import { list } from '../format';
import { fileOptionsOf } from '../options/in-effect';
import type { Options } from '../options/options';
import type { Model } from '../results/model';

/**
 * How the first file was written says nothing about another, so a table of another `name`, or of none, keeps its `own`
 * file options.
 */
export function retrainingOptions({ options, data }: Model, name?: string, own: Partial<Options> = {}): Options {
  return name === data.name ? options : { ...options, ...fileOptionsOf(own) };
}

/** What to say of the options that only a newer release knows. Null if the model has none. */
export function unknownOptionsNote({ unknownOptions = [] }: Model, modelName: string): string | null {
  const names = unknownOptions.map(([name]) => name);
  if (names.length === 0) return null;
  return `${modelName} is from a newer Logit Lab. This one retrains it without ${list(names, 5)}.`;
}
