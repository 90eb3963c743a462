import { join } from 'node:path';
import * as vscode from 'vscode';
import { registerChatTools } from './editor/chat/tools';
import { checkColumns } from './editor/commands/check-columns';
import { chooseModel } from './editor/commands/choose';
import { destinationPrompt } from './editor/commands/destination';
import { applyFix } from './editor/commands/fix';
import { openManual, openSample } from './editor/commands/help';
import { openModel, retrainFromModel } from './editor/commands/open-model';
import { savePicture } from './editor/commands/picture';
import { predict } from './editor/commands/predict';
import { exportReport } from './editor/commands/report';
import { exportModel, saveModel } from './editor/commands/save';
import { predictFile, predictSelection, scoreBlankRows, testFile } from './editor/commands/score';
import { improve, train } from './editor/commands/train';
import { SHEET_SCHEME } from './editor/files';
import { hoverProvider } from './editor/hovers';
import { Lab } from './editor/lab';
import { log, showFailure } from './editor/messages';
import { VIEW_TYPE } from './editor/panel/panel';
import { PanelStore } from './editor/panel/store';
import { restorePanel } from './editor/reload';
import { runsFolder } from './editor/runs/store';
import { sheetFileSystem } from './editor/sheets';

type Command = (first: unknown, second: unknown) => unknown;

const asUri = (value: unknown) => (value instanceof vscode.Uri ? value : undefined);

/** Menus pass the file that was clicked, and the palette passes nothing. */
function commandsOf(lab: Lab, samples: vscode.Uri): Record<string, Command> {
  const askDestination = destinationPrompt(samples, () => [...lab.experiments].map(({ uri }) => uri));
  const modelOf = (file: unknown) => chooseModel(lab, asUri(file));
  return {
    train: (file) => train(lab, asUri(file)),
    improve: (file) => improve(lab, asUri(file)),
    stopImproving: () => lab.stopImproving(),
    checkColumns: (file) => checkColumns(lab, asUri(file)),
    applyFix: (file, fix) => applyFix(lab, asUri(file), fix),
    cancel: () => lab.cancelTraining(),
    predict: async (file) => predict(await modelOf(file)),
    predictFile: (file, source) => predictFile(lab, askDestination, asUri(file), asUri(source)),
    predictSelection: () => predictSelection(lab),
    scoreBlankRows: (file) => scoreBlankRows(lab, askDestination, asUri(file)),
    testFile: (file) => testFile(lab, asUri(file)),
    save: async (file) => saveModel(await modelOf(file), askDestination),
    export: async (file) => exportModel(lab, await modelOf(file), askDestination),
    exportReport: async (file) => exportReport(lab, await modelOf(file), askDestination),
    savePicture: (file, picture) => file instanceof vscode.Uri && savePicture(lab, askDestination, file, picture),
    openModel: (file) => openModel(lab, asUri(file)),
    retrainFromModel: (file) => retrainFromModel(lab, asUri(file)),
    openSample: () => openSample(samples),
    openManual,
    showLog: () => log.show(),
  };
}

function register([name, run]: [string, Command]): vscode.Disposable {
  return vscode.commands.registerCommand(`logitLab.${name}`, async (first, second) => {
    try {
      await run(first, second);
    } catch (error) {
      showFailure(error);
    }
  });
}

let panelStore: PanelStore | undefined;

/** The tests in the extension host get the lab. Other extensions get no API. */
export function activate(context: vscode.ExtensionContext): Lab | undefined {
  const storage = context.globalStorageUri.fsPath;
  const store = (panelStore = new PanelStore(join(storage, 'panels')));
  const lab = new Lab((file) => runsFolder(context, file), store);
  context.subscriptions.push(
    lab,
    log,
    ...Object.entries(commandsOf(lab, vscode.Uri.file(join(storage, 'samples')))).map(register),
    registerChatTools(lab),
    // A table may have any name and language, and both providers answer only for files that have an experiment.
    vscode.languages.registerHoverProvider(
      '*',
      hoverProvider((uri) => lab.experimentOf(uri)),
    ),
    vscode.languages.registerCodeActionsProvider('*', lab.diagnostics, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    vscode.workspace.registerFileSystemProvider(SHEET_SCHEME, sheetFileSystem(), {
      isCaseSensitive: true,
      isReadonly: true,
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      // The page is not shown until this returns, so it does not wait for the model.
      deserializeWebviewPanel: async (tab, page) => void restorePanel(lab, store, tab, page).catch(showFailure),
    }),
  );
  return context.extensionMode === vscode.ExtensionMode.Test ? lab : undefined;
}

/** VS Code waits for this before it ends the extension host. */
export const deactivate = () => panelStore?.written();
