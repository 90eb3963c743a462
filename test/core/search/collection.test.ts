// Improve for every family, and for each way in which rows are collected.
import { expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { parseOptions } from '../../../src/core/options/parse';
import { endingsOf, judgeDrafts, openTrial } from '../../../src/core/search/judge';
import { runTracks } from '../../../src/core/search/search';
import { finishBest } from '../../../src/core/search/tracks';
import { select } from '../../../src/core/selection/select';
import { bent, bentLogOdds, improveOn, simulate } from '../../support/improved';
import { judgedBy } from '../../support/scoring';
import { normalOf, tableFrom } from '../../support/simulated';
import { tableOf } from '../../support/table';
import { team } from '../../support/team';
import { expectNear, trainOn } from '../../support/trained';

const logistic = (next) => Math.log(1 / next() - 1);

const FAMILIES = {
  classes: [
    {},
    (cells, { draw }) => ({
      y: draw(bentLogOdds(cells)) ? (draw(2 * Math.abs(cells.b) - 2) ? 'red' : 'blue') : 'green',
    }),
  ],
  'ordered classes': [
    { ordinal: true },
    (cells, { next }) => {
      const latent = bentLogOdds(cells) + logistic(next);
      return { y: [-2, 0, 1.5].filter((cut) => latent > cut).length };
    },
  ],
  trials: [
    { trials: 'n' },
    (cells, { draw }) => ({ n: 4, y: [1, 2, 3, 4].filter(() => draw(bentLogOdds(cells))).length }),
  ],
  'a true share': [{ prevalence: 0.1 }, (cells, { draw }) => ({ y: draw(bentLogOdds(cells)) })],
  'balanced classes': [{ classWeights: 'balanced' }, (cells, { draw }) => ({ y: draw(bentLogOdds(cells) - 2) })],
};

test.each(Object.keys(FAMILIES))('%s: new rows bear out a large gain', (name) => {
  const [options, outcome] = FAMILIES[name];
  const [text, fresh] = [simulate(2000, 1, outcome), simulate(10_000, 2, outcome)];
  const run = improveOn(text, options);
  const [improved, plain] = [run, trainOn(text, options)].map(
    ({ model }) => judgedBy(model, fresh).evaluation.scores.logLoss,
  );
  expect(run.model.converged).toBe(true);
  expect(improved).toBeLessThan(0.88 * plain);
  expectNear(run.model.validation.logLoss, improved, 0.1);
});

test("no fold's search or fit knows the labels that it holds out", () => {
  const options = parseOptions({ target: 'y', missing: 'fill' });
  const predictionsAfter = (tamper) => {
    const selection = select(tableOf(bent(1500, 3)), options);
    const trial = openTrial(team, selection, options);
    const { search, tracks, folds } = trial;
    for (const row of folds[0].heldOut.rows) selection.target.labels[row] ^= tamper;
    runTracks(team, search, tracks, tracks, () => true);
    const drafts = finishBest(team, search.subject, endingsOf(trial), search.mostRules);
    const { scores } = judgeDrafts(team, trial, drafts, {
      ...options,
      penalty: 'l2',
      lambda: search.lambda,
    }).predictions;
    return [scores.slice(0, folds[0].heldOut.rows.length), scores.slice(folds[0].heldOut.rows.length)];
  };
  const [honest, tampered] = [predictionsAfter(0), predictionsAfter(1)];
  expect(tampered[0]).toEqual(honest[0]);
  expect(tampered[1]).not.toEqual(honest[1]);
});

test("does not learn each group's quirks", () => {
  const next = random(4);
  const normal = normalOf(next);
  const patients = Array.from({ length: 120 }, () => ({
    height: normal().toFixed(3),
    mass: normal().toFixed(3),
    risk: 2.5 * normal(),
  }));
  const text = tableFrom(2400, (row) => {
    const { height, mass, risk } = patients[row % 120];
    return { patient: `p${row % 120}`, height, mass, y: +(next() < sigmoid(risk)) };
  });
  expect(improveOn(text, { group: 'patient' }).improvement.helped).toBe(false);
  // Were the rows taken as independent, the same columns would seem to tell a lot.
  expect(improveOn(text, { group: false, exclude: ['patient'] }).model.validation.auc).toBeGreaterThan(0.7);
});

test('a pattern that ends does not pass for a gain on later rows', () => {
  const text = simulate(4000, 5, ({ a, b }, { draw, row }) => ({
    day: row,
    y: draw(b + (row < 3000 ? 3 : -3) * (Math.abs(a) - 0.8)),
  }));
  const run = improveOn(text, { time: 'day', exclude: ['day'] });
  const plain = trainOn(text, { time: 'day', exclude: ['day'] });
  expect(run.model.forward.logLoss).toBeLessThanOrEqual(plain.model.forward.logLoss);
});

test('a pattern that lasts is judged on later rows too', () => {
  const text = simulate(3000, 6, (cells, { draw, row }) => ({ day: row, y: draw(bentLogOdds(cells)) }));
  const { model, improvement } = improveOn(text, { time: 'day', exclude: ['day'] });
  expect(model.forward).toMatchObject({ rowsJudged: 750, drift: false });
  expect(model.forward.logLoss).toBeLessThan(0.85 * improvement.plain.logLoss);
});

test.each(['frequency', 'sampling'])('%s weights undo the thinning of non-events', (weightKind) => {
  const all = simulate(6000, 7, (cells, { draw, next }) => {
    const y = draw(bentLogOdds(cells));
    return { y, w: y ? 1 : next() < 1 / 3 ? 3 : 0 };
  });
  const { model } = improveOn(all, { weights: 'w', weightKind });
  const fresh = simulate(10_000, 8, (cells, { draw }) => ({ y: draw(bentLogOdds(cells)), w: 1 }));
  const whole = improveOn(bent(6000, 7)).model;
  expectNear(judgedBy(model, fresh).evaluation.scores.logLoss, judgedBy(whole, fresh).evaluation.scores.logLoss, 0.05);
});

test('rows that were copied to balance the classes are not learned by heart', () => {
  const lines = simulate(1500, 9, (_, { draw }) => ({ y: draw(-2) }))
    .trim()
    .split('\n');
  const events = lines.filter((line) => line.endsWith(',1'));
  const { improvement } = improveOn([...lines, ...Array(6).fill(events).flat()].join('\n'));
  expect(improvement.helped).toBe(false);
  expect(improvement.best.logLoss).toBeGreaterThan(0.68);
});
