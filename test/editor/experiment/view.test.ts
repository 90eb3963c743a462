// A made-up world knows what the file truly holds, and what each result was truly made from. Whatever happens in it,
// and in whatever order, the view must agree with that.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src/core/options/change';
import { initialState, step } from '../../../src/editor/experiment/state';
import { viewOf } from '../../../src/editor/experiment/view';
import { fuzzRuns } from '../../support/fuzz';
import { trainOn } from '../../support/trained';
import { customers } from '../customers';

const { model, report } = trainOn(customers({ rows: 100 }), { target: 'churn', folds: 2 });

/** Everything that is made in the world bears a label of its text and of the one option that varies. */
const labelOf = ({ text, options }) => `${text} with seed ${options.seed}`;

const resultOf = (job) => ({
  model: { ...model, data: { ...model.data, hash: job.text } },
  report: { ...report, findings: [{ message: `fit of ${labelOf(job)}` }] },
});

class World {
  state = initialState();
  text: string | null = 'a';
  saved = { stamp: 'saved 0', text: 'a' };
  stamp = 'saved 0';
  clock = 0;
  options = applyChange(this.state.options, { kind: 'target', column: 'churn' });
  /** The fit under way, and the readings that have yet to report. */
  fit;
  readings: object[] = [];
  /** The result on view, the runs that ended, and the last fit if it was refused. */
  shown;
  runs: object[] = [];
  refused;

  constructor() {
    this.tell({ kind: 'fileChanged', stamp: this.stamp });
    this.tell({ kind: 'optionsChanged', options: this.options });
  }

  get view() {
    return viewOf(this.state, 'a.csv');
  }

  get now() {
    return { text: this.text, stamp: this.stamp, options: this.options };
  }

  tell(event) {
    this.state = step(Object.freeze(this.state), event);
  }

  become(stamp, text) {
    Object.assign(this, { stamp, text });
    this.tell({ kind: 'fileChanged', stamp });
  }

  type(text) {
    this.become(`edited ${++this.clock}`, text);
  }

  save(text = this.text ?? 'a') {
    this.saved = { stamp: `saved ${++this.clock}`, text };
    this.putBack();
  }

  putBack() {
    this.become(this.saved.stamp, this.saved.text);
  }

  delete() {
    if (this.text !== null) this.fit = undefined;
    this.become('deleted', null);
  }

  train(seed = this.options.seed) {
    this.options = applyChange(this.options, { kind: 'set', options: { seed } });
    this.tell({ kind: 'optionsChanged', options: applyChange(this.state.options, { kind: 'set', options: { seed } }) });
    this.tell({ kind: 'fitStarted' });
    [this.fit, this.refused] = [this.now, undefined];
    if (this.text === null) this.refuse();
  }

  /** With no fit under way, it is a late word from one that was stopped. */
  finish(complete = true) {
    const job = this.fit ?? { ...this.now, text: 'late' };
    this.tell({ kind: 'fitted', stamp: job.stamp, result: resultOf(job), complete });
    if (!this.fit) return;
    this.shown = { ...job, complete };
    if (complete) [this.fit, this.runs] = [undefined, [...this.runs, job]];
  }

  refuse() {
    const job = this.fit ?? { ...this.now, text: 'late' };
    this.tell({ kind: 'refused', stamp: job.stamp, message: labelOf(job), fixes: [] });
    if (this.fit) [this.fit, this.refused] = [undefined, job];
  }

  cancel() {
    this.tell({ kind: 'cancelled' });
    this.fit = this.refused = undefined;
  }

  restore(which) {
    const run = this.runs[which % this.runs.length];
    if (!run) return;
    this.tell({ kind: 'runRestored', result: resultOf(run), options: run.options });
    [this.fit, this.refused, this.options, this.shown] = [
      undefined,
      undefined,
      run.options,
      { ...run, complete: true },
    ];
  }

  moveThreshold(threshold) {
    this.tell({ kind: 'thresholdMoved', threshold });
  }

  startReading() {
    this.readings.push(this.now);
  }

  /** A reading reports twice: what the file holds, and then what its check found. */
  endReading() {
    const job = this.readings.shift();
    if (!job) return;
    const { stamp, options, text, checking } = job;
    if (text === null) return this.tell({ kind: 'unreadable' });
    if (checking)
      return this.tell({ kind: 'checked', stamp, options, findings: [{ message: `check of ${labelOf(job)}` }] });
    this.tell({ kind: 'read', stamp, options, content: `${text} utf-8`, headers: [{ name: labelOf(job) }] });
    this.readings.unshift({ ...job, checking: true });
  }

