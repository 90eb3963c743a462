// Brings a panel back after the window is reloaded, as it was: a fit that was under way goes on, and one that was
// cancelled stays so.
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import type { Experiment } from './experiment/experiment';
import type { Lab } from './lab';
import { explainFailure, log } from './messages';
import { ModelFile } from './model-file';
import type { KeptPanel, PanelStore } from './panel/store';

const pageStateSchema = z.object({ restore: z.object({ id: z.uuid() }) });

type Data = NonNullable<KeptPanel['data']>;

async function resume(experiment: Experiment, { options, encoding, run, status }: Data): Promise<void> {
  experiment.file.recallEncoding(encoding);
  experiment.setOptions(options);
  try {
    if (run !== null) await experiment.restore(run, options);
  } catch (error) {
    // A run that had only just ended may not have been stored. It is fitted again.
    log.info(`The run on view was not brought back: ${explainFailure(error)}`);
  }
  const { stale } = experiment.view;
  const unfinished = status === 'training' || status === 'failed' || !experiment.model || stale === 'options';
  if (status === 'cancelled') experiment.showCancelled();
  else if (status === 'improving') void experiment.improve();
  else if (unfinished) void experiment.train();
}

export async function restorePanel(lab: Lab, store: PanelStore, tab: vscode.WebviewPanel, page: unknown) {
  const id = pageStateSchema.safeParse(page).data?.restore.id;
  const kept = id === undefined ? undefined : await store.read(id);
  if (id === undefined || !kept) return tab.dispose();
  const { data } = kept;
  const uri = vscode.Uri.parse(kept.uri);
  // A hidden panel is restored only when it is next shown, by which time its file may have another.
  if (lab.panelOf(uri) || (data && data.options.target === undefined)) return tab.dispose();
  const panel = lab.adopt(tab, data ? lab.experimentOn(uri) : new ModelFile(uri), id);
  panel.resume(kept);
  if (data && panel.experiment) await resume(panel.experiment, data);
  // Until now the panel was only half restored, and another reload must not find it so.
  if (lab.panels.has(panel)) panel.keepIn(store);
}
