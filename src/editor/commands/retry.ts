import * as vscode from 'vscode';
import { applyChange } from '../../core/options/change';
import type { Options } from '../../core/options/options';
import { Refusal, type Fix } from '../../core/results/finding';
import { chooseEncoding } from '../encodings';
import { answer } from '../messages';
import { inert } from '../plain-text';

const changesOptions = (fix: Fix) => 'change' in fix || fix.action === 'chooseEncoding';

/** Runs work on a file. A refusal that has fixes, such as another encoding, offers them and tries again. */
export async function withFixes<T>(
  uri: vscode.Uri,
  options: Options,
  work: (options: Options) => Promise<T>,
): Promise<T> {
  try {
    return await work(options);
  } catch (error) {
    const fixes = error instanceof Refusal ? error.fixes.filter(changesOptions) : [];
    if (!fixes.length) throw error;
    const buttons = fixes.map((fix) => ({ title: inert(fix.title), fix }));
    const { fix } = await answer(vscode.window.showErrorMessage(inert((error as Refusal).message), ...buttons));
    const fixed =
      'change' in fix ? applyChange(options, fix.change) : { ...options, encoding: await chooseEncoding(uri) };
    return withFixes(uri, fixed, work);
  }
}
