// The one schema of options, for the panel, the commands, the command line and the model file.
import * as z from 'zod';

const column = z.string();
const columns = z.array(column);

export const derivedSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('log'), column }),
  z.strictObject({ kind: z.literal('polynomial'), column, degree: z.int().min(2).max(6).default(2) }),
  z.strictObject({ kind: z.literal('bins'), column, count: z.int().min(2).max(50).default(5) }),
  z.strictObject({ kind: z.literal('spline'), column, degreesOfFreedom: z.int().min(2).max(12).default(4) }),
  z.strictObject({ kind: z.literal('cross'), columns: z.tuple([column, column]) }),
]);

export const solverSchema = z.enum(['newton', 'newton-cg', 'lbfgs', 'gd', 'sgd', 'sag']);

/** How one file is written. These belong to the file, so a model never applies them to another. */
const fileOptionsSchema = z.strictObject({
  encoding: z.string().optional(),
  separator: z.enum([',', ';', '\t', '|']).optional(),
  decimal: z.enum(['.', ',']).optional(),
  header: z.boolean().optional(),
});

export const optionsSchema = z.strictObject({
  ...fileOptionsSchema.shape,
  target: column.optional(),
  positive: z.string().optional(),
  /** Classes of the target whose rows are left out. */
  excludeClasses: z.array(z.string()).default([]),
  /** Exactly these columns. Without it: every usable column, plus `include`. Either way, less `exclude`. */
  features: columns.optional(),
  include: columns.default([]),
  exclude: columns.default([]),
  categorical: columns.default([]),
  numeric: columns.default([]),
  references: z.array(z.strictObject({ column, level: z.string() })).default([]),
  mergeSpellings: z.boolean().default(true),
  weights: column.optional(),
  classWeights: z.enum(['none', 'balanced']).default('none'),
  missing: z.enum(['drop', 'fill']).default('drop'),
  derived: z.array(derivedSchema).default([]),
  kernel: z
    .strictObject({ centres: z.int().min(2).max(1000).optional(), gamma: z.number().positive().optional() })
    .optional(),
  penalty: z.enum(['auto', 'none', 'l1', 'l2', 'elasticnet', 'firth']).default('auto'),
  lambda: z.union([z.number().positive(), z.enum(['cv', '1se'])]).default('cv'),
  l1Ratio: z.number().min(0).max(1).default(0.5),
  solver: z.enum(['auto', ...solverSchema.options]).default('auto'),
  learningRate: z.number().positive().optional(),
  maxIterations: z.int().min(1).optional(),
  tolerance: z.number().positive().optional(),
  seed: z.int().default(1),
  folds: z
    .int()
    .min(0)
    .max(100)
    .refine((folds) => folds !== 1, 'Use 0 to skip validation, or at least 2')
    .default(5),
  nested: z.boolean().default(false),
  /** Without it: profile intervals for Firth's method, Wald's otherwise. */
  intervals: z.enum(['wald', 'profile']).optional(),
  /** The event is predicted when its probability is above this. */
  threshold: z.number().min(0).max(1).default(0.5),
});

export type Options = z.infer<typeof optionsSchema>;
export type FileOptions = z.infer<typeof fileOptionsSchema>;
export type Derived = z.infer<typeof derivedSchema>;
export type SolverName = z.infer<typeof solverSchema>;
