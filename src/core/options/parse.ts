import { Refusal } from '../results/finding';
import { optionsSchema, type Options } from './options';

/** Fills in the defaults, or refuses and names each option that is unknown or invalid. */
export function parseOptions(input: unknown): Options {
  const { data, error } = optionsSchema.safeParse(input);
  if (data) return data;
  const faults = error.issues.map((issue) =>
    issue.code === 'unrecognized_keys'
      ? `Unknown option ${issue.keys.map((key) => `"${[...issue.path, key].join('.')}"`).join(', ')}.`
      : `Invalid ${issue.path.length ? `option "${issue.path.join('.')}"` : 'options'}: ${issue.message}.`,
  );
  throw new Refusal(faults.join(' '));
}
