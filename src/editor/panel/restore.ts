// Brings a panel back after the window is reloaded, from what its page kept.
import * as vscode from 'vscode';
import * as z from 'zod';
import { optionsSchema } from '../../core/options/options';
import { sameFit } from '../experiment';
import type { Lab } from '../lab';
import { showFailure } from '../messages';
import { ModelFile } from '../model-file';

/** A model file's panel has no `data`. */
const restoreSchema = z.object({
  uri: z.string(),
  data: z.object({ options: optionsSchema, run: z.string().nullable() }).optional(),
});

export type Restore = z.infer<typeof restoreSchema>;

export async function restorePanel(lab: Lab, tab: vscode.WebviewPanel, kept: unknown): Promise<void> {
  const restore = z.object({ restore: restoreSchema }).safeParse(kept).data?.restore;
  const uri = restore && vscode.Uri.parse(restore.uri);
  // A hidden panel is restored only when it is next shown, by which time its file may have another.
  if (!uri || lab.panelOf(uri) || (restore.data && restore.data.options.target === undefined)) return tab.dispose();
  if (!restore.data) return void lab.adopt(tab, new ModelFile(uri));
  const { options, run } = restore.data;
  const experiment = lab.experimentOn(uri);
  experiment.options = options;
  lab.adopt(tab, experiment);
  if (run !== null) await experiment.restore(run).catch(showFailure);
  if (experiment.model && sameFit(experiment.options, options)) return;
  experiment.options = options;
  if (lab.panelOf(uri)) await experiment.train();
}
