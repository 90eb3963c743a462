// A made-up world knows what the file truly holds, and what each result was truly made from. Whatever happens in it,
// and in whatever order, the view must agree with that.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChange } from '../../../src/core/options/change';
import { atThresholdOf, initialState, step } from '../../../src/editor/experiment/state';
import { viewOf } from '../../../src/editor/experiment/view';
import { fuzzRuns } from '../../support/fuzz';
import { trainOn } from '../../support/trained';
import { customers } from '../customers';

const { model, report } = trainOn(customers({ rows: 100 }), { target: 'churn', folds: 2 });

/** Everything that is made in the world bears a label of its text and of the one option that varies. */
const labelOf = ({ text, options }) => `${text} with seed ${options.seed}${FOUND[options.search?.stages] ?? ''}`;

/** What a search finds is told by its number of stages. */
const FOUND = { 1: ', best', 2: ', simplest' };
const foundBy = (options, stages) => applyChange(options, { kind: 'set', options: { search: { stages } } });

const resultOf = (job, improvement?) => ({
  model: { ...model, options: job.options, data: { ...model.data, hash: job.text } },
  report: { ...report, findings: [{ message: `fit of ${labelOf(job)}` }], improvement },
});

const improvementOf = (job) => ({
  helped: true,
  plain: { text: job.text, seed: job.options.seed },
  best: {},
  simplest: { options: { ...foundBy(job.options, 2), encoding: 'utf-8' } },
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

  improve() {
    this.tell({ kind: 'searchStarted' });
    [this.fit, this.refused] = [{ ...this.now, searching: true }, undefined];
    if (this.text === null) this.refuse();
  }

  stage(points?) {
    this.tell({ kind: 'stage', stage: 'Working', fraction: null, points });
  }

  stop() {
    this.tell({ kind: 'stopAsked' });
  }

  take(which) {
    const found = this.state.fit?.result.report.improvement?.[which].options;
    if (!found) return;
    this.options = { ...found, encoding: undefined };
    this.tell({ kind: 'optionsChanged', options: atThresholdOf(this.state.options, found) });
    this.train();
  }

  /** With no fit under way, it is a late word from one that was stopped. */
  finish(complete = true) {
    const asked = this.fit ?? { ...this.now, text: 'late' };
    const job = asked.searching ? { ...asked, options: foundBy(asked.options, 1) } : asked;
    const result = resultOf(job, job.searching && improvementOf(job));
    this.tell({ kind: 'fitted', stamp: job.stamp, result, complete });
    if (!this.fit || (job.searching && !complete)) return;
    this.options = job.options;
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
    ...['improve', 'stage', 'stop'].map((name) => happening(name)),
    happening('take', fc.constantFrom('best', 'simplest')),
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
    const refusals = banners.filter(({ retrain }) => !retrain).map(({ text }) => text);
    expect(banners.length - refusals.length).toBe(
      status.kind === 'working' || (current && status.kind === 'done') ? 0 : 1,
    );
    if (refusals.length > 0) expect([refusals, world.refused.searching, current]).toEqual([[now], true, true]);
    expect(status.search !== undefined).toBe(world.fit?.searching === true);
    expect(labelOf({ ...world.now, options: world.state.options })).toBe(now);
    // Models stand side by side only on a run of one of them, and of the same data.
    const improvement = world.state.fit?.result.report.improvement;
    if (improvement) expect(improvement.plain).toEqual({ text: world.shown.text, seed: world.shown.options.seed });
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
          : labelOf(shown) !== labelOf({ text, options })
            ? 'options'
            : null;
    expect(stale).toBe(shown ? reason : null);
    if (refused?.stamp === stamp)
      expect(banners.map((banner) => banner.text)).toContain(
        text === null ? 'a.csv was deleted or moved.' : labelOf(refused),
      );
    if (refused?.stamp === stamp && !refused.searching) expect(status.kind).toBe('failed');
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

const trainedAndImproving = [['train'], ['finish'], ['read'], ['improve']];

test('what a search ends with is current without another fit, at a threshold that was moved meanwhile', () => {
  const { view, state } = play([...trainedAndImproving, ['moveThreshold', 0.2], ['finish']]);
  expect(view).toMatchObject({ current: true, status: { kind: 'done' }, banners: [] });
  expect(state.options).toMatchObject({ threshold: 0.2, search: { stages: 1 } });
});

test('a cancelled search leaves no trace, even of coefficients that came ahead', () => {
  const before = play(trainedAndImproving.slice(0, -1));
  const after = play([...trainedAndImproving, ['finish', false], ['cancel']]);
  expect([after.view, after.state.options, after.state.fit]).toEqual([
    before.view,
    before.state.options,
    before.state.fit,
  ]);
});

test('a refused search says why, and leaves the model in use', () => {
  const { view } = play([...trainedAndImproving, ['refuse']]);
  expect(view).toMatchObject({ current: true, status: { kind: 'done' }, banners: [{ text: 'a with seed 1' }] });
});

test('a search can be stopped only until its points end, and they stay on view', () => {
  const points = [{ stage: 'plain model', logLoss: 0.6 }];
  const after = (...more) => play([...trainedAndImproving, ['stage'], ['stage', points], ...more]).view.status.search;
  expect([after(), after(['stop'], ['stage', points]), after(['stage'], ['stop'])]).toEqual(
    ['searching', 'stopping', 'ending'].map((phase) => ({ points, phase })),
  );
});

test('the models stay side by side on the way to the simplest and back, but not for other options', () => {
  const world = play([...trainedAndImproving, ['finish']]);
  const after = (...step) => {
    for (const [name, ...args] of [step, ['finish', false], ['finish']]) world[name](...args);
    return [world.state.options.search.stages, world.state.fit.result.report.improvement !== undefined];
  };
  expect([after('take', 'simplest'), after('take', 'best'), after('train', 2)]).toEqual([
    [2, true],
    [1, true],
    [1, false],
  ]);
});
