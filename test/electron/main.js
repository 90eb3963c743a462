// Electron's main process. It runs the suite in a utility process, as desktop VS Code runs its extension host.
const { app, utilityProcess } = require('electron');

void app.whenReady().then(() => {
  const suite = utilityProcess.fork(process.env.SUITE, [], { cwd: process.cwd() });
  suite.on('exit', (status) => app.exit(status));
});
