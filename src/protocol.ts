// The messages between the extension host and the panel's page. The host owns all state, and sends it after each change,
// less the large parts that the page has already. The page sends what the user wants done.
import * as z from 'zod';
import { changeSchema, type Options } from './core/options/options';
import type { Fix, Severity } from './core/results/finding';
import type { Model, Term } from './core/results/model';
import { analysisRequestSchema, type Analyses, type RowPrediction, type TestResult } from './core/results/on-request';
import type { Input } from './core/results/recipe';
import type { Report, TableSummary, Trace } from './core/results/report';
import type { Comparison, RunRow } from './core/runs/compare';
import { MOST_COMPARED } from './panel-limits';

const termQuerySchema = z.object({
  sort: z.enum(['file', 'name', 'estimate', 'standardError', 'pValue', 'effect']),
  descending: z.boolean(),
  filter: z.string(),
  offset: z.int().min(0),
});

const id = z.string();

export const panelMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready') }),
  z.object({ kind: z.literal('change'), change: changeSchema }),
  /** Sets the threshold without a refit. */
  z.object({ kind: z.literal('threshold'), threshold: z.number().min(0).max(1) }),
  z.object({
    kind: z.literal('command'),
    command: z.enum([
      'retrain',
      'cancel',
      'save',
      'export',
      'predictFile',
      'testFile',
      'chooseEncoding',
      'scoreBlankRows',
    ]),
  }),
  z.object({ kind: z.literal('terms'), query: termQuerySchema }),
  z.object({ kind: z.literal('analyse'), request: analysisRequestSchema }),
  /** One text for each of the model's inputs, in their order. */
  z.object({ kind: z.literal('whatIf'), values: z.array(z.string()) }),
  z.object({ kind: z.literal('revealLine'), line: z.int().min(0) }),
  /** `finding` is a position in the report's findings. */
  z.object({ kind: z.literal('revealFinding'), finding: z.int().min(0) }),
  z.object({ kind: z.literal('explainFinding'), finding: z.int().min(0) }),
  z.object({ kind: z.literal('run'), id, action: z.enum(['restore', 'pin', 'unpin', 'rename', 'delete', 'undelete']) }),
  z.object({ kind: z.literal('compare'), ids: z.array(id).max(MOST_COMPARED) }),
]);

export type PanelMessage = z.infer<typeof panelMessageSchema>;
export type TermQuery = z.infer<typeof termQuerySchema>;

export const TERMS_PER_PAGE = 100;

export interface TermRow extends Term {
  /** The column that it comes from, or its feature's name. Null for the intercept. */
  column: string | null;
  /** The level that an indicator is compared with. */
  reference: string | null;
  /** Plain sentences, for the hover. */
  explanation: string[];
}

/** A model without its large parts. */
export interface ModelView extends Omit<Model, 'recipe' | 'terms' | 'covariance'> {
  /** Each category lists its first `LEVELS_SENT` levels at most. */
  inputs: Input[];
  terms: { query: TermQuery; total: number; pageSize: number; matching: number; rows: TermRow[] };
}

export type { Comparison, RunRow };

export type Requested<T> = { status: 'working' } | { status: 'failed'; message: string } | { status: 'done'; value: T };

export type Status =
  | { kind: 'working'; stage: string; fraction: number | null }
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
  report: Omit<Report, 'table'> | null;
  analyses: { [Kind in keyof Analyses]?: Requested<Analyses[Kind]> };
  /** The curves of the fit under way, until its report has them. */
  live: Trace | null;
  /** `judgedAt` is when the file was scored, in milliseconds since 1970. */
  test: (TestResult & { judgedAt: number }) | null;
  whatIf: { values: string[]; prediction: RowPrediction } | null;
  /** Newest first. */
  runs: RunRow[];
  /** Those whose deletion can still be undone, newest first. */
  deletedRuns: RunRow[];
  currentRun: string | null;
  comparison: Comparison | null;
}

/** `table`, `report.columns` and `model.inputs`. They are empty in the state that is sent. */
export type LargePart = 'table' | 'columns' | 'inputs';

/** The JSON of each large part that the page does not have yet. */
export type ChangedParts = Partial<Record<LargePart, string>>;

export type HostMessage =
  /** `restore` is for the page to keep with `setState`, so that the panel can come back after a reload. */
  | { kind: 'state'; state: PanelState; changed: ChangedParts; restore: unknown }
  /** Frequent and small, so sent alone: it replaces the state's `live`. */
  | { kind: 'trace'; trace: Trace };
