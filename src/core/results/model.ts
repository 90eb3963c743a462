// A model is all that prediction needs, and the content of NAME.logit.json. It holds no data rows.
import * as z from 'zod/mini';
import { OPTIONS } from '../options/descriptions';
import { fieldSchema, solverSchema, type Options } from '../options/options';
import { MODEL_VERSION } from './model-version';
import { observedSchema } from './observed';
import { missingCodes, recipeSchema } from './recipe';
import { reproductionSchema } from './reproduction';
import { trainingSharesSchema } from './training-shares';

const interval = z.tuple([z.number(), z.number()]);

const termSchema = z.object({
  name: z.string(),
  /** For softmax, the class whose log-odds against the baseline this term moves. */
  class: z.nullable(z.string()),
  /** Its position among all the recipe's terms, where the intercept is 0. Redundant terms leave gaps. */
  index: z.int().check(z.gte(0)),
  /** Its position in `recipe.features`, or null for the intercept. */
  feature: z.nullable(z.int().check(z.gte(0))),
  /** The level that it stands for, if it is an indicator. */
  level: z.nullable(z.string()),
  /** In the file's own units. */
  estimate: z.number(),
  standardError: z.nullable(z.number()),
  pValue: z.nullable(z.number()),
  interval: z.nullable(interval),
  /** Of the term's values on the training rows. The intercept has 1 and 0. */
  mean: z.number(),
  deviation: z.number(),
});

const scoresSchema = z.object({
  logLoss: z.number(),
  /** For three or more classes, the mean of each class's AUC against the rest. */
  auc: z.nullable(z.number()),
  aucInterval: z.nullable(interval),
  brier: z.number(),
  accuracy: z.number(),
  /** The accuracy of always predicting the commonest class. */
  baselineAccuracy: z.number(),
  /** The log loss of always predicting the classes' shares. */
  baselineLogLoss: z.number(),
  /** Where the model has an event: its average precision, and its share, which is that of a random ranking. */
  averagePrecision: z.optional(z.number()),
  eventShare: z.optional(z.number()),
  /** The average precision of finding the non-events. */
  nonEventPrecision: z.optional(z.number()),
});

const validationSchema = z.extend(scoresSchema, { folds: z.int(), optimistic: z.boolean() });

/** The scores on the latest rows, of a model that was fitted on the earlier ones. */
const forwardSchema = z.extend(validationSchema, {
  column: z.string(),
  /** The earliest time that was judged, as people write it. */
  from: z.string(),
  rowsFitted: z.int(),
  rowsJudged: z.int(),
  /** They are worse than chance explains, and so are the ones to go by. */
  drift: z.boolean(),
});

/** How the rows were collected, where they are not simply independent cases. */
const collectionSchema = z.object({
  groups: z.optional(z.object({ column: z.string(), count: z.int() })),
  samplingWeights: z.optional(z.string()),
  prevalence: z.optional(z.number()),
});

/** On the training rows, and never penalised. */
const fitSchema = z.object({
  logLikelihood: z.number(),
  deviance: z.number(),
  nullDeviance: z.number(),
  aic: z.nullable(z.number()),
  bic: z.nullable(z.number()),
  mcFadden: z.number(),
  nagelkerke: z.number(),
  auc: z.nullable(z.number()),
});

/** The options that prediction and testing read must be sound. The others are a record of the fit, and may be anything. */
const storedOptionsSchema = z.looseObject({
  threshold: fieldSchema(OPTIONS.threshold),
  weights: fieldSchema(OPTIONS.weights),
  excludeClasses: fieldSchema(OPTIONS.excludeClasses),
});

/** A model as it is stored. stored-model.ts turns that into a `Model`, and back. */
export const modelSchema = z.object({
  format: z.literal('logit-lab-model'),
  version: z.literal([1, MODEL_VERSION]),
  data: z.object({
    /** The file's name, without its folder. */
    name: z.string(),
    hash: z.string(),
    rows: z.int(),
    rowsUsed: z.int(),
    /** The inputs that held numbers such as $76,000. */
    formattedColumns: z.optional(z.array(z.string())),
  }),
  options: storedOptionsSchema,
  target: z.strictObject({
    column: z.string(),
    /** The baseline comes first. Of two classes, the second is the event. */
    classes: z.array(z.string()).check(z.minLength(2)),
    /** The weight of each class on the rows used. */
    counts: z.array(z.number()),
    /** The baseline is no label of the file: it stands for all the labels but the event. */
    pooled: z.optional(z.boolean()),
    missingCodes,
    /** Without it, two classes are `binary` and more are `softmax`. Ordered classes rise from the first. */
    family: z.optional(z.enum(['trials', 'ordinal'])),
  }),
  method: z.enum(['ml', 'firth', 'l1', 'l2', 'elasticnet']),
  lambda: z.nullable(z.number()),
  solver: solverSchema,
  converged: z.boolean(),
  iterations: z.int(),
  /** How the terms' intervals and p-values were made, or null if they have none. */
  intervals: z.nullable(z.enum(['wald', 'profile'])),
  fit: fitSchema,
  validation: z.nullable(validationSchema),
  forward: z.optional(forwardSchema),
  collection: z.optional(collectionSchema),
  recipe: recipeSchema,
  /** Class by class, without the baseline. Every class lists the same terms, the intercept first.
   * Ordered classes have their cuts in place of an intercept, and then each slope once. */
  terms: z.array(termSchema).check(z.minLength(1)),
  /**
   * The lower triangle, in the order of `terms`. Its intercept is the log-odds with every term at its `mean`:
   * the intercept at zero would lose every digit for a column such as 1e7 ± 0.05.
   */
  covariance: z.nullable(z.array(z.array(z.number()))),
  /** Absent where there were very few rows, and in the first release's models. */
  training: z.optional(trainingSharesSchema),
  /** For the effect charts. Of very many columns it has the strongest, and the first release's models have none. */
  observed: z.optional(z.array(observedSchema)),
  /** For scripts. Absent where there are too many terms for one, and in the first release's models. */
  reproduction: z.optional(reproductionSchema),
});

export type StoredModel = z.infer<typeof modelSchema>;

export interface Model extends Omit<StoredModel, 'options'> {
  options: Options;
  target: StoredModel['target'] & { pooled: boolean };
  /** The stored options that this release does not know, by name. They are saved again, but no fit can follow them. */
  unknownOptions?: [name: string, value: unknown][];
}

export type Term = z.infer<typeof termSchema>;
export type Scores = z.infer<typeof scoresSchema>;
export type FitStatistics = z.infer<typeof fitSchema>;
export type Method = Model['method'];
export type Forward = z.infer<typeof forwardSchema>;
export type Collection = z.infer<typeof collectionSchema>;
