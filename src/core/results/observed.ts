// What the training rows showed along each column, for its effect chart. These are totals and means, and never a row.
import * as z from 'zod/mini';

const share = z.number().check(z.gte(0), z.lte(1));

/** Some neighbouring rows. */
const rateSchema = z.object({
  /** Their mean value, or the position of their level. */
  at: z.number(),
  /** Their share of the rows that have a value. */
  share,
  /** The share among them of each class that the family reports: the event's, or else every class's. */
  classes: z.array(share),
  /** The mean of the model's probabilities for those rows, of the same classes. */
  predicted: z.array(share),
});

export const observedSchema = z.object({
  name: z.string(),
  /** Of a number's bins. A category has 0. */
  width: z.number().check(z.gte(0)),
  /** Each bin's middle or level's position, and its share of the rows. Far-out values and rare levels are in none. */
  bins: z.array(z.tuple([z.number(), share])).check(z.minLength(1)),
  rates: z.array(rateSchema),
  /** The rates among the rows at one level, or one of two values, of a column that it is crossed with. */
  within: z.optional(z.array(z.object({ name: z.string(), at: z.number(), rates: z.array(rateSchema) }))),
});

export type Observed = z.infer<typeof observedSchema>;
export type Rate = z.infer<typeof rateSchema>;
