// An extension that stands in for the chat: it calls one of Logit Lab's tools, and shows the outcome.
const vscode = require('vscode');

async function check() {
  const call = vscode.lm.invokeTool('logitLab_check', { input: { file: 'plain.csv' }, toolInvocationToken: undefined });
  const outcome = await call.then(({ content }) => content[0].value, String);
  void vscode.window.showInformationMessage(outcome, 'OK');
}

exports.activate = () => void vscode.commands.registerCommand('chatCaller.check', check);
