// Times each feature through the command line, on a small and a large table.
// Usage: npm run bench:features -- [--seed N] [WORD...], where a word picks the rows whose name has it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { workload } from './workloads.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});
const scratch = mkdtempSync(join(tmpdir(), 'logit-lab-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const model = join(scratch, 'model.logit.json');

const train =
  (options = {}, ...flags) =>
  (file) => ['train', file, '--json', '--options', JSON.stringify({ target: 'y', ...options }), ...flags];
const derived = [
  { kind: 'spline', column: 'x0' },
  { kind: 'bins', column: 'x1' },
  { kind: 'polynomial', column: 'x2' },
  { kind: 'cross', columns: ['x3', 'x4'] },
];

/** 300 ramps and 300 rules, on 20 columns. */
const pieces = Array.from({ length: 20 }, (_, at) => {
  const rules = Array.from({ length: 15 }, (_, rule) => [
    { column: `x${at}`, above: (rule - 7) / 7 },
    { column: `x${(at + rule + 1) % 20}`, from: -1, to: 1 },
  ]);
  return [
    { kind: 'ramps', column: `x${at}`, count: 15 },
    { kind: 'rules', rules },
  ].map((feature) => ({ ...feature, strength: 1, searched: true }));
}).flat();

const formulas = {
  computed: [{ name: 'made', formula: 'if(x0 > 0 and not missing(x1), log(1 + x1 ^ 2) / (1 + abs(x2)), min(x3, 0))' }],
  where: 'x4 > -9',
};

const both = ['small', 'medium'];
const FEATURES = [
  ['default run', ['small', 'medium', 'tall', 'wide', 'mixed', 'classes', 'genes', 'clicks', 'huge'], train()],
  ...['newton-cg', 'lbfgs', 'gd', 'sgd', 'sag'].map((solver) => [`solver ${solver}`, both, train({ solver })]),
  ['lasso path', [...both, 'genes'], train({ penalty: 'l1' })],
  ['ridge path', both, train({ penalty: 'l2' })],
  ['Firth with profile intervals', both, train({ penalty: 'firth', intervals: 'profile' })],
  ['profile intervals', both, train({ intervals: 'profile' })],
  ['derived features', [...both, 'tall'], train({ derived })],
  ['ramps and rules', ['tall'], train({ derived: pieces, penalty: 'l2', lambda: 0.01, folds: 0 })],
  ['a formula and a row filter', ['small', 'tall'], train(formulas)],
  ['kernel', both, train({ kernel: {} })],
  ...['column-tests', 'marginal-effects', 'influence', 'baselines'].map((flag) => [flag, both, train({}, `--${flag}`)]),
  [
    'scoring a file',
    ['small', 'tall'],
    (file) => ['predict', model, file, '--force', '--out', join(scratch, 'scored.csv')],
  ],
  ['a report in Word', ['small', 'tall', 'genes'], train({}, '--report', join(scratch, 'report.docx'))],
  ['export to SQL', ['small', 'wide'], () => ['export', model, '--format', 'sql']],
];

const PEAK =
  'data:text/javascript,process.on("exit",()=>process.stderr.write(`peak ${process.resourceUsage().maxRSS}\\n`))';

function run(args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', PEAK, 'dist/cli.js', ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  if (status !== 0) throw new Error(`logit-lab ${args.join(' ')}\n${stderr}`);
  return {
    whole: (performance.now() - start) / 1000,
    megabytes: [...stderr.matchAll(/peak (\d+)/g)].at(-1)[1] / 1024,
    stdout,
  };
}

for (const [feature, tables, command] of FEATURES) {
  for (const table of tables) {
    const name = [feature, table].join(', ');
    if (positionals.length && !positionals.some((word) => name.includes(word))) continue;
    const file = workload(table, Number(values.seed));
    const args = command(file);
    if (args.includes(model)) run(train({ folds: 0 }, '--out', model)(file));
    const { whole, megabytes, stdout } = run(args);
    const { seconds, converged = true } = args.includes('--json') ? JSON.parse(stdout) : {};
    const parts = seconds
      ? `read ${seconds.read.toFixed(2)}  fit ${seconds.fit.toFixed(2)}  rest ${(seconds.total - seconds.read - seconds.fit).toFixed(2)}`
      : '';
    console.log(
      `${name.padEnd(40)} ${whole.toFixed(2).padStart(6)} s ${megabytes.toFixed(0).padStart(5)} MB  ${parts}${converged ? '' : '  NOT CONVERGED'}`,
    );
  }
}
