// The messages between the extension host and the panel's page. The host owns all state, and sends it after each change,
// less the large parts that the page has already. The page sends what the user wants done.
import * as z from 'zod/mini';
import type { CoefficientTable, EffectChart } from './core/explain/descriptions';
import type { StepInWords } from './core/explain/steps';
import { changeSchema, type Options } from './core/options/options';
import type { Fix, Severity } from './core/results/finding';
import { formulaDraftSchema, type FormulaPreview } from './core/results/formula-preview';
import type { SearchPoint } from './core/results/improvement';
import type { Model } from './core/results/model';
import { analysisRequestSchema, type Analyses, type RowPrediction, type TestResult } from './core/results/on-request';
import type { Input } from './core/results/recipe';
import type { Report, TableSummary, Trace } from './core/results/report';
import type { Comparison, RunRow } from './core/runs/compare';
import { MOST_COMPARED, UNIT_RANGE } from './panel-limits';

const id = z.string();

export const unitsSchema = z.object({
  rule: z.enum(['round', 'one', 'deviation']),
  chosen: z.array(z.object({ column: z.string(), size: z.number().check(z.gte(UNIT_RANGE[0]), z.lte(UNIT_RANGE[1])) })),
});

/** core/explain/coefficient-table.ts says what each means. */
const termQuerySchema = z.object({
  sort: z.enum(['importance', 'file', 'name', 'estimate', 'pValue']),
  descending: z.boolean(),
  units: unitsSchema,
  open: z.array(id),
  swapped: z.array(id),
  /** A part of a column's or a term's name. */
  filter: z.string(),
  offset: z.int().check(z.gte(0)),
});

/** The chart of a column, to stand under a group of the table. `by` is as for `effectChart`. */
const chartRequestSchema = z.object({ group: id, column: z.string(), by: z.nullish(z.string()) });

/** A chart that the page has drawn for print, as a PNG in base 64. */
export const pictureSchema = z.object({ title: z.string(), png: z.string().check(z.startsWith('iVBORw0KGgo')) });

export const panelMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready') }),
  z.object({ kind: z.literal('change'), change: changeSchema }),
  /** Sets the threshold without a refit. */
  z.object({ kind: z.literal('threshold'), threshold: z.number().check(z.gte(0), z.lte(1)) }),
  z.object({
    kind: z.literal('command'),
    command: z.enum([
      'retrain',
      'improve',
      'stopImproving',
      'cancel',
      'save',
      'export',
      'predictFile',
      'testFile',
      'chooseEncoding',
      'scoreBlankRows',
      'explainFormulas',
    ]),
  }),
  /** One of the models that Improve has set side by side. */
  z.object({ kind: z.literal('take'), which: z.enum(['best', 'simplest']) }),
  z.object({ kind: z.literal('terms'), query: termQuerySchema }),
  /** Null shuts the chart. */
  z.object({ kind: z.literal('chart'), request: z.nullable(chartRequestSchema) }),
  z.object({ kind: z.literal('picture'), picture: pictureSchema }),
  z.object({ kind: z.literal('analyse'), request: analysisRequestSchema }),
  /** Asks for a preview, which comes back with the same `key`. */
  z.object({ kind: z.literal('formula'), draft: formulaDraftSchema, key: z.string() }),
  /** One text for each of the columns that the model reads, in their order. */
  z.object({ kind: z.literal('whatIf'), values: z.array(z.string()) }),
  z.object({ kind: z.literal('revealLine'), line: z.int().check(z.gte(0)) }),
  /** `finding` is a position in the report's findings. */
  z.object({ kind: z.literal('revealFinding'), finding: z.int().check(z.gte(0)) }),
  z.object({ kind: z.literal('explainFinding'), finding: z.int().check(z.gte(0)) }),
  z.object({ kind: z.literal('run'), id, action: z.enum(['restore', 'pin', 'unpin', 'rename', 'delete', 'undelete']) }),
  z.object({ kind: z.literal('compare'), ids: z.array(id).check(z.maxLength(MOST_COMPARED)) }),
]);

