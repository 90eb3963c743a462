// What is known about one CSV, and how each event changes it. Nothing here is ever cleared because it is out of date:
// each piece keeps the file and options that it came from, and view.ts shows those that still hold.
import { familyFor } from '../../core/family/response';
import { applyChange } from '../../core/options/change';
import { sameFit, thresholdFor } from '../../core/options/in-effect';
import type { Change, Options } from '../../core/options/options';
import { parseOptions } from '../../core/options/parse';
import type { Finding, Fix, TextRange } from '../../core/results/finding';
import type { Improvement, SearchPoint } from '../../core/results/improvement';
import type { Result, TableSummary } from '../../core/results/report';
import { withThreshold } from '../../core/results/threshold';
import { withColumnNames } from '../../core/selection/names';
import type { SearchProgress } from '../../protocol';

/** Taken without reading the file. Equal stamps mean equal content, but a save gives the same content a new stamp. */
export type Stamp = 'deleted' | `edited ${string}` | `saved ${string}`;

/** What reading finds: the hash of the bytes, and the encoding that they were read in. */
export type Content = `${string} ${string}`;

/** The file at one moment. A stored run has no stamp, and the content is unknown until the file has been read. */
export interface Version {
  stamp?: Stamp;
  content?: Content;
}

/** The file and options that something was made from. */
export interface Basis extends Version {
  options: Options;
}

export interface Header {
  name: string;
  range: TextRange;
}

/** The work under way, or how the last ended if it gave no model. It has `search` if it is Improve's. */
export type Attempt =
  | { kind: 'fitting'; options: Options; stage: string; fraction: number | null; search?: SearchProgress }
  /** A stored run is on view, and the file is being read to see whether it holds the same data. */
  | { kind: 'comparing' }
  | { kind: 'cancelled' }
  /** The file went away in mid-fit. */
  | { kind: 'interrupted'; search?: SearchProgress }
  | ({ kind: 'refused'; message: string; fixes: Fix[]; search?: SearchProgress } & Basis);

export interface State {
  file: Version;
  options: Options;
  attempt: Attempt | null;
  /** `complete` is false for coefficients whose checks and validation have not ended. */
  fit: ({ result: Result; complete: boolean } & Basis) | null;
  read: ({ headers: Header[] } & Basis) | null;
  /** The findings that need no fit. */
  check: ({ findings: Finding[] } & Basis) | null;
  table: TableSummary | null;
  /** A sentence for each option that the last fit dropped, because the file no longer has what it names. */
  dropped: string[];
}

/** Work reports the `stamp` that it started from, since the file may have changed by the time that it ends. */
export type Event =
  | { kind: 'fileChanged'; stamp: Stamp }
  | { kind: 'optionsChanged'; options: Options }
  | { kind: 'thresholdMoved'; threshold: number }
  | { kind: 'fitStarted' }
  | { kind: 'searchStarted' }
  | { kind: 'stopAsked' }
  | { kind: 'stage'; stage: string; fraction: number | null; points?: SearchPoint[] }
  | { kind: 'table'; table: TableSummary }
  | { kind: 'optionDropped'; change: Change; note: string }
  | { kind: 'fitted'; stamp?: Stamp; result: Result; complete: boolean }
  | { kind: 'refused'; stamp?: Stamp; message: string; fixes: Fix[] }
  | { kind: 'cancelled' }
  | { kind: 'runRestored'; result: Result; options: Options }
  | { kind: 'read'; stamp: Stamp; options: Options; content: Content; headers: Header[] }
  | { kind: 'unreadable' }
  | { kind: 'checked'; stamp: Stamp; options: Options; findings: Finding[] };

export const initialState = (): State => ({
  file: {},
  options: parseOptions({}),
  attempt: null,
  fit: null,
  read: null,
  check: null,
  table: null,
  dropped: [],
});

/** The encoding belongs to the file, so that options from an earlier day cannot impose theirs. */
const withoutEncoding = ({ encoding: _encoding, ...options }: Options): Options => options;

const contentOf = ({ model, report }: Result): Content => `${model.data.hash} ${report.table.format.encoding}`;

const basisOf = ({ file }: State, stamp: Stamp | undefined, options: Options): Basis => ({
  stamp,
  content: stamp === file.stamp ? file.content : undefined,
  options,
});

/** Tells all that bears a stamp what its content was, so that it is known again under another stamp. */
function withContent(state: State, stamp: Stamp | undefined, content: Content): State {
  const learn = <Known extends Version>(known: Known) => (known.stamp === stamp ? { ...known, content } : known);
  const { file, attempt, check } = state;
  return {
    ...state,
    file: learn(file),
    attempt: attempt?.kind === 'refused' ? learn(attempt) : attempt,
    check: check && learn(check),
  };
}

/** The result on view is always at the threshold of the options. */
function withOptions(state: State, options: Options): State {
  const { fit } = state;
  const result = fit && withThreshold(fit.result, thresholdFor(options, fit.result.model.target));
  return { ...state, options: withoutEncoding(options), fit: result && { ...fit, result } };
}

function withMovedThreshold(state: State, wanted: number): State {
  const model = state.fit && withThreshold(state.fit.result, wanted).model;
  const event = model && familyFor(model.target).event;
  if (!model || event === null) return state;
  const options = { threshold: model.options.threshold, thresholdEvent: model.target.classes[event] };
  return withOptions(state, applyChange(state.options, { kind: 'set', options }));
}

const withoutComparing = (state: State): State =>
  state.attempt?.kind === 'comparing' ? { ...state, attempt: null } : state;

