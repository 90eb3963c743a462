// The recipe turns a table's columns into terms. Training learns it, and prediction and exported code replay it.
import * as z from 'zod';

const numberInput = z.object({
  kind: z.literal('number'),
  name: z.string(),
  /** What a missing cell becomes, or null if its row has no probability. */
  fill: z.number().nullable(),
  typical: z.number(),
  minimum: z.number(),
  maximum: z.number(),
});

const categoryInput = z.object({
  kind: z.literal('category'),
  name: z.string(),
  /** The reference comes first. */
  levels: z.array(z.string()).min(1),
  /** The level that a missing cell becomes, or null if its row has no probability. */
  fill: z.string().nullable(),
  typical: z.string(),
  /** The levels are numbers, so 1 and 1.0 are one level. */
  numeric: z.boolean(),
  /** What a level that training never saw does to its row. */
  unseen: z.enum(['unscored', 'no-effect']),
});

const column = z.string();
const numbers = z.array(z.number());

const feature = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('column'), column }),
  z.object({ kind: z.literal('log'), column, shift: z.number() }),
  z.object({ kind: z.literal('polynomial'), column, degree: z.int(), centre: z.number() }),
  z.object({ kind: z.literal('bins'), column, edges: numbers }),
  z.object({ kind: z.literal('spline'), column, knots: numbers }),
  z.object({ kind: z.literal('cross'), columns: z.tuple([column, column]) }),
  z.object({ kind: z.literal('kernel'), columns: z.array(column), gamma: z.number(), centres: z.array(numbers) }),
]);

export const recipeSchema = z.object({
  inputs: z.array(z.discriminatedUnion('kind', [numberInput, categoryInput])),
  features: z.array(feature),
  mergeSpellings: z.boolean(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type Input = Recipe['inputs'][number];
export type Feature = z.infer<typeof feature>;
