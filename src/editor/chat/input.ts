// What each of the chat's tools takes. VS Code shows a language model the schemas of package.json, but checks nothing.
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { Refusal } from '../../core/results/finding';

const LONGEST_PATH = 4096;
const MOST_ROWS = 10;
const MOST_EXPLAINED = 10;

const table = z.strictObject({
  file: z.string().check(z.minLength(1), z.maxLength(LONGEST_PATH)),
  sheet: z.optional(z.string()),
  target: z.optional(z.string()),
  options: z.optional(z.looseObject({})),
});

const value = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const INPUTS = {
  check: table,
  train: z.extend(table, { target: z.string() }),
  explain: z.extend(table, {
    columns: z.optional(z.array(z.string()).check(z.minLength(1), z.maxLength(MOST_EXPLAINED))),
  }),
  predict: z.extend(table, {
    columns: z.array(z.string()),
    rows: z.array(z.array(value)).check(z.minLength(1), z.maxLength(MOST_ROWS)),
  }),
};

export type TableInput = z.infer<typeof table>;
export type Value = z.infer<typeof value>;

export function parseInput<Input>(schema: z.ZodMiniType<Input>, input: unknown): Input {
  const { data, error } = schema.safeParse(input, { error: english().localeError });
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'The input'}: ${message}.`);
  throw new Refusal(faults.join(' '));
}