  read() {
    this.startReading();
    while (this.readings.length) this.endReading();
  }
}

const text = fc.constantFrom('a', 'b');
const happening = (name, ...args) => fc.tuple(fc.constant(name), ...args);
const histories = fc.array(
  fc.oneof(
    ...['save', 'putBack', 'delete', 'train', 'finish', 'refuse', 'cancel'].map((name) => happening(name)),
    ...['startReading', 'endReading', 'read'].map((name) => happening(name)),
    happening('type', text),
    happening('save', text),
    happening('train', fc.constantFrom(1, 2)),
    happening('finish', fc.boolean()),
    happening('restore', fc.nat(5)),
    happening('moveThreshold', fc.constantFrom(0.2, 0.5, 0.8)),
  ),
  { maxLength: 40, size: 'max' },
);

function play(history, afterEach = (_world) => {}) {
  const world = new World();
  for (const [name, ...args] of history) {
    world[name](...args);
    afterEach(world);
  }
  return world;
}

test('nothing is ever shown as current that was made from another text or other options', () => {
  const check = (world) => {
    const { status, stale, current, marks, banners } = world.view;
    const now = labelOf(world.now);
    if (world.shown && !stale) expect(labelOf(world.shown)).toBe(now);
    if (current) expect(world.shown.complete).toBe(true);
    if (status.kind === 'failed') expect(status.message).toBe(now);
    if (marks)
      expect(marks).toEqual({
        findings: [{ message: `${current ? 'fit' : 'check'} of ${now}` }],
        headers: [{ name: now }],
      });
    if (world.fit) expect(status.kind).toBe('working');
    // Unless work is under way or all is well, exactly one banner says what is wrong.
    expect(banners).toHaveLength(status.kind === 'working' || (current && status.kind === 'done') ? 0 : 1);
    expect(world.state.fit?.result.model.data.hash).toBe(world.shown?.text);
    if (world.shown) expect(world.state.fit.result.model.options.threshold).toBe(world.state.options.threshold);
  };
  fc.assert(
    fc.property(histories, (history) => void play(history, check)),
    fuzzRuns(1500),
  );
});

test('once the work has ended and the file is read, all that still holds is shown', () => {
  const settles = (history) => {
    const world = play([...history, ['finish'], ['read']]);
    const { status, stale, marks, banners } = world.view;
    const { shown, refused, text, stamp, options } = world;
    expect(status.kind).not.toBe('working');
    expect(marks !== null).toBe(text !== null);
    const reason =
      text === null
        ? 'deleted'
        : shown?.text !== text
          ? 'edited'
          : shown.options.seed !== options.seed
            ? 'options'
            : null;
    expect(stale).toBe(shown ? reason : null);
    if (refused?.stamp === stamp) expect(status.kind).toBe('failed');
    if (text === null) expect(banners[0].text).toBe('a.csv was deleted or moved.');
  };
  fc.assert(fc.property(histories, settles), fuzzRuns(1500));
});

test('a refusal outlasts a save of its text, goes with an undo, and is back with a redo', () => {
  const world = play([['train'], ['finish'], ['type', 'b'], ['train'], ['refuse'], ['read']]);
  const after = (name, ...args) => {
    world[name](...args);
    world.read();
    return world.view.banners.map(({ severity }) => severity);
  };
  expect([after('save'), after('type', 'a'), after('type', 'b')]).toEqual([['error'], [], ['error']]);
});

test('a cancelled refit of the same setup leaves the model current, with its marks', () => {
  const { view } = play([['train'], ['finish'], ['read'], ['train'], ['cancel']]);
  expect(view).toMatchObject({
    status: { kind: 'done' },
    banners: [],
    marks: { findings: [{ message: 'fit of a with seed 1' }] },
  });
});

test('a dropped option is named until the next fit, and the model without it is current', () => {
  const world = new World();
  world.tell({ kind: 'optionsChanged', options: { ...world.options, exclude: ['gone'], folds: 3 } });
  world.train();
  world.tell({ kind: 'optionDropped', change: { kind: 'set', options: { exclude: [] } }, note: 'It is gone.' });
  world.finish();
  expect(world.state.options).toMatchObject({ exclude: [], folds: 3 });
  expect(world.view).toMatchObject({ current: true, banners: [{ text: 'It is gone.', retrain: false }] });
  world.train();
  expect(world.view.banners).toEqual([]);
});
