// Options from outside: typed by a user, who is told of every fault, or stored by any release.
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

/** Stored options may come from a newer release. Those whose name or value this one does not know are set aside. */
export function parseStoredOptions(stored: Record<string, unknown>): {
  options: Options;
  unknown: [string, unknown][];
} {
  const issues = optionsSchema.safeParse(stored).error?.issues ?? [];
  const faulty = new Set(
    issues.flatMap((issue) => issue.path[0] ?? (issue.code === 'unrecognized_keys' ? issue.keys : [])),
  );
  const entries = Object.entries(stored);
  return {
    options: parseOptions(Object.fromEntries(entries.filter(([name]) => !faulty.has(name)))),
    unknown: entries.filter(([name]) => faulty.has(name)),
  };
}
