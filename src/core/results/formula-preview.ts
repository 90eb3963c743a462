// A formula that is being typed in the panel, and what is shown of it.
import * as z from 'zod/mini';
import type { Fix } from './finding';
import type { ColumnSummary } from './report';

export const formulaDraftSchema = z.object({
  formula: z.string(),
  /** Of the computed column. Null for the row filter. */
  name: z.nullable(z.string()),
  /** The computed column that is being edited. */
  replaces: z.optional(z.string()),
});

export type FormulaDraft = z.infer<typeof formulaDraftSchema>;

interface FirstRows {
  /** The first few of the columns that it reads. A missing cell is empty, here and in `values`. */
  sources: { name: string; cells: string[] }[];
  values: string[];
  /** Of the whole table. */
  rows: number;
  /** Sentences on what may be a slip. */
  doubts: string[];
}

/** `badName` says why the column cannot have its name. */
export type FormulaPreview = { badName: string | null } &
  /** `from` and `to` are positions in the formula's text. */
  (
    | { kind: 'fault'; message: string; from: number; to: number; fixes: Fix[] }
    | (FirstRows & { kind: 'column'; summary: ColumnSummary })
    | (FirstRows & { kind: 'filter'; kept: number })
  );
