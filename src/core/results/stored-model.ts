// A model as any release stored it, and as this one uses it. What earlier releases left unsaid is made up for here.
import { boundTo } from '../options/in-effect';
import { parseStoredOptions } from '../options/parse';
import type { Model, StoredModel } from './model';
import { versionOf } from './model-version';

/**
 * The first release did not record pooling. It pooled only under a chosen event, and named that baseline "not EVENT".
 * A real label of that very name, beside a chosen event, left no other trace in a model.
 */
function wasPooled({ target, options }: StoredModel): boolean {
  const [baseline, event] = target.classes;
  return options.positive !== undefined && baseline === `not ${event}`;
}

/** A field that `Model` needs and an earlier file lacks is optional in the schema, and gets its value here. */
export function fromStored(stored: StoredModel): Model {
  const target = { ...stored.target, pooled: stored.target.pooled ?? wasPooled(stored) };
  const { options, unknown } = parseStoredOptions(stored.options);
  return {
    ...stored,
    target,
    options: boundTo(options, target),
    ...(unknown.length > 0 && { unknownOptions: unknown }),
  };
}

/** A model's threshold is always for its own event, so the file need not name that. */
export function toStored({ options, unknownOptions = [], ...model }: Model) {
  return {
    ...model,
    version: versionOf(model),
    options: { ...options, ...Object.fromEntries(unknownOptions), thresholdEvent: undefined },
  };
}
