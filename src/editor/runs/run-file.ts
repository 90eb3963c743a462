// One run is one file of JSON lines:
//   1     its summary, which is all that the list of runs reads, with a checksum of the other lines
//   2     its result, without the model's terms and covariance
//   3...  those, in pieces, so that a large model is written and read without holding up the extension host
import { createHash } from 'node:crypto';
import { open, readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import * as z from 'zod';
import { optionsSchema } from '../../core/options/options';
import { modelSchema, type Model } from '../../core/results/model';
import type { Result } from '../../core/results/report';
import { writeWhole } from '../../engine/write-file';

const VERSION = 1;
const TERMS_A_LINE = 2000;
const COVARIANCE_ROWS_A_LINE = 20;

const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The user gave the name. */
  named: z.boolean().optional(),
  pinned: z.boolean(),
  time: z.number(),
  /** When it was last unpinned or brought back. */
  keptSince: z.number().optional(),
  outcome: z.enum(['converged', 'stopped', 'diverged']).optional(),
  target: z.string(),
  rowsUsed: z.int(),
  terms: z.int(),
  aic: z.number().nullable(),
  method: modelSchema.shape.method,
  validation: modelSchema.shape.validation,
  /** As the user chose them: without the encoding that the editor supplied. */
  options: optionsSchema,
  hash: z.string(),
});

const headerSchema = z.object({ version: z.literal(VERSION), checksum: z.string(), run: summarySchema });

export type RunSummary = z.infer<typeof summarySchema>;
type Piece = Partial<Pick<Model, 'terms' | 'covariance'>>;

export class NewerRun extends Error {}

function parseHeader(line: string): z.infer<typeof headerSchema> {
  const header: { version?: number } | null = JSON.parse(line);
  if (Number(header?.version) > VERSION) throw new NewerRun('A newer version of Logit Lab stored this run.');
  return headerSchema.parse(header);
}

function* pieces({ model, report }: Result): Generator<Result | Piece> {
  const { terms, covariance } = model;
  yield { model: { ...model, terms: [], covariance: covariance && [] }, report };
  for (let at = 0; at < terms.length; at += TERMS_A_LINE) yield { terms: terms.slice(at, at + TERMS_A_LINE) };
  for (let at = 0; covariance && at < covariance.length; at += COVARIANCE_ROWS_A_LINE) {
    yield { covariance: covariance.slice(at, at + COVARIANCE_ROWS_A_LINE) };
  }
}

const writeLines = (path: string, checksum: string, run: RunSummary, body: Buffer[]) =>
  writeWhole(path, [Buffer.from(`${JSON.stringify({ version: VERSION, checksum, run })}\n`), ...body]);

export async function writeRun(path: string, run: RunSummary, result: Result): Promise<void> {
  const checksum = createHash('sha256');
  const body: Buffer[] = [];
  for (const piece of pieces(result)) {
    await setImmediate();
    const line = Buffer.from(`${JSON.stringify(piece)}\n`);
    checksum.update(line);
    body.push(line);
  }
  await writeLines(path, checksum.digest('hex'), run, body);
}

export async function readSummary(path: string): Promise<RunSummary> {
  const file = await open(path);
  try {
    for await (const line of file.readLines({ autoClose: false })) return parseHeader(line).run;
    throw new SyntaxError('The file is empty.');
  } finally {
    await file.close();
  }
}

async function readParts(path: string) {
  const bytes = await readFile(path);
  const start = bytes.indexOf('\n') + 1;
  return { ...parseHeader(bytes.toString('utf8', 0, start)), body: bytes.subarray(start) };
}

export async function editSummary(path: string, edit: (run: RunSummary) => RunSummary): Promise<void> {
  const { checksum, run, body } = await readParts(path);
  await writeLines(path, checksum, edit(run), [body]);
}

export async function readRun(path: string): Promise<{ run: RunSummary; result: Result }> {
  const { checksum, run, body } = await readParts(path);
  const actual = createHash('sha256');
  const lines: unknown[] = [];
  for (let start = 0, end; (end = body.indexOf('\n', start) + 1); start = end) {
    actual.update(body.subarray(start, end));
    lines.push(JSON.parse(body.toString('utf8', start, end)));
    await setImmediate();
  }
  if (actual.digest('hex') !== checksum) throw new SyntaxError('Its checksum does not match.');
  const [{ model, report }, ...rest] = lines as [Result, ...Piece[]];
  const terms = rest.flatMap((piece) => piece.terms ?? []);
  const covariance = model.covariance && rest.flatMap((piece) => piece.covariance ?? []);
  return { run, result: { model: { ...model, terms, covariance }, report } };
}
