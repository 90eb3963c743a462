// One run is one file of JSON lines:
//   1     its summary, which is all that the list of runs reads, with a checksum of the other lines
//   2     its result, without the model's terms and covariance
//   3...  those, in pieces, so that a large model is written and read without holding up the extension host
import { createHash } from 'node:crypto';
import { open, readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import * as z from 'zod/mini';
import { boundTo } from '../../core/options/in-effect';
import type { Options } from '../../core/options/options';
import { parseStoredOptions } from '../../core/options/parse';
import { modelSchema, type Model, type StoredModel } from '../../core/results/model';
import { MODEL_VERSION } from '../../core/results/model-version';
import type { Result } from '../../core/results/report';
import { fromStored } from '../../core/results/stored-model';
import { slices } from '../../engine/threads/packing';
import { writeWhole } from '../../engine/write-file';

/** It rises with any change that an earlier release would misread. A new option or an added field is no such change. */
const VERSION = 1;
const TERMS_A_LINE = 2000;
const COVARIANCE_ROWS_A_LINE = 20;

const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  /** The user gave the name. */
  named: z.optional(z.boolean()),
  pinned: z.boolean(),
  time: z.number(),
  /** When it was last unpinned or brought back. */
  keptSince: z.optional(z.number()),
  outcome: z.optional(z.enum(['converged', 'stopped', 'diverged'])),
  target: z.string(),
  rowsUsed: z.int(),
  terms: z.int(),
  aic: z.nullable(z.number()),
  method: modelSchema.shape.method,
  validation: modelSchema.shape.validation,
  forward: modelSchema.shape.forward,
  /** As the user chose them: without the encoding that the editor supplied. */
  options: z.record(z.string(), z.unknown()),
  hash: z.string(),
});

const headerSchema = z.object({
  version: z.literal(VERSION),
  checksum: z.string(),
  run: z.looseObject(summarySchema.shape),
});

export type RunSummary = Omit<z.infer<typeof summarySchema>, 'options'> & { options: Options };
type StoredResult = { model: StoredModel; report: Result['report'] };
type Piece = Partial<Pick<Model, 'terms' | 'covariance'>>;

export class NewerRun extends Error {
  constructor() {
    super('A newer version of Logit Lab stored this run.');
  }
}

function parseHeader(line: string): { checksum: string; run: RunSummary; unknownOptions: [string, unknown][] } {
  const header: { version?: number } | null = JSON.parse(line);
  if (Number(header?.version) > VERSION) throw new NewerRun();
  const { checksum, run } = headerSchema.parse(header);
  const { options, unknown } = parseStoredOptions(run.options);
  return { checksum, run: { ...run, options }, unknownOptions: unknown };
}

/** Brings a run of any earlier release up to date. */
function migrate(run: RunSummary, stored: StoredResult): { run: RunSummary; result: Result } {
  const { report } = stored;
  if (stored.model.version > MODEL_VERSION) throw new NewerRun();
  // The first release recorded pooling only as a finding, and did not record which event a threshold was for.
  const pooled = stored.model.target.pooled ?? report.findings.some(({ code }) => code === 'pooled-classes');
  const model = fromStored({ ...stored.model, target: { ...stored.model.target, pooled } });
  const options = run.options.thresholdEvent === undefined ? boundTo(run.options, model.target) : run.options;
  return { run: { ...run, options }, result: { model, report } };
}

function* pieces({ model, report }: Result): Generator<Result | Piece> {
  const { terms, covariance } = model;
  yield { model: { ...model, terms: [], covariance: covariance && [] }, report };
  for (const slice of slices(terms, TERMS_A_LINE)) yield { terms: slice };
  for (const slice of slices(covariance ?? [], COVARIANCE_ROWS_A_LINE)) yield { covariance: slice };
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

/** What a newer release put in the summary stays there. */
export async function editSummary(path: string, edit: (run: RunSummary) => RunSummary): Promise<void> {
  const { checksum, run, unknownOptions, body } = await readParts(path);
  const edited = edit(run);
  await writeLines(
    path,
    checksum,
    { ...edited, options: { ...edited.options, ...Object.fromEntries(unknownOptions) } },
    [body],
  );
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
  const [{ model, report }, ...rest] = lines as [StoredResult, ...Piece[]];
  const terms = rest.flatMap((piece) => piece.terms ?? []);
  const covariance = model.covariance && rest.flatMap((piece) => piece.covariance ?? []);
  return migrate(run, { model: { ...model, terms, covariance }, report });
}
