// A quick fix is a command, and any link or extension can run a command, so its arguments are validated.
import * as vscode from 'vscode';
import * as z from 'zod';
import { changeSchema, type Change } from '../../core/options/change';
import { Refusal } from '../../core/results/finding';
import { chooseEncoding } from '../encodings';
import type { Experiment } from '../experiment';
import type { Lab } from '../lab';
import { scoreBlankRows } from './score';
import { train } from './train';

const actionSchema = z.enum(['chooseEncoding', 'scoreBlankRows']);
const fixSchema = z.union([z.object({ change: changeSchema }), z.object({ action: actionSchema })]);

export async function runAction(lab: Lab, experiment: Experiment, action: z.infer<typeof actionSchema>): Promise<void> {
  if (action === 'scoreBlankRows') return scoreBlankRows(lab, experiment.uri);
  await experiment.change({ kind: 'set', options: { encoding: await chooseEncoding(experiment.uri) } });
}

export async function applyFix(lab: Lab, uri: vscode.Uri | undefined, input: unknown): Promise<void> {
  const experiment = uri && lab.experimentOf(uri);
  const fix = fixSchema.safeParse(input).data;
  if (!experiment || !fix) throw new Refusal('That fix no longer applies. Check the columns or train again.');
  if ('action' in fix) return runAction(lab, experiment, fix.action);
  await experiment.change(fix.change as Change);
  // After Check Columns alone there is no target yet, and so nothing to refit until one is chosen.
  if (!lab.panelOf(experiment.uri)) await train(lab, experiment.uri);
}
