import { resolve } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';
import { parseOptions } from '../../src/core/options/parse';
import { Refusal } from '../../src/core/results/finding';
import { Session } from '../../src/engine/session';
import { csvOf } from '../support/csv';
import { sourceOf } from '../support/table';
import { expectNear } from '../support/trained';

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
const endless = job({ solver: 'gd', learningRate: 1e-9, maxIterations: 1e9 });

const sessions = [];
function open(threads = 2, heapMegabytes?) {
  sessions.push(new Session(resolve('dist'), threads, heapMegabytes));
  return sessions.at(-1);
}
afterEach(() => Promise.all(sessions.splice(0).map((session) => session.dispose())));

/** Starts a fit that never ends, and calls `interrupt` once its solver has reported a step. */
const interrupted = (session, interrupt, signal?) =>
  session.run('train', endless, {
    signal,
    onProgress: ({ kind }) => kind === 'trace' && interrupt(),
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

test("the threads share a large column's summaries, for all rows and for each class", async () => {
  const x = (row) => (row * row) % 1009;
  const squares = sourceOf(csvOf({ x, y: (row) => +((7 * row) % 1013 < x(row)) }, 60_000));
  const { columns } = await open(3).run('study', { ...job({ folds: 0 }, squares), columns: ['x'] });
  // From R's mean, sd and quantile.
  const expected = [
    { mean: 503.9213333333, deviation: 299.8296064569, quartiles: [245, 504, 763] },
    { mean: 327.4258842231, deviation: 242.3568900751, quartiles: [123, 286, 501] },
    { mean: 682.7381559522, deviation: 240.6941163333, quartiles: [509, 723, 886] },
  ];
  expected.forEach((summary, part) => expectNear(columns[0].numbers[part], summary, 1e-10));
});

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

test('a progress listener that throws fails its own job, and no other', async () => {
  const session = open();
  const [first, second] = [interrupted(session, () => expect.fail('in the listener')), session.run('train', job())];
  await expect(first).rejects.toThrow('in the listener');
  expect((await second).model.converged).toBe(true);
});

test('a job whose input cannot reach a thread, or whose threads cannot start, is rejected', async () => {
  const session = open();
  await expect(session.run('train', { ...job(), locate: () => {} })).rejects.toMatchObject({ name: 'DataCloneError' });
  await expectWorking(session);
  sessions.push(new Session(resolve('nowhere')));
  for (let i = 0; i < 2; i++)
    await expect(sessions.at(-1).run('train', job())).rejects.toThrow('worker thread stopped');
});

test('a full heap is a refusal, and the next job works', async () => {
  const session = open(2, 64);
  const labels = Array.from({ length: 200_000 }, (_, row) => `a${row},b${row},c${row},d${row},${row % 2}`);
  const refusal = await session
    .run('read', job({}, sourceOf(`a,b,c,d,y\n${labels.join('\n')}`)))
    .catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal.message).toContain('not enough memory');
  await expectWorking(session);
});

test('the threads that hold a large table are gone before the next is read, but not before a refit', async () => {
  const session = open();
  const text = `y,${Array.from({ length: 127 }, (_, i) => `x${i}`).join()}\n${`${'1,'.repeat(127)}1\n`.repeat(2 ** 16)}`;
  const large = sourceOf(text);
  await session.run('read', job({}, large));
  const { workers } = session.crew;
  const alive = () => workers.filter(({ threadId }) => threadId >= 0).length;
  await session.run('read', job({ penalty: 'l2' }, large));
  expect(alive()).toBe(2);
  const seen = new Set();
  await session.run('read', job({}, sourceOf(text)), { onProgress: () => seen.add(alive()) });
  expect([...seen]).toEqual([0]);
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
