// How a model's training rows were spread, coarsely: enough to tell that new rows differ, and never a row itself.
import * as z from 'zod/mini';

/**
 * For each of the `views`, the share of the rows in each bin. A number's bins lie around its `edges`, and a category's are
 * its `levels` and then all the others. The last bin is for missing cells.
 */
const shares = z.array(z.array(z.number().check(z.gte(0), z.lte(1))));

const byEdges = z.object({ name: z.string(), edges: z.array(z.number()), shares });
const byLevels = z.object({ name: z.string(), levels: z.array(z.string()), shares });

export type Spread = z.infer<typeof byEdges> | z.infer<typeof byLevels>;
export type Bins = { edges: number[] } | { levels: string[] };

export const countBins = (bins: Bins): number => ('edges' in bins ? bins.edges : bins.levels).length + 2;

export const trainingSharesSchema = z
  .object({
    /**
     * The rows as the file had them and, if they were weighted, as the population that they stand for. Each view has the
     * number of independent rows that its shares are worth.
     */
    views: z.array(z.object({ cases: z.number().check(z.positive()) })).check(z.minLength(1)),
    /** Above 1 where rows come in groups, of which each is one case. */
    rowsPerCase: z.number().check(z.gte(1)),
    columns: z.array(z.union([byEdges, byLevels])),
    /** Each is named by its class. */
    probabilities: z.array(byEdges),
  })
  .check(
    z.refine(({ views, columns, probabilities }) =>
      [...columns, ...probabilities].every(
        (spread) =>
          spread.shares.length === views.length && spread.shares.every((one) => one.length === countBins(spread)),
      ),
    ),
  );

export type TrainingShares = z.infer<typeof trainingSharesSchema>;
