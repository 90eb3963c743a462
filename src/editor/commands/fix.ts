// A quick fix is a command, and any link or extension can run a command, so its arguments are validated.
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { changeSchema, type Change } from '../../core/options/options';
import { Refusal } from '../../core/results/finding';
import type { Lab } from '../lab';
import { train } from './train';

const actionSchema = z.enum(['chooseEncoding', 'scoreBlankRows', 'improve']);
const fixSchema = z.union([z.object({ change: changeSchema }), z.object({ action: actionSchema })]);

export async function applyFix(lab: Lab, uri: vscode.Uri | undefined, input: unknown): Promise<void> {
  const experiment = uri && lab.experimentOf(uri);
  const fix = fixSchema.safeParse(input).data;
  if (!experiment || !fix) throw new Refusal('That fix no longer applies. Check the columns or train again.');
  if ('change' in fix) {
    const change = fix.change as Change;
    // After Check Columns alone nothing would show the change, so it is made together with the choice of a target.
    return experiment.options.target === undefined ? train(lab, uri, change) : experiment.change(change);
  }
  if (fix.action !== 'chooseEncoding') return vscode.commands.executeCommand(`logitLab.${fix.action}`, uri);
  await experiment.file.chooseEncoding();
  await experiment.refresh();
}
