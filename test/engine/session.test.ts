import { resolve } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';
import { parseOptions } from '../../src/core/options/parse';
import { Refusal } from '../../src/core/results/finding';
import { Session } from '../../src/engine/session';
import { sourceOf } from '../support/table';

/** Large enough that reading and every pass are shared between threads. */
function table(seed, rows) {
  const next = random(seed);
  const lines = Array.from({ length: rows }, () => {
    const x = Array.from({ length: 10 }, () => Math.round(next() * 1000) / 100);
    return [...x, `g${Math.floor(next() * 6)}`, Number(next() < sigmoid(0.3 * (x[0] - x[1])))].join();
  });
  return sourceOf(['a,b,c,d,e,f,g,h,i,j,group,y', ...lines].join('\n'));
}

const source = table(1, 80_000);
const job = (options = {}, from = source) => ({
  source: from,
  options: parseOptions({ target: 'y', ...options }),
  locate: false,
});
const endless = job({ solver: 'gd', learningRate: 1e-9, maxIterations: 1e9, folds: 0 });

const sessions = [];
function open(threads = 2) {
  sessions.push(new Session(resolve('dist'), threads));
  return sessions.at(-1);
}
afterEach(() => Promise.all(sessions.splice(0).map((session) => session.dispose())));

/** Starts a fit that never ends, and calls `interrupt` once it runs. */
const interrupted = (session, interrupt, signal?) =>
  session.run('train', endless, {
    signal,
    onProgress: ({ stage }) => stage === 'Fitting' && setTimeout(() => interrupt(), 300),
  });

const expectWorking = async (session) => expect((await session.run('train', job())).model.converged).toBe(true);

test.each([{}, { penalty: 'l1' }, { intervals: 'profile' }])(
  'the number of threads changes no digit, with %o',
  async (options) => {
    const [one, three] = await Promise.all([1, 3].map((threads) => open(threads).run('train', job(options))));
    expect(three.model).toEqual(one.model);
    expect(three.report.path).toEqual(one.report.path);
  },
);

test('cancelling in mid-fit rejects the job, and the next one works', async () => {
  const session = open();
  const controller = new AbortController();
  await expect(interrupted(session, () => controller.abort(), controller.signal)).rejects.toMatchObject({
    name: 'AbortError',
  });
  await expectWorking(session);
});

test('a job that is cancelled while it waits never runs, and harms no other', async () => {
  const session = open();
  const controller = new AbortController();
  const first = session.run('train', job());
  const second = session.run('train', endless, { signal: controller.signal });
  controller.abort();
  await expect(second).rejects.toMatchObject({ name: 'AbortError' });
  expect((await first).model.converged).toBe(true);
  await expectWorking(session);
});

test.each([
  ['the leader', 0],
  ['a helper', 1],
])('when %s dies the job fails with a message, and the next one works', async (_, position) => {
  const session = open();
  await expectWorking(session);
  const { workers } = session.crew;
  await expect(interrupted(session, () => workers[position].terminate())).rejects.toThrow(/worker thread stopped/);
  await expectWorking(session);
  await expect.poll(() => workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
});

test('disposing in mid-fit settles the running job and those behind it', async () => {
  const session = open();
  const jobs = [interrupted(session, () => session.dispose()), session.run('train', job())];
  expect((await Promise.allSettled(jobs)).map(({ reason }) => reason.name)).toEqual(['AbortError', 'AbortError']);
});

test('a refusal crosses threads with its fixes', async () => {
  const refusal = await open()
    .run('train', job({ penalty: 'l1', solver: 'lbfgs' }))
    .catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal.fixes).toHaveLength(1);
});

test('two files train at once, each to its own result', async () => {
  const jobs = [job(), job({}, table(2, 30_000))];
  const together = await Promise.all(jobs.map((input) => open().run('train', input)));
  const session = open();
  for (const [i, input] of jobs.entries()) expect((await session.run('train', input)).model).toEqual(together[i].model);
});

test('two hundred refits leak neither workers nor memory', async () => {
  const session = open();
  async function refit(times) {
    for (let i = 0; i < times; i++) await session.run('train', job({ seed: i, exclude: ['abcdefghij'[i % 10]] }));
    return process.memoryUsage.rss() / 2 ** 20;
  }
  const settled = await refit(30);
  // Each refit allocates some 6 MB, so a leak would show as 1,200.
  expect((await refit(200)) - settled).toBeLessThan(150);
  expect(session.crew.workers).toHaveLength(2);
}, 300_000);
