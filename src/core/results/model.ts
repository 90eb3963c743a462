// A model is all that prediction needs, and the content of NAME.logit.json. It holds no data rows.
import * as z from 'zod';
import { optionsSchema, solverSchema } from '../options/options';
import { recipeSchema } from './recipe';

const interval = z.tuple([z.number(), z.number()]);

const termSchema = z.object({
  name: z.string(),
  /** For softmax, the class whose log-odds against the baseline this term moves. */
  class: z.string().nullable(),
  /** Its position among all the recipe's terms, where the intercept is 0. Redundant terms leave gaps. */
  index: z.int().min(0),
  /** Its position in `recipe.features`, or null for the intercept. */
  feature: z.int().min(0).nullable(),
  /** The level that it stands for, if it is an indicator. */
  level: z.string().nullable(),
  /** In the file's own units. */
  estimate: z.number(),
  standardError: z.number().nullable(),
  pValue: z.number().nullable(),
  interval: interval.nullable(),
  /** Of the term's values on the training rows. The intercept has 1 and 0. */
  mean: z.number(),
  deviation: z.number(),
});

const scoresSchema = z.object({
  logLoss: z.number(),
  /** For three or more classes, the mean of each class's AUC against the rest. */
  auc: z.number().nullable(),
  aucInterval: interval.nullable(),
  brier: z.number(),
  accuracy: z.number(),
  /** The accuracy of always predicting the commonest class. */
  baselineAccuracy: z.number(),
  /** The log loss of always predicting the classes' shares. */
  baselineLogLoss: z.number(),
});

/** On the training rows, and never penalised. */
const fitSchema = z.object({
  logLikelihood: z.number(),
  deviance: z.number(),
  nullDeviance: z.number(),
  aic: z.number().nullable(),
  bic: z.number().nullable(),
  mcFadden: z.number(),
  nagelkerke: z.number(),
  auc: z.number().nullable(),
});

export const modelSchema = z.object({
  format: z.literal('logit-lab-model'),
  version: z.literal(1),
  data: z.object({
    /** The file's name, without its folder. */
    name: z.string(),
    hash: z.string(),
    rows: z.int(),
    rowsUsed: z.int(),
  }),
  options: optionsSchema,
  target: z.object({
    column: z.string(),
    /** The baseline comes first. Of two classes, the second is the event. */
    classes: z.array(z.string()).min(2),
    /** The weight of each class on the rows used. */
    counts: z.array(z.number()),
    /** The baseline is no label of the file: it stands for all the labels but the event. */
    pooled: z.boolean().optional(),
  }),
  method: z.enum(['ml', 'firth', 'l1', 'l2', 'elasticnet']),
  lambda: z.number().nullable(),
  solver: solverSchema,
  converged: z.boolean(),
  iterations: z.int(),
  /** How the terms' intervals and p-values were made, or null if they have none. */
  intervals: z.enum(['wald', 'profile']).nullable(),
  fit: fitSchema,
  validation: scoresSchema.extend({ folds: z.int(), optimistic: z.boolean() }).nullable(),
  recipe: recipeSchema,
  /** Class by class, without the baseline. Every class lists the same terms, the intercept first. */
  terms: z.array(termSchema).min(1),
  /**
   * The lower triangle, in the order of `terms`. Its intercept is the log-odds with every term at its `mean`:
   * the intercept at zero would lose every digit for a column such as 1e7 ± 0.05.
   */
  covariance: z.array(z.array(z.number())).nullable(),
});

export type Model = z.infer<typeof modelSchema>;
export type Term = z.infer<typeof termSchema>;
export type Scores = z.infer<typeof scoresSchema>;
export type FitStatistics = z.infer<typeof fitSchema>;
export type Method = Model['method'];
