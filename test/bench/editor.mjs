// Times what a user waits for in the editor, with the packaged extension in code-server.
// Usage: npm run bench:editor -- [--seed N] [WORKLOAD], where the workload is tall unless one is named.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launch } from '../e2e/launch.mjs';
import { until } from '../e2e/workbench.mjs';
import { ROOT } from '../launcher/project.mjs';
import { workload } from './workloads.mjs';

/** About as long as it takes to read the guessed target and press Enter. */
const CHOOSING = 1500;
/** The workbench and its own extensions go on starting for some seconds after the Explorer is shown. */
const SETTLING = 8000;
const REFITS = 7;
const CHARTS = 5;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const [large = 'tall'] = positionals;
const scratch = mkdtempSync(join(tmpdir(), 'logit-lab-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
process.env.PROBE_LOG = join(scratch, 'probe.jsonl');

const probed = () =>
  readFileSync(process.env.PROBE_LOG, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const most = (key, since) => Math.max(...probed().flatMap((entry) => (entry.time > since ? entry[key] : [])));
const say = (what, value, unit = 'ms') =>
  console.log(`${what.padEnd(58)}${Math.round(value).toString().padStart(7)} ${unit}`);

/** The time of the first frame that is painted with `selector` in the page. */
const painted = (frame, selector) =>
  frame.evaluate(
    (wanted) =>
      new Promise((resolve) => {
        const look = () =>
          document.querySelector(wanted) ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look);
        look();
      }),
    selector,
  );

/** Does something, and returns when its key or click reached the page. */
async function timed(frame, event, act) {
  await frame.evaluate(
    (type) => addEventListener(type, () => (globalThis.acted = Date.now()), { capture: true, once: true }),
    event,
  );
  await act();
  return frame.evaluate(() => globalThis.acted);
}

const [COEFFICIENTS, DONE] = ['table[aria-label="Coefficients"] tbody tr', 'main[aria-busy="false"]'];

async function train(vs, name) {
  await vs.explorerMenu(`${name}.csv`, 'Train Logistic Regression');
  await vs.prompt('Train on');
  await vs.quickInput.locator('.quick-input-box input').fill('y');
  await pause(CHOOSING);
  const frame = await vs.webview();
  const shown = [COEFFICIENTS, DONE].map((selector) => painted(frame, selector));
  const start = await timed(vs.page, 'keydown', () => vs.page.keyboard.press('Enter'));
  say(`${name}: target confirmed to coefficients`, (await shown[0]) - start);
  say(`${name}: target confirmed to the end`, (await shown[1]) - start);
  await frame.getByRole('button', { name: 'Setup' }).click();
  if (await frame.locator('button[aria-expanded="false"]', { hasText: 'Setup' }).count()) {
    await frame.getByRole('button', { name: 'Setup' }).click();
  }
  return frame;
}

const toggle = (frame, column) => frame.getByRole('checkbox', { name: column, exact: true }).click();

/** The table of coefficients gains or loses a row with each click. */
async function refit(frame) {
  const times = [];
  const all = await frame.locator(COEFFICIENTS).count();
  for (let click = 0; click < REFITS; click++) {
    await pause(500);
    const shown = painted(frame, `${DONE} ${COEFFICIENTS}:nth-child(${all - 1 + (click % 2)}):last-child`);
    const start = await timed(frame, 'click', () => toggle(frame, 'x0'));
    times.push((await shown) - start);
  }
  say(`small: click to refit, median of ${REFITS}`, times.sort((a, b) => a - b)[REFITS >> 1]);
}

/** Each click opens another column's chart. A chart is drawn before the frame in which it appears. */
async function chart(frame, name) {
  const times = [];
  for (let row = 0; row < CHARTS; row++) {
    await pause(500);
    const lead = frame.locator(`${COEFFICIENTS}.lead`).nth(row);
    const column = await lead.locator('.term-name > span').innerText();
    const shown = painted(frame, `[aria-label="Effect of ${column}"] canvas`);
    const start = await timed(frame, 'click', () => lead.getByRole('button', { name: 'Chart' }).click());
    times.push((await shown) - start);
  }
  say(`${name}: click to the first chart`, times[0]);
  say(`${name}: click to a chart, median of ${CHARTS}`, times.sort((a, b) => a - b)[CHARTS >> 1]);
  await frame.getByRole('button', { name: 'Chart', expanded: true }).click();
  await frame.locator(`${COEFFICIENTS}.chart`).waitFor({ state: 'detached' });
  return frame;
}

/** The panel answers at once. The workers have stopped when the next fit can start, which this does not time. */
async function cancel(frame) {
  await toggle(frame, 'x0');
  await painted(frame, 'main[aria-busy="true"]');
  const shown = painted(frame, DONE);
  const start = await timed(frame, 'click', () => frame.getByRole('button', { name: 'Cancel' }).click());
  say(`${large}: Cancel to cancelled`, (await shown) - start);
}

async function closeAll(vs) {
  await vs.command('View: Close All Editors');
  await pause(3000);
  return probed().at(-1).megabytes;
}

const copy = ['small', large].map((name) => workload(name, Number(values.seed)));
const vs = await launch({ copy, beside: join(ROOT, 'test', 'bench', 'probe') });
try {
  await pause(SETTLING);
  await vs.command('Start the Probe');
  await until(() => existsSync(process.env.PROBE_LOG) && probed().length, 'the probe');
  say('activation, with loading the code', probed()[0].activation);
  await refit(await chart(await train(vs, 'small'), 'small'));
  say("the extension host's memory before", await closeAll(vs), 'MB');
  const since = Date.now();
  await cancel(await chart(await train(vs, large), large));
  const after = await closeAll(vs);
  say(`${large}: longest stall of the extension host`, most('stall', since));
  say(`${large}: its peak memory`, most('megabytes', since), 'MB');
  say('its memory after the panel has closed', after, 'MB');
} finally {
  await vs.close();
}