export type PanelMessage = z.infer<typeof panelMessageSchema>;
export type TermQuery = z.infer<typeof termQuerySchema>;
export type ChartRequest = z.infer<typeof chartRequestSchema>;

export const ROWS_PER_PAGE = 100;

export type OpenChart = EffectChart & { group: string };

/** A model without its large parts. */
export interface ModelView extends Omit<Model, 'recipe' | 'terms' | 'covariance' | 'observed'> {
  /** Each category lists its first `LEVELS_SENT` levels at most. */
  inputs: Input[];
  /** What a what-if asks for, where some inputs are computed. */
  asked?: Input[];
  /** A page of the table. `total` counts the model's terms. */
  terms: CoefficientTable & { query: TermQuery; total: number; pageSize: number };
}

export type { Comparison, RunRow };

export type Requested<T> = { status: 'working' } | { status: 'failed'; message: string } | { status: 'done'; value: T };

/** How far Improve has got. It is `ending` while the best model is judged and fitted. */
export interface SearchProgress {
  points: SearchPoint[];
  phase: 'searching' | 'stopping' | 'ending';
}

export interface TriedFormula {
  key: string;
  preview: FormulaPreview;
}

export type Status =
  | { kind: 'working'; stage: string; fraction: number | null; search?: SearchProgress }
  | { kind: 'done' }
  /** Nothing is running, and there is no finished model. */
  | { kind: 'idle' }
  | { kind: 'cancelled' }
  | { kind: 'failed'; message: string; fixes: Fix[] };

/** A message above the results. */
export interface Banner {
  severity: Severity;
  text: string;
  fixes: Fix[];
  /** Whether it is about results that are missing or out of date, and so offers to retrain. */
  retrain: boolean;
}

export interface PanelState {
  /** The CSV's name, or the model file's. */
  name: string;
  /** A model file has no table, report, analyses or runs, and `retrain` asks for its data. */
  source: 'data' | 'model';
  status: Status;
  banners: Banner[];
  /** What the controls show. The model's own options lag behind them during a refit, or after a failed one. */
  options: Options;
  /** Why the model on view is not that of the file and options as they are now. Null if it is. */
  stale: 'options' | 'edited' | 'deleted' | null;
  table: TableSummary | null;
  model: ModelView | null;
  chart: OpenChart | null;
  /** What Improve did to the model, the largest gain first. */
  steps: StepInWords[];
  report: Omit<Report, 'table'> | null;
  analyses: { [Kind in keyof Analyses]?: Requested<Analyses[Kind]> };
  /** The curves of the fit under way, until its report has them. */
  live: Trace | null;
  /** `judgedAt` is when the file was scored, in milliseconds since 1970. */
  test: (TestResult & { judgedAt: number }) | null;
  formula: Requested<TriedFormula> | null;
  whatIf: { values: string[]; prediction: RowPrediction } | null;
  /** Newest first. */
  runs: RunRow[];
  /** Those whose deletion can still be undone, newest first. */
  deletedRuns: RunRow[];
  currentRun: string | null;
  comparison: Comparison | null;
}

/** `table`, the report's `columns` and `evaluation`, and the model's `inputs` and `terms`. They are empty in the state that is sent. */
export type LargePart = 'table' | 'columns' | 'evaluation' | 'inputs' | 'terms';

/** The JSON of each large part that the page does not have yet. */
export type ChangedParts = Partial<Record<LargePart, string>>;

export type HostMessage =
  /** `restore` is for the page to keep with `setState`, so that the panel can come back after a reload. */
  | { kind: 'state'; state: PanelState; changed: ChangedParts; restore: unknown }
  /** Frequent and small, so sent alone: it replaces the state's `live`. */
  | { kind: 'trace'; trace: Trace }
  /** The user is waiting for it, so it is sent alone too. */
  | { kind: 'chart'; chart: OpenChart | null };
