// What a script needs to repeat a fit, beyond what prediction needs: how the training file was written, and read.
import * as z from 'zod/mini';
import { missingCodes, sourceSchema } from './recipe';

const flag = z.optional(z.literal(true));
const position = z.int().check(z.gte(0));

const fileSchema = z.object({
  /** The workbook and its sheet, where the table is one. */
  sheet: z.optional(z.tuple([z.string(), z.string()])),
  encoding: z.string(),
  byteOrderMark: flag,
  separator: z.enum([',', ';', '\t', '|', ' ']),
  /** Where it is not ". It is empty if cells such as 5" have one, and none is wrapped in them. */
  quote: z.optional(z.enum(["'", ''])),
  /** Each line is in quotes. */
  wrapped: flag,
  /** The fields of a row. */
  width: position,
  /** How many lines come before the first row, the header among them. */
  linesAbove: position,
  /** They are more than one header: titles, totals or a header's further rows. */
  titled: flag,
  /** Not every line between the first row and the last starts a row. */
  multiline: flag,
  /** The first and last line, from 1, of each stretch of ragged rows. Null where there were too many to list. */
  ragged: z.nullable(z.array(z.tuple([position, position]))),
  /** The same for repeated headers, totals and whatever else is no row. */
  otherLines: z.nullable(z.array(z.tuple([position, position]))),
});

/** What a column's cells needed before they were numbers or levels. A plain column has none of these. */
const writtenSchema = z.object({
  /** Some have spaces around them. */
  padded: flag,
  /** The texts, other than a blank, that were missing cells. */
  gaps: z.optional(z.array(z.string())),

  /** Of numbers: the decimal mark, unless all have a point. */
  marks: z.optional(z.enum(['comma', 'both'])),
  /** The thousands marks, currency signs, brackets and so on among them. A `-` is a dash that stands for 0. */
  signs: z.optional(z.string()),
  unit: z.optional(z.string()),
  minusLast: flag,
  /** Some cells are words, which are missing. */
  words: flag,
  /** Which of its cells were put on the scale of the others. */
  rescaled: z.optional(z.enum(['fractions', 'percents'])),

  /** Of labels: some are written as 'a' or ="a". */
  quoted: flag,
  /** Each spelling that was merged, and its level. */
  spellings: z.optional(z.array(z.tuple([z.string(), z.string()]))),
  /** Of dates that are all in one usual form: that, as strptime has it. Any day before a month may be the month. */
  dateFormat: z.optional(z.string()),
  /** Times follow them: on a clock of 24 hours in UTC, or on some other. */
  times: z.optional(z.enum(['plain', 'other'])),
});

const columnSchema = z.extend(writtenSchema, {
  name: z.string(),
  /** Its position in a row. A computed column has none. */
  field: z.optional(position),
  /** Its name alone would not find it in the first line. */
  renamed: flag,
  /** Its cells were read as numbers, even if those then became levels. */
  numbers: flag,
  /** Those that are numbers. Any other is among the gaps or the words. */
  missingCodes,
  incomplete: flag,
});

export const reproductionSchema = z.object({
  file: fileSchema,
  /** Every column that the fit read. */
  columns: z.array(columnSchema),
  /** Those that formulas read, and that the recipe does not describe. */
  sources: z.optional(z.array(sourceSchema)),
  /** The labels that together are the baseline. */
  pooled: z.optional(z.array(z.string())),
  /** The indexes of the terms that a penalty took as they stand, and not by their standard deviation. */
  unscaledTerms: z.optional(z.array(position)),
});

export type Reproduction = z.infer<typeof reproductionSchema>;
export type WrittenFile = z.infer<typeof fileSchema>;
export type Written = z.infer<typeof writtenSchema>;
export type WrittenColumn = z.infer<typeof columnSchema>;
