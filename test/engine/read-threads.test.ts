import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parseOptions } from '../../src/core/options/parse';
import { Session } from '../../src/engine/session';
import { scratch } from '../support/cli';
import { csvOf } from '../support/csv';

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
