import { expect, test } from 'vitest';
import { parseOptions } from '../../src/core/options/parse';
import { jobHandlers } from '../../src/engine/threads/leader';
import { sourceOf } from '../support/table';
import { team } from '../support/team';

const ROWS = 'x,y\n1,0\n2,1\n3,0\n4,1\n5,1\n6,0\n';
const job = (text, options = {}) => ({ source: sourceOf(text), options: parseOptions({ target: 'y', ...options }) });

function afterRehearsal() {
  const first = job(ROWS);
  const handlers = jobHandlers(team, () => {});
  const train = (input) => handlers.train({ ...input, locate: true }).model;
  return { first, train, rehearsed: train({ ...first, rehearsal: true }) };
}

test('a rehearsal answers the same job once', () => {
  const { first, train, rehearsed } = afterRehearsal();
  expect(train(first)).toBe(rehearsed);
  expect(train(first)).not.toBe(rehearsed);
});

test('a rehearsal answers neither other options nor another file', () => {
  const [one, other] = [afterRehearsal(), afterRehearsal()];
  const { options } = job(ROWS, { threshold: 0.3 });
  expect(one.train({ ...one.first, options }).options.threshold).toBe(0.3);
  expect(other.train(job(`${ROWS}7,1\n`)).data.rows).toBe(7);
});
