import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads the panel's page. It may run our one script and load our own styles and font, and nothing else. */
export function loadPage(webview: vscode.Webview, dist: vscode.Uri): void {
  const nonce = randomUUID();
  const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Logit Lab</title>
    <link rel="stylesheet" id="vscode-codicon-stylesheet" href="${address('panel.css')}">
  </head>
  <body>
    <div id="root"></div>
    <script nonce="${nonce}" src="${address('panel.js')}"></script>
  </body>
</html>`;
}
