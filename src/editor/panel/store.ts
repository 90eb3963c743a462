// What each panel needs to come back after a reload, in a file of its own. The page keeps only the panel's id, since
// VS Code writes down a page's state just now and then, and a reload would lose the last changes.
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { optionsSchema } from '../../core/options/options';
import { writeWhole } from '../../engine/write-file';
import { unitsSchema, type PanelState } from '../../protocol';
import { explainFailure, log } from '../messages';

/** Nothing says that a panel will never come back, so the files of the latest are kept. */
const PANELS_KEPT = 200;

const keptSchema = z.object({
  uri: z.string(),
  /** A model file's panel has none. */
  data: z.optional(
    z.object({
      options: optionsSchema,
      encoding: z.optional(z.string()),
      run: z.nullable(z.string()),
      status: z.enum(['training', 'improving', 'working', 'done', 'idle', 'cancelled', 'failed']),
    }),
  ),
  units: z.optional(unitsSchema),
  /** `model` is the fingerprint of the model that was judged. */
  test: z.optional(z.object({ model: z.string(), scores: z.custom<NonNullable<PanelState['test']>>() })),
});

export type KeptPanel = z.infer<typeof keptSchema>;

/** A failure costs only a panel's return, so it goes to the log. */
export class PanelStore {
  private readonly inTurn = pLimit(1);
  /** The text that each panel's file is to hold. */
  private readonly latest = new Map<string, string>();

  constructor(private readonly folder: string) {}

  read(id: string): Promise<KeptPanel | undefined> {
    return this.attempt(async () => keptSchema.parse(JSON.parse(await readFile(this.pathOf(id), 'utf8'))));
  }

  write(id: string, kept: KeptPanel): void {
    const text = JSON.stringify(kept);
    const before = this.latest.get(id);
    if (text === before) return;
    this.latest.set(id, text);
    void this.attempt(async () => text === this.latest.get(id) && writeWhole(this.pathOf(id), text));
    if (before === undefined) void this.attempt(() => this.prune());
  }

  /** Settles when all that was asked so far is written. */
  written(): Promise<void> {
    return this.inTurn(() => {});
  }

  private pathOf(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  private async prune(): Promise<void> {
    const paths = (await readdir(this.folder)).map((name) => join(this.folder, name));
    if (paths.length <= PANELS_KEPT) return;
    const files = await Promise.all(paths.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
    for (const { path } of files.sort((a, b) => b.time - a.time).slice(PANELS_KEPT)) await rm(path, { force: true });
  }

  private attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    return this.inTurn(work).catch((error: unknown) => {
      log.warn(`A panel's state could not be kept or read: ${explainFailure(error)}`);
      return undefined;
    });
  }
}
