// Times the command line beside its peers, and checks that both reach the same loss.
// Usage: npm run bench -- [--seed N] [WORKLOAD...]. The peers come from conda-forge on first use, through micromamba.
import { parseArgs } from 'node:util';
import { inEnvironment, inPython, script, timeTraining } from './programs.mjs';
import { workload } from './workloads.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' } },
});

const [newton, lbfgs, glum, statsmodels] = [
  'polars+sklearn-newton',
  'polars+sklearn-lbfgs',
  'polars+glum',
  'pandas+statsmodels',
];

// `floors` are the least ratios, the fastest peer's time over ours. A peer five times slower than the fastest on a
// workload is not listed for it.
const WORKLOADS = {
  small: { peers: [newton, glum, statsmodels], floors: { whole: 4 } },
  tall: { peers: [newton, lbfgs, glum, statsmodels], floors: { fit: 3, whole: 1 } },
  wide: { peers: [newton, lbfgs, glum, statsmodels], floors: { fit: 2.5, whole: 1 } },
  mixed: { peers: [newton, glum], floors: { fit: 3, whole: 1.5 } },
  classes: { peers: [newton, lbfgs, statsmodels], floors: { fit: 3, whole: 2 } },
  path: {
    peers: ['fread+cv.glmnet'],
    floors: { fit: 3, whole: 2.5 },
    options: { penalty: 'l1', folds: 5 },
    lossTolerance: 3e-3,
  },
  clicks: {
    peers: ['polars+sklearn-ridge'],
    floors: { fit: 1, whole: 1 },
    options: { penalty: 'l2', lambda: 1e-5 },
    // The peer stops short, by an amount that differs from run to run.
    lossTolerance: 1e-3,
  },
};

function timePeer(peer, file) {
  if (peer.includes('glmnet'))
    return inEnvironment('r', ['r-base', 'r-glmnet', 'r-data.table'], 'Rscript', script('peers.R'), file);
  return inPython('peers.py', file, peer);
}

function timeOurs(file, options) {
  const all = { target: 'y', folds: 0, ...options };
  const { whole, report } = timeTraining(file, all);
  return {
    whole,
    fit: report.seconds.fit,
    loss: all.folds ? report.validation.logLoss : -report.fit.logLikelihood / report.rowsUsed,
  };
}

const least = (runs, key) => Math.min(...runs.map((run) => run[key]));

function bestOfTwo(name, time) {
  const runs = [time(), time()];
  const best = { ...runs[0], fit: least(runs, 'fit'), whole: least(runs, 'whole') };
  console.log(
    `  ${name.padEnd(28)} fit ${best.fit.toFixed(3)} s  whole ${best.whole.toFixed(3)} s  loss ${best.loss.toFixed(9)}`,
  );
  return best;
}

const verdicts = [];
for (const name of positionals.length ? positionals : Object.keys(WORKLOADS)) {
  const { peers, floors, options, lossTolerance = 1e-8 } = WORKLOADS[name];
  const file = workload(name, Number(values.seed));
  console.log(name);
  const ours = bestOfTwo('logit-lab', () => timeOurs(file, options));
  const theirs = peers.map((peer) => bestOfTwo(peer, () => timePeer(peer, file)));
  const ratio = (key) => least(theirs, key) / ours[key];
  const sameLoss = Math.abs(ours.loss - least(theirs, 'loss')) <= lossTolerance;
  if (!sameLoss || Object.entries(floors).some(([key, floor]) => !(ratio(key) >= floor))) process.exitCode = 1;
  const figures = ['fit', 'whole'].map(
    (key) => `${key} ${ratio(key).toFixed(1)}x${floors[key] ? ` (floor ${floors[key]}x)` : ''}`,
  );
  verdicts.push(`${name}: ${figures.join(', ')}${sameLoss ? '' : ', LOSS DIFFERS'}`);
}
console.log(verdicts.join('\n'));
