import * as vscode from 'vscode';
import { applyChange } from '../../core/options/change';
import type { Options } from '../../core/options/options';
import { Refusal, type Fix } from '../../core/results/finding';
import type { TableFile } from '../experiment/table-file';
import { answer } from '../messages';
import { inert } from '../plain-text';

const changesReading = (fix: Fix) => 'change' in fix || fix.action === 'chooseEncoding';

/** Runs work on a file. A refusal that has fixes, such as another encoding, offers them and tries again. */
export async function withFixes<T>(
  file: TableFile,
  options: Options,
  work: (options: Options) => Promise<T>,
): Promise<T> {
  try {
    return await work(options);
  } catch (error) {
    const fixes = error instanceof Refusal ? error.fixes.filter(changesReading) : [];
    if (!fixes.length) throw error;
    const buttons = fixes.map((fix) => ({ title: inert(fix.title), fix }));
    const { fix } = await answer(vscode.window.showErrorMessage(inert((error as Refusal).message), ...buttons));
    if ('action' in fix) await file.chooseEncoding();
    return withFixes(file, 'change' in fix ? applyChange(options, fix.change) : options, work);
  }
}
