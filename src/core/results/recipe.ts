// The recipe turns a table's columns into terms. Training learns it, and prediction and exported code replay it.
// Its schemas are strict: a part that this release does not know would change a prediction, so it cannot be skipped.
import * as z from 'zod/mini';
import { LIMITS } from '../limits';
import { RULES } from '../options/derived';
import { schemaOf } from '../options/options';

/** The decimal mark by which training read a cell such as 5,123. */
const decimal = z.optional(z.enum(['.', ',']));

/** Cells that are missing, beside the usual words: in any letter case, or as the same number. */
export const missingCodes = z.optional(z.array(z.string()));
/** A blank is a box that is not ticked, so `fill` is its true value. */
const tickBox = z.optional(z.literal(true));

const numberInput = z.strictObject({
  kind: z.literal('number'),
  name: z.string(),
  /** What a missing cell becomes, or null if its row has no probability. */
  fill: z.nullable(z.number()),
  typical: z.number(),
  minimum: z.number(),
  maximum: z.number(),
  decimal,
  /** What may follow a number. */
  unit: z.optional(z.string()),
  /** Training's negative numbers were written as 27.3-. */
  minusLast: z.optional(z.literal(true)),
  /** With `fraction`, 25% is 0.25. With `points` it is 25, and so is 0.25 in a file of fractions. */
  percent: z.optional(z.enum(['points', 'fraction'])),
  missingCodes,
  tickBox,
});

const categoryInput = z.strictObject({
  kind: z.literal('category'),
  name: z.string(),
  /** The reference comes first. */
  levels: z.array(z.string()).check(z.minLength(1)),
  /** The level that a missing cell becomes, or null if its row has no probability. */
  fill: z.nullable(z.string()),
  typical: z.string(),
  /** The levels are numbers, so 1 and 1.0 are one level. */
  numeric: z.boolean(),
  /** What a level that training never saw does to its row. */
  unseen: z.enum(['unscored', 'no-effect']),
  decimal,
  missingCodes,
  tickBox,
});

/**
 * A column of texts or dates that a formula reads. Free text has no levels, and a text that is none of them stays as it is.
 * `dates` says how 03/04/05 is read, where `unambiguous` does not read it at all.
 */
const textSource = z.extend(categoryInput, {
  levels: z.array(z.string()),
  dates: z.optional(z.enum(['day-first', 'month-first', 'year-first', 'unambiguous'])),
});

export const sourceSchema = z.discriminatedUnion('kind', [numberInput, textSource]);

/** The computed columns that the inputs and the outcome need, and the file's columns that they are made from. */
const formulas = z.strictObject({
  computed: z.array(z.strictObject({ name: z.string(), formula: z.string() })).check(z.maxLength(LIMITS.formulas)),
  sources: z.array(sourceSchema),
});

const column = z.string();
const numbers = z.array(z.number());

/** One direction of the kernel's space: a number as (value − centre) / scale, or 1 for a level and 0 otherwise. */
const axis = z.union([
  z.strictObject({ column, centre: z.number(), scale: z.number().check(z.positive()) }),
  z.strictObject({ column, level: z.string() }),
]);

/** These two are the options' own, and change no prediction. */
const featureWith = <Shape extends z.core.$ZodShape>(shape: Shape) =>
  z.strictObject({
    ...shape,
    strength: z.optional(z.number().check(z.positive())),
    searched: z.optional(z.literal(true)),
  });

// design/basis.ts has each one's arithmetic.
const feature = z.discriminatedUnion('kind', [
  featureWith({ kind: z.literal('column'), column }),
  /** 1 where a number's cell is missing, and so is filled. */
  featureWith({ kind: z.literal('missing'), column }),
  /** A value below `from` counts as `from`. */
  featureWith({ kind: z.literal('log'), column, shift: z.number(), from: z.optional(z.number()) }),
  /** The number, held within the caps that are given. */
  featureWith({ kind: z.literal('line'), column, from: z.optional(z.number()), to: z.optional(z.number()) }),
  /** Knots rise. Each term goes from 0 at one knot to 1 at the next. */
  featureWith({ kind: z.literal('ramps'), column, knots: numbers.check(z.minLength(1)) }),
  /** A term for each of these levels, which the input need not have. All others are the reference. */
  featureWith({ kind: z.literal('levels'), column, levels: z.array(z.string()) }),
  /** A term for each rule: the product of its conditions. */
  featureWith({ kind: z.literal('rules'), rules: schemaOf(RULES) }),
  featureWith({
    kind: z.literal('polynomial'),
    column,
    degree: z.int().check(z.gte(1), z.lte(6)),
    centre: z.number(),
  }),
  /** Edges rise, and each belongs to the bin below it, or with `right: false` to the bin above. */
  featureWith({ kind: z.literal('bins'), column, edges: numbers, right: z.optional(z.literal(false)) }),
  /** Knots rise, and include the two boundary knots. */
  featureWith({ kind: z.literal('spline'), column, knots: numbers.check(z.minLength(1)) }),
  featureWith({
    kind: z.literal('cross'),
    columns: z.tuple([column, column]),
    /** Subtracted from a number before it is multiplied. A category has 0. */
    centres: z.tuple([z.number(), z.number()]),
    /** For two categories, the pairs that have a term, as positions in each one's levels. */
    pairs: z.array(z.tuple([z.int().check(z.gte(1)), z.int().check(z.gte(1))])),
  }),
  /** The terms of degree 2 and more. Each column's first power is a feature of its own. */
  featureWith({
    kind: z.literal('products'),
    columns: z.array(column).check(z.minLength(1)),
    /** Subtracted from each column before it is multiplied. */
    centres: numbers,
    /** For each term, the power of each column. */
    powers: z.array(z.array(z.int().check(z.gte(0), z.lte(6)))).check(z.minLength(1), z.maxLength(LIMITS.products)),
  }),
  featureWith({
    kind: z.literal('kernel'),
    axes: z.array(axis).check(z.minLength(1)),
    gamma: z.number().check(z.positive()),
    /** Each is the mean of several rows, with one number for each axis. */
    centres: z.array(numbers).check(z.minLength(1), z.maxLength(1000)),
  }),
]);

export const recipeSchema = z.strictObject({
  inputs: z.array(z.discriminatedUnion('kind', [numberInput, categoryInput])),
  features: z.array(feature),
  mergeSpellings: z.boolean(),
  formulas: z.optional(formulas),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type Input = Recipe['inputs'][number];
export type Feature = z.infer<typeof feature>;
export type NumberInput = z.infer<typeof numberInput>;
export type CategoryInput = z.infer<typeof categoryInput>;
export type FeatureOf<Kind extends Feature['kind']> = Extract<Feature, { kind: Kind }>;
export type TextSource = z.infer<typeof textSource>;
export type Source = NumberInput | TextSource;
