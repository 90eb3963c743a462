// The recipe turns a table's columns into terms. Training learns it, and prediction and exported code replay it.
import * as z from 'zod';

/** The decimal mark by which training read a cell such as 5,123. */
const decimal = z.enum(['.', ',']).optional();

const numberInput = z.object({
  kind: z.literal('number'),
  name: z.string(),
  /** What a missing cell becomes, or null if its row has no probability. */
  fill: z.number().nullable(),
  typical: z.number(),
  minimum: z.number(),
  maximum: z.number(),
  decimal,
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
  decimal,
});

const column = z.string();
const numbers = z.array(z.number());

/** One direction of the kernel's space: a number as (value − centre) / scale, or 1 for a level and 0 otherwise. */
const axis = z.union([
  z.object({ column, centre: z.number(), scale: z.number().positive() }),
  z.object({ column, level: z.string() }),
]);

// design/basis.ts has each one's arithmetic.
const feature = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('column'), column }),
  z.object({ kind: z.literal('log'), column, shift: z.number() }),
  z.object({ kind: z.literal('polynomial'), column, degree: z.int().min(1).max(6), centre: z.number() }),
  /** Edges rise, and each belongs to the bin below it. */
  z.object({ kind: z.literal('bins'), column, edges: numbers }),
  /** Knots rise, and include the two boundary knots. */
  z.object({ kind: z.literal('spline'), column, knots: numbers.min(1) }),
  z.object({
    kind: z.literal('cross'),
    columns: z.tuple([column, column]),
    /** Subtracted from a number before it is multiplied. A category has 0. */
    centres: z.tuple([z.number(), z.number()]),
    /** For two categories, the pairs that have a term, as positions in each one's levels. */
    pairs: z.array(z.tuple([z.int().min(1), z.int().min(1)])),
  }),
  z.object({
    kind: z.literal('kernel'),
    axes: z.array(axis).min(1),
    gamma: z.number().positive(),
    /** Each is the mean of several rows, with one number for each axis. */
    centres: z.array(numbers).min(1).max(1000),
  }),
]);

export const recipeSchema = z.object({
  inputs: z.array(z.discriminatedUnion('kind', [numberInput, categoryInput])),
  features: z.array(feature),
  mergeSpellings: z.boolean(),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type Input = Recipe['inputs'][number];
export type Feature = z.infer<typeof feature>;
export type NumberInput = z.infer<typeof numberInput>;
export type CategoryInput = z.infer<typeof categoryInput>;
export type FeatureOf<Kind extends Feature['kind']> = Extract<Feature, { kind: Kind }>;
