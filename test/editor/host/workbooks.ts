import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { accepting, beside, extension, file, finished, lab, panelOf, run, test, until } from './harness';

async function workbook(name: string) {
  const fixture = vscode.Uri.joinPath(extension.extensionUri, 'test/fixtures/workbooks/study.xlsx');
  return file(name, await vscode.workspace.fs.readFile(fixture));
}

const onlyExperiment = () => [...lab().experiments][0];

test('a workbook is checked, with marks on a sheet that cannot be written', async () => {
  await accepting('logitLab.checkColumns', await workbook('checked.xlsx'));
  const { uri } = onlyExperiment();
  const marks = await until(
    () => vscode.languages.getDiagnostics(uri).find(({ message }) => message.includes('seen')),
    'a mark',
  );
  assert.equal((await vscode.workspace.openTextDocument(uri)).getText(marks.range), 'seen');
  await assert.rejects(Promise.resolve(vscode.workspace.fs.writeFile(uri, new Uint8Array())));
});

test("a workbook's model is saved beside it and retrained on its sheet, and its panel follows a rename and a deletion", async () => {
  const book = await workbook('saved [1].xlsx');
  await accepting('logitLab.train', book);
  const first = await finished(onlyExperiment());
  await accepting('logitLab.save', first.uri);
  panelOf(first).tab.dispose();
  await run('workbench.action.closeAllEditors');

  await accepting('logitLab.retrainFromModel', beside(book, 'saved [1]-Visits.logit.json'));
  const experiment = await finished(onlyExperiment());
  assert.equal(experiment.model!.data.name, 'saved [1].xlsx [Visits]');

  const rename = new vscode.WorkspaceEdit();
  rename.renameFile(book, beside(book, 'moved.xlsx'));
  await vscode.workspace.applyEdit(rename);
  await until(() => experiment.file.name === 'moved.xlsx [Visits]' && experiment.view.current, 'the new name');
  await vscode.workspace.fs.delete(beside(book, 'moved.xlsx'));
  await until(() => experiment.view.stale === 'deleted', 'the deletion');
});
