// Sets Improve beside boosted trees on real tables: the log loss on rows that neither saw, and the time.
// Usage: npm run bench:accuracy -- [--peer lightgbm|ebm] [TABLE...]. The explainable boosting machine takes hours.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { inEnvironment, programOf, runProgram, script, timeCommand } from './programs.mjs';
import { CACHE } from './workloads.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: 'string', default: 'lightgbm' } },
});
const DATA = ['r-base', 'r-modeldata', 'r-mlbench', 'r-kernlab', 'r-aer', 'r-survival', 'r-nycflights13'];
const TREES = ['lightgbm', 'interpret-core', 'scikit-learn', 'pandas'];

const tables = join(CACHE, 'real-tables');
if (!existsSync(tables)) runProgram(programOf('r-data', DATA, 'Rscript'), script('tables.R'), tables);

function fitAndTest(folder, command, ...flags) {
  const model = join(CACHE, 'accuracy.logit.json');
  const { whole, report } = timeCommand(command, join(folder, 'train.csv'), '--target', 'y', '--out', model, ...flags);
  const { scores } = timeCommand('test', model, join(folder, 'test.csv')).report;
  return { loss: scores.logLoss, claimed: report.validation.logLoss, terms: report.terms.length, seconds: whole };
}

const results = (positionals.length ? positionals : readdirSync(tables)).map((name) => {
  const folder = join(tables, name);
  const plain = fitAndTest(folder, 'train', '--missing', 'fill', '--new-levels', 'no-effect', '--intervals', 'wald');
  const ours = fitAndTest(folder, 'improve');
  const peer = inEnvironment('boost', TREES, 'python', script('trees.py'), folder, values.peer);
  const losses = [plain.loss, ours.loss, ours.claimed, peer.loss].map((loss) => loss.toFixed(4));
  console.log(
    `${name.padEnd(13)} plain ${losses[0]}  improved ${losses[1]} (claimed ${losses[2]})  peer ${losses[3]}  ` +
      `${ours.seconds.toFixed(1)} s against ${peer.fit.toFixed(1)} s  ${ours.terms} terms`,
  );
  return { plain, ours, peer };
});

const total = (of) => results.reduce((sum, result) => sum + of(result), 0);
const meanRatio = (of) => Math.exp(total((result) => Math.log(of(result))) / results.length).toFixed(3);
console.log(`Plain loss over the peer's: ${meanRatio(({ plain, peer }) => plain.loss / peer.loss)}`);
console.log(`Improved loss over the peer's: ${meanRatio(({ ours, peer }) => ours.loss / peer.loss)}`);
console.log(`Claimed loss over the test's: ${meanRatio(({ ours }) => ours.claimed / ours.loss)}`);
console.log(`Time over the peer's: ${(total(({ ours }) => ours.seconds) / total(({ peer }) => peer.fit)).toFixed(2)}`);
