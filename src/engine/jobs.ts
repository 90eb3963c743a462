// What the editor and the command line can ask of a session: each job's input and output.
import type { FileOptions, Options } from '../core/options/options';
import type { Finding, TextRange } from '../core/results/finding';
import type { FormulaDraft, FormulaPreview } from '../core/results/formula-preview';
import type { Model } from '../core/results/model';
import type { Analyses, AnalysisRequest, RowPrediction, TestResult, Verdict } from '../core/results/on-request';
import type { Result, TableSummary } from '../core/results/report';
import type { Study } from '../core/results/study';
import type { Extras } from '../core/train';
import type { Source } from './source';

interface Training {
  source: Source;
  options: Options;
}

interface Scoring {
  source: Source;
  file: FileOptions;
  model: Model;
}

/** With `fill`, typical values and average effects stand in for the cells that would leave a row with no probability. */
type Filling = Scoring & { fill?: boolean };

interface Job<Input, Output> {
  input: Input;
  output: Output;
}

export interface Jobs {
  /** From the file's first piece alone. `targets` are the columns that could be one, likeliest first. */
  preview: Job<Training, { table: TableSummary; targets: string[] }>;
  /** Reads the whole table and keeps it, so that a later job need not. */
  read: Job<Training, { hash: string; encoding: string; headers: { name: string; range: TextRange }[] }>;
  /** A formula's first values, or its fault. */
  tryFormula: Job<Training & { draft: FormulaDraft }, FormulaPreview>;
  /** The findings that need no fit. The target is optional. */
  check: Job<Training, { findings: Finding[] }>;
  /** `locate` fills in the range of each place in the findings. A `rehearsal` answers the next job too, if that asks the same. */
  train: Job<Training & Extras & { locate: boolean; rehearsal?: true }, Result>;
  /** Searches for better options, and trains with them. Setting `stop[0]`, on shared memory, keeps the best so far. */
  improve: Job<Training & Extras & { locate: boolean; simplest?: boolean; stop?: Int32Array }, Result>;
  /** Trains first, unless these are the source and options of the last run. */
  analyse: Job<Training & { request: AnalysisRequest }, Analyses[keyof Analyses]>;
  /** What a written report needs from the rows, for these columns. It trains first as `analyse` does. */
  study: Job<Training & { columns: string[] }, Study>;
  /**
   * Writes every input row with its prediction into `out`, an empty file from write-file.ts. `only` keeps the rows whose
   * target is blank, and `keep` those of the input's `columns`. `fillable` says that `fill` would score more rows.
   */
  scoreFile: Job<
    Filling & { out: string; only?: 'blank-target'; keep?: string[] },
    { rows: number; scored: number; fillable: boolean; columns: string[]; findings: Finding[] }
  >;
  /** Every row's prediction, as data. */
  predict: Job<
    Filling,
    { rows: { probability: number | null; label: string | null; probabilities?: number[] }[]; findings: Finding[] }
  >;
  /**
   * The rows that touch the zero-based lines `from` to `to`: the first 200 at most. `heldOut` is from the fold that
   * did not train on the row, if the model is that of the session's last run and the file is as it was then.
   */
  predictLines: Job<
    Scoring & { from: number; to: number },
    { line: number; prediction: RowPrediction; heldOut: Verdict | null }[]
  >;
  test: Job<Scoring, TestResult & { findings: Finding[] }>;
}
