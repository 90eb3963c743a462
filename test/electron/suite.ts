// The engine in Electron, whose V8 and limits are not Node's. test/launcher/electron.mjs bundles and runs this.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseOptions } from '../../src/core/options/parse';
import { Refusal } from '../../src/core/results/finding';
import { Session } from '../../src/engine/session';
import { inMemory } from '../../src/engine/source';
import { readSheet } from '../../src/engine/workbook/workbook';
import { customers } from '../editor/customers';

declare const PROOF: string;

const DIST = resolve('dist');
const MADE = 'test/fixtures/made';

let versions = 0;
const job = (content, options = {}) => ({
  source: inMemory('data.csv', content, String(++versions)),
  options: parseOptions({ target: 'churn', ...options }),
  locate: false,
});

const sessions: Session[] = [];
const open = (threads = 2, heapMegabytes?) => sessions[sessions.push(new Session(DIST, threads, heapMegabytes)) - 1];
const assertWorks = async (session) => assert.ok((await session.run('train', job(customers()))).model.converged);

/** Large enough that reading and every pass are shared between threads. */
const large = customers({ rows: 200_000 });

const tests = {
  async "the coefficients are R's"() {
    const session = open();
    let compared = 0;
    for (const { name } of readdirSync(MADE, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
      const want = JSON.parse(readFileSync(`${MADE}/${name}/expected.json`, 'utf8'));
      if (!want.coefficients || want.outcome === 'refusal') continue;
      const options = parseOptions({ target: want.target, positive: want.positive, ...want.options });
      const source = { name, path: resolve(MADE, name, 'train.csv') };
      for (const term of (await session.run('train', { source, options, locate: true })).model.terms) {
        const expected = want.coefficients[term.name];
        const allowed = 1e-5 * Math.max(Math.abs(expected), want.standardErrors?.[term.name] ?? 0.01);
        assert.ok(Math.abs(term.estimate - expected) <= allowed, `${name}: ${term.name}`);
        compared++;
      }
    }
    assert.ok(compared > 50);
  },

  async 'threads share the work, and change no digit'() {
    const [one, three] = await Promise.all([1, 3].map((threads) => open(threads).run('train', job(large))));
    assert.deepEqual(three.model, one.model);
    assert.equal(sessions[1]['crew'].workers.length, 3);
  },

  async 'a result of many terms crosses in pieces'() {
    const plans = Array.from({ length: 4500 }, (_, at) => `plan ${at}`);
    const options = { include: ['plan'], penalty: 'l2', lambda: 0.01, folds: 0 };
    const { model } = await open().run('train', job(customers({ rows: 60_000, plans }), options));
    assert.equal(model.terms.length, 4503);
  },

  async 'legacy encodings and workbooks are read'() {
    const session = open();
    for (const [encoding, bytes, name] of [
      ['windows-1252', [0x80, 0xe9], '€é'],
      ['gbk', [0xca, 0xc7], '是'],
      ['shift_jis', [0x83, 0x7c], 'ポ'],
    ] as const) {
      const content = Buffer.concat([Buffer.from(bytes), Buffer.from(customers().replace('months', ''))]);
      assert.equal((await session.run('read', job(content, { encoding }))).headers[0].name, name);
    }
    const sheet = await readSheet(
      DIST,
      { name: 'study.xlsx', path: resolve('test/fixtures/workbooks/study.xlsx') },
      'Visits',
    );
    assert.equal((await session.run('train', job(sheet, { target: 'relapsed' }))).model.data.rowsUsed, 120);
  },

  async 'a fit is cancelled'() {
    const [session, controller] = [open(), new AbortController()];
    const endless = job(large, { solver: 'gd', learningRate: 1e-9, maxIterations: 1e9 });
    const onProgress = ({ kind }) => kind === 'trace' && controller.abort();
    await assert.rejects(session.run('train', endless, { signal: controller.signal, onProgress }), {
      name: 'AbortError',
    });
    await assertWorks(session);
  },

  async 'a full heap is a refusal, and does not end the process'() {
    const session = open(2, 64);
    const labels = Array.from({ length: 400_000 }, (_, row) => `a${row},b${row},c${row},d${row},${row % 2}`);
    await assert.rejects(session.run('read', job(`a,b,c,d,churn\n${labels.join('\n')}`)), Refusal);
    await assertWorks(session);
  },

  async 'threads that end give back their WebAssembly memory, of which Electron has room for 124'() {
    for (let round = 0; round < 14; round++) {
      await Promise.all(Array.from({ length: 10 }, () => open(1).run('preview', job('a,churn\n1,no\n2,yes\n'))));
      await Promise.all(sessions.splice(0).map((session) => session.dispose()));
    }
    await assertWorks(open());
  },
};

async function run() {
  assert.equal(process['type'], 'utility');
  console.log(`Electron ${process.versions.electron}, Node ${process.version}`);
  for (const [name, body] of Object.entries(tests)) {
    await body();
    await Promise.all(sessions.splice(0).map((session) => session.dispose()));
    console.log(`ok    ${name}`);
  }
  writeFileSync(PROOF, '');
}

void run()
  .catch(console.error)
  .finally(() => process.exit());
