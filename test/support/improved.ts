import { improve } from '../../src/core/improve';
import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';
import { parseOptions } from '../../src/core/options/parse';
import { normalOf, tableFrom } from './simulated';
import { tableOf } from './table';
import { team } from './team';

/** Improves on a CSV's text, with the target `y` unless the options name another. */
export function improveOn(text, options = {}, wishes = {}, say?) {
  const all = { target: 'y', ...options };
  const data = { name: 'data.csv', hash: '' };
  const trained = improve(team, tableOf(text, all), parseOptions(all), data, say, { curves: false, ...wishes });
  const { model, report } = trained.result;
  return { ...trained, model, report, options: model.options, improvement: report.improvement };
}

/** Rows of two numbers that matter, a category, and two columns of noise. `outcome` gives the columns of the target. */
export function simulate(rows, seed, outcome) {
  const next = random(seed);
  const normal = normalOf(next);
  const number = () => Math.round(100 * normal()) / 100;
  const draw = (logOdds) => +(next() < sigmoid(logOdds));
  return tableFrom(rows, (row) => {
    const cells = { a: number(), b: number(), kind: 'pqrst'[Math.floor(5 * next())], noise: number(), din: number() };
    return { ...cells, ...outcome(cells, { draw, next, row }) };
  });
}

/** A curve, a corner where two columns meet, and a level. */
export const bentLogOdds = ({ a, b, kind }) => 1.2 * a * a - 2 + (a > 0 && b < 0 ? 3 : 0) + (kind === 'q' ? 1 : 0);
export const bent = (rows, seed) => simulate(rows, seed, (cells, { draw }) => ({ y: draw(bentLogOdds(cells)) }));