/** Options that Improve found, at the threshold that the user has set by now. */
export const atThresholdOf = ({ threshold, thresholdEvent }: Options, found: Options): Options =>
  parseOptions({ ...withoutEncoding(found), threshold, thresholdEvent });

/** The search reports its points while it goes on, and none before or after. */
function afterStage(search: SearchProgress, points: SearchPoint[] | undefined): SearchProgress {
  if (points) return { ...search, points };
  return search.points.length > 0 ? { ...search, phase: 'ending' } : search;
}

/** A fit of one of the models that Improve has set side by side keeps them so, for as long as the data are the same. */
function improvementFor({ fit }: State, content: Content, options: Options): Improvement | undefined {
  const improvement = fit?.content === content ? fit.result.report.improvement : undefined;
  const offered = [improvement?.best.options, improvement?.simplest?.options];
  return offered.some((own) => own && sameFit(withoutEncoding(own), options)) ? improvement : undefined;
}

const withImprovement = (result: Result, improvement: Improvement | undefined): Result =>
  improvement ? { ...result, report: { ...result.report, improvement } } : result;

type Fitting = Extract<Attempt, { kind: 'fitting' }>;
type Fitted = Extract<Event, { kind: 'fitted' }>;

function withFit(state: State, fitting: Fitting, { result, complete, stamp }: Fitted): State {
  const content = contentOf(result);
  const { options, search } = fitting;
  const shown = search ? result : withImprovement(result, improvementFor(state, content, options));
  const fit = { result: shown, complete, stamp, content, options };
  const attempt = complete ? null : fitting;
  const table = complete ? result.report.table : state.table;
  return withOptions(withContent({ ...state, fit, attempt, table }, stamp, content), state.options);
}

/** The options that a search ends with become the setup. Nothing of it is shown before that, so Cancel leaves no trace. */
function withFound(state: State, fitting: Fitting, event: Fitted): State {
  if (!event.complete) return state;
  const { model, report } = event.result;
  const options = atThresholdOf(state.options, model.options);
  const found = report.improvement;
  const result = withImprovement(event.result, found?.helped ? { ...found, best: { ...found.best, options } } : found);
  const setup = sameFit(state.options, fitting.options) ? options : state.options;
  return withFit({ ...state, options: setup }, { ...fitting, options }, { ...event, result });
}

/** What a fit reports. Whatever arrives after it was stopped is ignored. */
function stepOfFit(state: State, fitting: Fitting, event: Event): State {
  const { search } = fitting;
  switch (event.kind) {
    case 'stage': {
      const { stage, fraction, points } = event;
      return { ...state, attempt: { ...fitting, stage, fraction, search: search && afterStage(search, points) } };
    }
    case 'stopAsked':
      if (search?.phase !== 'searching') return state;
      return { ...state, attempt: { ...fitting, search: { ...search, phase: 'stopping' } } };
    case 'table': {
      // The controls find a column by its exact name, which options from another file may not have.
      const { table } = event;
      const names = table.columns.map(({ name }) => name);
      const attempt = { ...fitting, options: withColumnNames(fitting.options, names) };
      return { ...state, table, attempt, options: withColumnNames(state.options, names) };
    }
    case 'optionDropped': {
      const attempt = { ...fitting, options: applyChange(fitting.options, event.change) };
      const dropped = [...state.dropped, event.note];
      return withOptions({ ...state, attempt, dropped }, applyChange(state.options, event.change));
    }
    case 'fitted':
      return (search ? withFound : withFit)(state, fitting, event);
    case 'refused':
      return { ...state, attempt: { ...event, ...basisOf(state, event.stamp, fitting.options), search } };
    default:
      return state;
  }
}

export function step(state: State, event: Event): State {
  const fitting = state.attempt?.kind === 'fitting' && state.attempt;
  switch (event.kind) {
    case 'fileChanged': {
      if (event.stamp === state.file.stamp) return state;
      const changed = { ...state, file: { stamp: event.stamp } };
      if (event.stamp !== 'deleted') return changed;
      return fitting
        ? { ...changed, attempt: { kind: 'interrupted', search: fitting.search } }
        : withoutComparing(changed);
    }
    case 'optionsChanged':
      return withOptions(state, event.options);
    case 'thresholdMoved':
      return withMovedThreshold(state, event.threshold);
    case 'fitStarted': {
      const { options } = state;
      return { ...state, attempt: { kind: 'fitting', options, stage: 'Reading', fraction: null }, dropped: [] };
    }
    case 'searchStarted': {
      const { options } = state;
      const search: SearchProgress = { points: [], phase: 'searching' };
      return { ...state, attempt: { kind: 'fitting', options, stage: 'Reading', fraction: null, search } };
    }
    case 'cancelled':
      return { ...state, attempt: { kind: 'cancelled' } };
    case 'runRestored': {
      const { result } = event;
      const options = withoutEncoding(event.options);
      const fit = { result, complete: true, content: contentOf(result), options };
      return { ...state, options, fit, table: result.report.table, attempt: { kind: 'comparing' }, dropped: [] };
    }
    case 'read': {
      const { stamp, content, options, headers } = event;
      return withoutComparing(withContent({ ...state, read: { stamp, content, options, headers } }, stamp, content));
    }
    case 'unreadable':
      return withoutComparing(state);
    case 'checked':
      return { ...state, check: { ...basisOf(state, event.stamp, event.options), findings: event.findings } };
    default:
      return fitting ? stepOfFit(state, fitting, event) : state;
  }
}
