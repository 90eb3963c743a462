import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { random } from '../../src/core/math/random';
import { parseOptions } from '../../src/core/options/parse';
import { Session } from '../../src/engine/session';
import { scratch } from '../support/cli';
import { csvOf } from '../support/csv';
import { normalOf, tableFrom } from '../support/simulated';

const file = scratch();

test('the number of threads changes neither the hash, nor the model, nor a finding', async () => {
  const columns = {
    memo: (row) => `"${row}${'\nfiller, and more'.repeat(8)}"`,
    x: (row) => (row % 9000 === 1 ? 'none' : (row % 101) / 4),
    arm: (row) => (row % 7000 === 2 ? 'a,b' : 'abc'[row % 3]),
    y: (row) => +(row % 7 < 3),
  };
  const source = { name: 'data.csv', path: file('data.csv', csvOf(columns, 70_000)) };
  const outcomes = [];
  for (const threads of [1, 3]) {
    const session = new Session(resolve('dist'), threads);
    const options = parseOptions({ target: 'y', folds: 0 });
    const { model, report } = await session.run('train', { source, options, locate: true });
    await session.dispose();
    outcomes.push({ model, findings: report.findings });
  }
  expect(outcomes[0].model.data).toMatchObject({ rows: 69_990, rowsUsed: 69_982 });
  expect(outcomes[1]).toEqual(outcomes[0]);
});

test('folds that are fitted side by side score as on one thread', async () => {
  const normal = normalOf(random(3));
  const text = tableFrom(4000, (row) => ({
    ...Object.fromEntries(Array.from({ length: 450 }, (_, j) => [`x${j}`, normal().toFixed(2)])),
    y: row % 2,
  }));
  const source = { name: 'wide.csv', path: file('wide.csv', text) };
  const scores = [];
  for (const threads of [1, 3]) {
    const session = new Session(resolve('dist'), threads);
    const { model } = await session.run('train', {
      source,
      options: parseOptions({ target: 'y' }),
      curves: false,
    });
    await session.dispose();
    scores.push(model.validation);
  }
  expect(scores[0]).toMatchObject({ folds: 5 });
  expect(scores[1]).toEqual(scores[0]);
});
