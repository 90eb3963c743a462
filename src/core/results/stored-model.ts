// A model as any release stored it, and as this one uses it. What earlier releases left unsaid is made up for here.
import { boundTo } from '../options/in-effect';
import { parseStoredOptions } from '../options/parse';
import type { Model, StoredModel } from './model';

/**
 * The first release did not record pooling. It pooled only under a chosen event, and named that baseline "not EVENT".
 * A real label of that very name, beside a chosen event, left no other trace in a model.
 */
function recordPooling(stored: StoredModel): StoredModel {
  const { target, options } = stored;
  const [baseline, event] = target.classes;
  const pooled = target.pooled ?? (options.positive !== undefined && baseline === `not ${event}`);
  return { ...stored, target: { ...target, pooled } };
}

/** Oldest first. Each leaves a model that does not need it as it is. */
const MIGRATIONS = [recordPooling];

export function fromStored(stored: StoredModel): Model {
  const current = MIGRATIONS.reduce((model, migrate) => migrate(model), stored);
  const { options, unknown } = parseStoredOptions(current.options);
  return {
    ...current,
    options: boundTo(options, current.target),
    ...(unknown.length > 0 && { unknownOptions: unknown }),
  };
}

/** A model's threshold is always for its own event, so the file need not name that. */
export function toStored({ options, unknownOptions = [], ...model }: Model) {
  return { ...model, options: { ...options, ...Object.fromEntries(unknownOptions), thresholdEvent: undefined } };
}
