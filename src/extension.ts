import * as vscode from 'vscode';
import { applyFix } from './editor/commands/fix';
import { openManual, openSample } from './editor/commands/help';
import { predict } from './editor/commands/predict';
import { exportModel, saveModel } from './editor/commands/save';
import { predictFileFrom, predictSelection, scoreBlankRows, testFile } from './editor/commands/score';
import { cancel, checkColumns, openModel, retrainFromModel, train } from './editor/commands/train';
import { hoverProvider } from './editor/hovers';
import { Lab } from './editor/lab';
import { log, showFailure } from './editor/messages';
import { VIEW_TYPE } from './editor/panel/panel';
import { restorePanel } from './editor/panel/restore';

/** Menus pass the file that was clicked, and the palette passes nothing. */
const COMMANDS: Record<string, (lab: Lab, uri: vscode.Uri | undefined, argument: unknown) => unknown> = {
  train,
  checkColumns,
  cancel,
  predict,
  predictFile: predictFileFrom,
  predictSelection,
  scoreBlankRows,
  testFile,
  save: saveModel,
  export: exportModel,
  openModel,
  retrainFromModel,
  openSample,
  applyFix,
  showLog: () => log.show(),
};

/** The tests in the extension host get the lab. Other extensions get no API. */
export function activate(context: vscode.ExtensionContext): Lab | undefined {
  const lab = new Lab(context);
  const register = (name: string, run: (first: unknown, second: unknown) => unknown) =>
    vscode.commands.registerCommand(`logitLab.${name}`, async (first, second) => {
      try {
        await run(first, second);
      } catch (error) {
        showFailure(error);
      }
    });
  context.subscriptions.push(
    lab,
    log,
    ...Object.entries(COMMANDS).map(([name, run]) =>
      register(name, (first, second) => run(lab, first instanceof vscode.Uri ? first : undefined, second)),
    ),
    register('openManual', (code) => openManual(lab, code)),
    // A table may have any name and language, and both providers answer only for files that have an experiment.
    vscode.languages.registerHoverProvider('*', hoverProvider(lab)),
    vscode.languages.registerCodeActionsProvider('*', lab.diagnostics, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      // The page is not shown until this returns, so it does not wait for the model.
      deserializeWebviewPanel: async (tab, kept) => void restorePanel(lab, tab, kept).catch(showFailure),
    }),
  );
  return context.extensionMode === vscode.ExtensionMode.Test ? lab : undefined;
}
