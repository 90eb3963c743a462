// Times the whole default run beside scikit-learn's, as the levels of a category or the columns grow.
// Usage: npm run bench:defaults -- [--seed N] [WORKLOAD...]. It fails if the peer is quicker on any table.
import { parseArgs } from 'node:util';
import { inPython, timeTraining } from './programs.mjs';
import { SWEEP, workload } from './workloads.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});

for (const name of positionals.length ? positionals : Object.keys(SWEEP)) {
  const file = workload(name, Number(values.seed));
  const { whole, report } = timeTraining(file, { target: 'y' });
  const peer = inPython('defaults.py', file).whole;
  if (peer < whole) process.exitCode = 1;
  const times = `ours ${whole.toFixed(2)} s  peer ${peer.toFixed(2)} s  ${(peer / whole).toFixed(1)}x`;
  console.log(`${name.padEnd(16)} ${times}  ${report.method}, ${report.terms.length} terms`);
}
