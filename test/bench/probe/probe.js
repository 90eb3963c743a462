// An extension that shares Logit Lab's host. It times activation, then logs the host's stalls and memory.
const { appendFileSync } = require('node:fs');
const vscode = require('vscode');

const TICK = 5;

async function start() {
  const log = (entry) => appendFileSync(process.env.PROBE_LOG, `${JSON.stringify(entry)}\n`);
  const before = performance.now();
  await vscode.extensions.getExtension('logit-lab.logit-lab').activate();
  log({ activation: performance.now() - before });
  let [last, stall] = [performance.now(), 0];
  setInterval(() => {
    stall = Math.max(stall, performance.now() - last - TICK);
    last = performance.now();
  }, TICK);
  setInterval(() => {
    log({ time: Date.now(), stall, megabytes: process.memoryUsage.rss() / 2 ** 20 });
    stall = 0;
  }, 100);
}

exports.activate = () => void vscode.commands.registerCommand('probe.start', start);
