// A report as plain data, from which each kind of file is written. All its text is plain, and may hold the user's names.
import type { Scene } from '../charts/scene';
import { percent } from '../format';
import type { Units } from '../explain/descriptions';
import type { Model } from '../results/model';
import type { Report } from '../results/report';
import type { Study } from '../results/study';

/** What a report is made from. A model file has only the model, and a run whose data have changed has no study. */
export interface Subject {
  model: Model;
  report?: Report;
  study?: Study;
  /** What the odds ratios of numbers are per. Round units by default. */
  units?: Units;
}

export interface Row {
  cells: string[];
  /** Small words after the first cell. */
  detail?: string;
  /** It belongs to the nearest row above that is not. */
  indented?: boolean;
}

export interface Table {
  kind: 'table';
  title: string;
  /** Headings that stand over several of `header`, from the first. */
  spans?: { title: string; columns: number }[];
  header: string[];
  /** So many columns are text, and set to the left. The others are figures. */
  words: number;
  rows: Row[];
  notes: string[];
}

export interface Figure {
  kind: 'figure';
  title: string;
  scene: Scene;
  notes: string[];
}

export type Block = { kind: 'title' | 'subtitle' | 'heading' | 'paragraph' | 'warning'; text: string } | Table | Figure;

/** A block as it is written. A table or a figure has its place among its kind, as "Table 2". */
export type Numbered = Block & { number: string };

/** A sentence, or nothing where it does not apply. */
export type Maybe = string | false | null | undefined;

export const present = (sentences: Maybe[]): string[] => sentences.filter((sentence): sentence is string => !!sentence);

export function paragraph(...sentences: Maybe[]): Block[] {
  const text = present(sentences).join(' ');
  return text ? [{ kind: 'paragraph', text }] : [];
}

/** Always to a tenth, so that the figures of a column line up. */
export const share = (fraction: number) => percent(fraction).replace(/^\d+(?=%)/, '$&.0');

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A column of figures that has no entry is left out. */
export function table(
  title: string,
  header: string[],
  rows: (Row | string[])[],
  { words = 1, notes = [], spans }: Partial<Pick<Table, 'words' | 'spans'> & { notes: Maybe[] }> = {},
): Table {
  const full = rows.map((row) => (Array.isArray(row) ? { cells: row } : row));
  const isShown = header.map((_, column) => column < words || full.some(({ cells }) => cells[column]));
  const shown = (cells: string[]) => header.flatMap((_, column) => (isShown[column] ? (cells[column] ?? '') : []));
  let first = 0;
  return {
    kind: 'table',
    title,
    spans: spans
      ?.map((span) => ({ ...span, columns: isShown.slice(first, (first += span.columns)).filter(Boolean).length }))
      .filter(({ columns }) => columns > 0),
    header: shown(header),
    words,
    rows: full.map((row) => ({ ...row, cells: shown(row.cells) })),
    notes: present(notes),
  };
}
