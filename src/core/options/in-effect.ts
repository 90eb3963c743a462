// Which of the options have an effect: on a fit, on one event, and on reading a file.
import { eventOf, type Modelled } from '../family/response';
import { descriptionOf, DESCRIPTIONS, OPTIONS, type OptionName } from './descriptions';
import type { FileOptions, Options } from './options';

/** Whether an option has an effect beside the others, as a learning rate has only with some solvers. */
export function applies(name: OptionName, options: Partial<Options>): boolean {
  const conditions = Object.entries(descriptionOf(name).onlyWith ?? {});
  return conditions.every(([other, values]) => values.includes(options[other as OptionName]));
}

/** The options, with each one that does not apply back at its default. */
export function inEffect(options: Options): Options {
  const idle = DESCRIPTIONS.filter(([name]) => !applies(name, options));
  return { ...options, ...Object.fromEntries(idle.map(([name, description]) => [name, description.default])) };
}

/** The edits that let go of what needs an event, for a target that is about to have none. */
export const withoutEvent = ({ penalty }: Options) => ({
  prevalence: null,
  ...(penalty === 'firth' && { penalty: null }),
});

/** A search writes a record's fields in another order than the schema does, so equal options may have unequal text. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const [first, second] = [a, b] as Record<string, unknown>[];
  return (
    Object.keys(first).every((key) => sameValue(first[key], second[key])) &&
    Object.keys(second).every((key) => key in first || second[key] === undefined)
  );
}

/** Whether a fit made with one set of options serves for the other. */
export function sameFit(a: Options, b: Options): boolean {
  const [first, second] = [inEffect(a), inEffect(b)];
  return DESCRIPTIONS.every(([name, { afterFit }]) => afterFit || sameValue(first[name], second[name]));
}

/** The threshold for a target's event: the one in the options, unless that was set for another. */
export function thresholdFor({ threshold, thresholdEvent }: Options, target: Modelled): number {
  return thresholdEvent === undefined || thresholdEvent === eventOf(target) ? threshold : OPTIONS.threshold.default;
}

/** The options as a model of this target holds them: with the threshold of its event, and tied to that event. */
export function boundTo(options: Options, target: Modelled): Options {
  return { ...options, threshold: thresholdFor(options, target), thresholdEvent: eventOf(target) ?? undefined };
}

/** Of any options, those that say how one file is written. */
export function fileOptionsOf(options: Partial<Options>): FileOptions {
  const ofFile = DESCRIPTIONS.filter(([, { group }]) => group === 'file');
  return Object.fromEntries(ofFile.map(([name]) => [name, options[name]]));
}

/** Each of these options says what the target's cells are, so only one can hold. */
export const TARGET_FORMS = [
  { option: 'trials', words: 'a number of trials' },
  { option: 'failures', words: 'a number of non-events' },
  { option: 'ordinal', words: 'an order of classes' },
  { option: 'positive', words: 'an event class' },
] as const;
