// Every option, described once. To add one, give it an entry here, a control in webview/setup and a row in
// docs/options.md. This file is plain data, so that worker threads and the panel can read it without loading zod.
import { DERIVED_FEATURE } from './derived';
import {
  BOOLEAN,
  choice,
  CLASS,
  COLUMN,
  either,
  exactly,
  FRACTION,
  listOf,
  POSITIVE,
  record,
  TEXT,
  whole,
  type Field,
  type RecordOf,
} from './values';

export interface Description extends Field {
  /** The name of its control in Setup, by which messages call it. */
  label: string;
  /** The control's tooltip. */
  hint?: string;
  /** Options of the group `file` say how one file is written, so a model never applies them to another. */
  group: 'file' | 'columns' | 'fit';
  /** Its flag is its name with hyphens. Without this entry, the command line sets it through --options. */
  flag?: { argument?: string; help: string; helpForNo?: string };
  /** For an option that names columns or classes: what it does with one. It follows `There is no column "age"`. */
  purpose?: string;
  /** The columns that it names cannot be the target, so it lets go of one that becomes the target. */
  barsTarget?: true;
  /** It has an effect, and a control, only while each of these other options has one of the values listed. */
  onlyWith?: Record<string, readonly unknown[]>;
  /** It is applied to a finished model, so changing it needs no fit and makes no run. */
  afterFit?: true;
  /** Its words in a run's name, where they are not its label and its value. `%` stands for the value, or a list's items. */
  inRunName?: {
    /** When it gets a value, or a list gains items. */
    set?: string;
    /** When it loses its value, or a list loses items. */
    unset?: string;
    /** When it gets one of these values. */
    byValue?: Record<string, string>;
  };
}

const column = { values: COLUMN };

export const STEP_KINDS = choice({ penalty: 'Penalty', curve: 'Curve', rules: 'Rules', levels: 'Pooled levels' });

const STEP = record({
  kind: { values: STEP_KINDS },
  columns: { values: listOf(TEXT) },
  /** By how much it lowered the held-out log loss. */
  gain: { values: { kind: 'number' }, optional: true },
  /** The user took it out, so the searches that judge the model leave it out too. */
  removed: { values: exactly(true), optional: true },
});

export const SOLVERS = {
  newton: 'Newton',
  'newton-cg': 'Newton-CG',
  lbfgs: 'L-BFGS',
  gd: 'Gradient descent',
  sgd: 'Mini-batch SGD',
  sag: 'SAGA',
};

const SETTINGS = {
  encoding: {
    label: 'Encoding',
    group: 'file',
    values: TEXT,
    optional: true,
    flag: { argument: 'name', help: 'such as windows-1252 or gbk (default: utf-8)' },
  },
  separator: {
    label: 'Separator',
    group: 'file',
    values: choice({ ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Spaces' }),
    optional: true,
    flag: { argument: 'character', help: '"," ";" "|", tab or space (default: from the file)' },
  },
  decimal: {
    label: 'Decimal mark',
    group: 'file',
    values: choice({ '.': 'Point', ',': 'Comma' }),
    optional: true,
    flag: { argument: 'mark', help: '"." or ",": how to read a number such as 5,123' },
  },
  header: {
    label: 'Header',
    group: 'file',
    values: BOOLEAN,
    optional: true,
    flag: { help: 'the first row holds names', helpForNo: 'the first row holds data' },
    inRunName: { byValue: { true: 'header in the first row', false: 'no header' } },
  },
  allRows: {
    label: 'Read every line under the header as a row',
    hint: 'Otherwise a second header row and first or last rows of totals are left out',
    group: 'file',
    values: BOOLEAN,
    optional: true,
    flag: { help: 'keep rows that look like more header, or like totals' },
    inRunName: {
      unset: 'without header and totals rows',
      byValue: { true: 'every line as a row', false: 'without header and totals rows' },
    },
  },

  target: {
    label: 'Target',
    hint: 'The column to predict',
    group: 'columns',
    values: COLUMN,
    optional: true,
    flag: { argument: 'column', help: 'the column to predict' },
    purpose: 'to be the target',
  },
  positive: {
    label: 'Event class',
    hint: 'The class whose probability is modelled',
    group: 'columns',
    values: CLASS,
    optional: true,
    flag: { argument: 'label', help: 'the event: the class whose probability is modelled' },
    purpose: 'to be the event, or positive class',
    inRunName: { set: 'event %', unset: 'event auto' },
  },
  /** Classes of the target whose rows are left out. */
  excludeClasses: {
    label: 'Classes',
    group: 'columns',
    values: listOf(CLASS),
    default: [],
    purpose: 'to leave out',
    inRunName: { set: 'without class %', unset: 'with class %' },
  },
  /** Each serves wherever one of the file's columns does. */
  computed: {
    label: 'Computed columns',
    group: 'columns',
    values: listOf(record({ name: { values: TEXT }, formula: { values: TEXT } })),
    default: [],
    flag: { argument: 'name=formula', help: 'add a column, such as "bmi = weight / height ^ 2"; may be repeated' },
    inRunName: { set: 'with %', unset: 'without %' },
  },
  where: {
    label: 'Row filter',
    group: 'columns',
    values: TEXT,
    optional: true,
    flag: { argument: 'formula', help: 'train on the rows where it holds, such as "age >= 18"' },
    inRunName: { set: 'where %', unset: 'no row filter' },
  },
  /** Exactly these columns. Without it: every usable column, plus `include`. Either way, less `exclude`. */
  features: {
    label: 'Columns',
    group: 'columns',
    values: listOf(COLUMN),
    optional: true,
    flag: { argument: 'columns', help: 'use exactly these columns, with commas between them' },
    purpose: 'to use as a feature',
    barsTarget: true,
    inRunName: { set: 'with %', unset: 'without %' },
  },
  include: {
    label: 'Columns',
    group: 'columns',
    values: listOf(COLUMN),
    default: [],
    purpose: 'to include',
    barsTarget: true,
    inRunName: { set: 'with %', unset: 'without %' },
  },
  exclude: {
    label: 'Columns',
    group: 'columns',
    values: listOf(COLUMN),
    default: [],
    flag: { argument: 'columns', help: 'leave these columns out' },
    purpose: 'to leave out',
    inRunName: { set: 'without %', unset: 'with %' },
  },
  categorical: {
    label: 'Read as',
    group: 'columns',
    values: listOf(COLUMN),
    default: [],
    flag: { argument: 'columns', help: 'read these columns as categories' },
    purpose: 'to read as a category',
    inRunName: { set: '% as category', unset: '% as number' },
  },
  numeric: {
    label: 'Read as',
    group: 'columns',
    values: listOf(COLUMN),
    default: [],
    flag: { argument: 'columns', help: 'read these columns as numbers' },
    purpose: 'to read as numbers',
    inRunName: { set: '% as number', unset: '% as category' },
  },
  references: {
    label: 'Reference',
    hint: 'The level that the others are compared with',
    group: 'columns',
    values: listOf(record({ column, level: { values: TEXT } })),
    default: [],
    purpose: 'to give a reference level',
    inRunName: { set: 'reference %' },
  },
  /** For each column named, exactly these codes are missing, and none is guessed. */
  missingCodes: {
    label: 'Missing codes',
    hint: 'Values that mean missing, such as -99, with semicolons between them. Empty keeps every value',
    group: 'columns',
    values: listOf(record({ column, codes: { values: listOf(TEXT) } })),
    default: [],
    purpose: 'to list missing-value codes for',
    inRunName: { set: 'missing codes %', unset: 'without missing codes %' },
  },
  mergeSpellings: {
    label: 'Merge spellings of a label',
    hint: 'Yes, yes and Y are one label, and so are 07 and 7',
    group: 'columns',
    values: BOOLEAN,
    default: true,
    inRunName: { byValue: { true: 'spellings merged', false: 'spellings kept apart' } },
  },
  weights: {
    label: 'Row weights',
    hint: 'A column that says how many cases each row stands for',
    group: 'columns',
    values: COLUMN,
    optional: true,
    flag: { argument: 'column', help: 'a column of frequency or sampling weights' },
    purpose: 'to use as the row weights',
    barsTarget: true,
    inRunName: { set: 'weighted by %', unset: 'no weights' },
  },
  weightKind: {
    label: 'The weights are',
    hint: 'Auto takes whole numbers for counts, and any others for sampling weights',
    group: 'columns',
    values: choice({ frequency: 'Counts of equal rows', sampling: 'Sampling weights' }),
    optional: true,
    flag: { argument: 'kind', help: 'what the weights are (default: frequency if all are whole)' },
    inRunName: { unset: 'weight kind auto', byValue: { frequency: 'frequency weights', sampling: 'sampling weights' } },
  },
  /** Without it, the one column with an id-like name whose values repeat. */
  group: {
    label: 'Rows belong together by',
    hint: 'A column such as a patient or a site, whose rows resemble each other. Whole groups are held out',
    group: 'columns',
    values: either(exactly(false), COLUMN),
    optional: true,
    flag: {
      argument: 'column',
      help: 'rows with one value of it belong together (default: a repeated id)',
      helpForNo: 'the rows are independent',
    },
    purpose: 'to group the rows by',
    barsTarget: true,
    inRunName: { set: 'grouped by %', unset: 'groups auto', byValue: { false: 'no groups' } },
  },
  /** Without it, the first date column. */
  time: {
    label: 'Rows are ordered in time by',
    hint: 'The model is also fitted on the earlier rows, and judged on the later ones',
    group: 'columns',
    values: either(exactly(false), COLUMN),
    optional: true,
    flag: {
      argument: 'column',
      help: 'dates or numbers that order the rows (default: the date column)',
      helpForNo: 'no score on the latest rows',
    },
    purpose: 'to order the rows in time',
    barsTarget: true,
    inRunName: { set: 'in time by %', unset: 'time auto', byValue: { false: 'no forward score' } },
  },
  dateOrder: {
    label: 'Dates are written',
    hint: 'Needed only where no date shows it, as 13/01/2024 would',
    group: 'columns',
    values: choice({ 'day-first': 'Day first', 'month-first': 'Month first' }),
    optional: true,
    flag: { argument: 'order', help: 'how to read a date such as 01/02/2024' },
    inRunName: { unset: 'date order auto', byValue: { 'day-first': 'day first', 'month-first': 'month first' } },
  },
  trials: {
    label: 'Trials',
    hint: 'The target then counts the events among so many trials',
    group: 'columns',
    values: COLUMN,
    optional: true,
    flag: { argument: 'column', help: 'the target counts events among this many trials' },
    purpose: 'to count the trials',
    barsTarget: true,
    inRunName: { set: 'events out of %', unset: 'no count of trials' },
  },
  failures: {
    label: 'Non-events',
    hint: 'The target then counts the events, and this column the trials without one',
    group: 'columns',
    values: COLUMN,
    optional: true,
    flag: { argument: 'column', help: 'the target counts events, and this the non-events' },
    purpose: 'to count the non-events',
    barsTarget: true,
    inRunName: { set: 'non-events in %', unset: 'no count of non-events' },
  },
  /** The classes from lowest to highest, or true for numbers in their order. */
  ordinal: {
    label: 'Order of the classes',
    hint: 'One effect for each column then moves a row up or down the whole scale',
    group: 'columns',
    values: either(exactly(true), listOf(CLASS)),
    optional: true,
    flag: { argument: 'classes', help: 'the classes from lowest to highest, which numbers do not need' },
    purpose: 'to put in order',
    inRunName: { set: 'ordered %', unset: 'unordered classes', byValue: { true: 'ordered classes' } },
  },
  prevalence: {
    label: "The event's true share",
    hint: 'Its share in the population, from 0 to 1, where the file has more or fewer events than that',
    group: 'columns',
    values: { kind: 'number', above: 0, below: 1 },
    optional: true,
    flag: { argument: 'share', help: "the event's share in the population, if the file's differs" },
    inRunName: { set: 'prevalence %', unset: "the file's own share" },
  },
  /** Rows are named by a cell and not by their line, so that an edit above them cannot make another row go. */
  excludeRows: {
    label: 'Rows left out',
    group: 'columns',
    values: listOf(record({ column, value: { values: { kind: 'number' } } })),
    default: [],
    purpose: 'to leave out rows by',
    inRunName: { set: 'without rows where %', unset: 'with rows where %' },
  },
  missing: {
    label: 'Missing cells',
    hint: 'Filling uses the training median, or a level of its own',
    group: 'columns',
    values: choice({ drop: 'Drop the row', fill: 'Fill the cell' }),
    default: 'drop',
    flag: { argument: 'rule', help: 'for a row with a missing cell' },
    inRunName: { byValue: { drop: 'incomplete rows dropped', fill: 'missing cells filled' } },
  },
  newLevels: {
    label: 'New levels',
    hint: 'What a prediction does with a level that training never saw',
    group: 'columns',
    values: choice({ unscored: 'Leave the row unscored', 'no-effect': 'Give them no effect' }),
    default: 'unscored',
    flag: { argument: 'rule', help: 'for a level that training never saw' },
    inRunName: { byValue: { unscored: 'new levels unscored', 'no-effect': 'new levels without effect' } },
  },
  derived: {
    label: 'Features',
    group: 'columns',
    values: listOf(DERIVED_FEATURE),
    default: [],
    purpose: 'to derive a feature from',
    barsTarget: true,
    inRunName: { set: 'with %', unset: 'without %' },
  },
  kernel: {
    label: 'Gaussian kernel',
    hint: 'Lets the boundary bend in any way. The coefficients then have no plain meaning',
    group: 'columns',
    values: record({
      centres: { label: 'Centres', values: whole(2, 1000), optional: true },
      gamma: { label: 'Gamma', hint: 'Higher values give a more wiggly boundary', values: POSITIVE, optional: true },
    }),
    optional: true,
    inRunName: { set: 'kernel %', unset: 'no kernel' },
  },

  penalty: {
    label: 'Penalty',
    hint: 'Auto uses none, unless the data are separated or too wide',
    group: 'fit',
    values: choice({
      auto: 'Auto',
      none: 'None',
      l2: 'Ridge (L2)',
      l1: 'Lasso (L1)',
      elasticnet: 'Elastic net',
      firth: 'Firth',
    }),
    default: 'auto',
    flag: { argument: 'kind', help: 'l2 is ridge, and l1 is the lasso' },
    inRunName: { byValue: { l1: 'penalty L1', l2: 'penalty L2', firth: 'penalty Firth' } },
  },
  lambda: {
    label: 'Strength',
    hint: 'Cross-validation takes the lowest held-out loss, or the strongest penalty within one standard error of it',
    group: 'fit',
    values: either(POSITIVE, choice({ cv: 'Cross-validated', '1se': 'One standard error' })),
    default: 'cv',
    flag: { argument: 'strength', help: 'of the penalty' },
    onlyWith: { penalty: ['auto', 'l1', 'l2', 'elasticnet'] },
    inRunName: { set: 'λ %', byValue: { cv: 'λ cv', '1se': 'λ 1se' } },
  },
  l1Ratio: {
    label: 'L1 ratio',
    hint: '0 is ridge, and 1 is the lasso',
    group: 'fit',
    values: FRACTION,
    default: 0.5,
    flag: { argument: 'share', help: 'of elasticnet, from 0 to 1' },
    onlyWith: { penalty: ['elasticnet'] },
    inRunName: { set: 'L1 ratio %' },
  },
  classWeights: {
    label: 'Class weights',
    hint: 'Balanced weights make each class count equally. The probabilities are then no longer calibrated',
    group: 'fit',
    values: choice({ none: 'None', balanced: 'Balanced' }),
    default: 'none',
    flag: { argument: 'rule', help: 'whether each class counts equally' },
    inRunName: { byValue: { none: 'no class weights', balanced: 'balanced classes' } },
  },
  solver: {
    label: 'Solver',
    group: 'fit',
    values: choice({ auto: 'Auto', ...SOLVERS }),
    default: 'auto',
    flag: { argument: 'name', help: 'how the loss is minimised' },
  },
  learningRate: {
    label: 'Learning rate',
    group: 'fit',
    values: POSITIVE,
    optional: true,
    flag: { argument: 'rate', help: 'of gd, sgd and sag' },
    onlyWith: { solver: ['gd', 'sgd', 'sag'] },
  },
  scaling: {
    label: 'Scaling',
    hint: 'Standardised terms have a mean of 0 and a standard deviation of 1, so one learning rate suits them all',
    group: 'fit',
    values: choice({ standard: 'Standardised', none: 'None' }),
    optional: true,
    flag: { argument: 'rule', help: 'of the terms that gd and its penalty work on' },
    onlyWith: { solver: ['gd'] },
    inRunName: { unset: 'standardised terms', byValue: { standard: 'standardised terms', none: 'unscaled terms' } },
  },
  start: {
    label: 'Start',
    hint: 'The coefficients to start from: the intercept, then one for each term. A single number stands for them all',
    group: 'fit',
    values: listOf({ kind: 'number' }),
    optional: true,
    flag: { argument: 'numbers', help: "gd's first coefficients, the intercept first (default: 0)" },
    onlyWith: { solver: ['gd'] },
    inRunName: { set: 'start at %', unset: 'start at 0' },
  },
  maxIterations: {
    label: 'Iteration limit',
    group: 'fit',
    values: whole(1),
    optional: true,
    flag: { argument: 'count', help: "the solver's iteration limit" },
  },
  tolerance: {
    label: 'Tolerance',
    group: 'fit',
    values: POSITIVE,
    optional: true,
    flag: { argument: 'size', help: 'when the solver stops' },
  },
  folds: {
    label: 'Folds',
    hint: '0 skips validation',
    group: 'fit',
    values: either(exactly(0), whole(2, 100)),
    default: 5,
    flag: { argument: 'count', help: 'of cross-validation; 0 skips it' },
    inRunName: { set: '% folds', byValue: { 0: 'no validation' } },
  },
  nested: {
    label: 'Nested: choose λ inside each fold',
    hint: 'Slower, but the held-out scores are then not optimistic',
    group: 'fit',
    values: BOOLEAN,
    default: false,
    flag: { help: 'choose the strength inside each fold' },
    inRunName: { byValue: { true: 'nested validation', false: 'plain validation' } },
  },
  seed: {
    label: 'Seed',
    hint: 'Decides the folds and every other random choice',
    group: 'fit',
    values: whole(),
    default: 1,
    flag: { argument: 'number', help: 'of the folds and of sgd and sag' },
  },
  intervals: {
    label: 'Intervals',
    hint: "Auto gives profile intervals for Firth's method, and Wald's otherwise",
    group: 'fit',
    values: choice({ wald: 'Wald', profile: 'Profile likelihood' }),
    optional: true,
    flag: { argument: 'kind', help: 'of the coefficients' },
    inRunName: { byValue: { wald: 'Wald intervals', profile: 'profile intervals' } },
  },
  threshold: {
    label: 'Threshold',
    group: 'fit',
    values: FRACTION,
    default: 0.5,
    flag: { argument: 'probability', help: 'above which the event is predicted' },
    afterFit: true,
  },
  /** The event that the threshold was set for. While another class is the event, the threshold lies dormant. */
  thresholdEvent: { label: 'Threshold', group: 'fit', values: TEXT, optional: true, afterFit: true },
} satisfies Record<string, Description>;

/** The options that Improve may change, beside the features and the columns. */
export const REPLACEABLE = [
  'missing',
  'newLevels',
  'folds',
  'penalty',
  'lambda',
  'l1Ratio',
  'solver',
  'learningRate',
  'scaling',
  'start',
  'maxIterations',
  'tolerance',
] as const;

const REPLACED_FIELDS = Object.fromEntries(
  REPLACEABLE.map((name) => [name, { values: SETTINGS[name].values, optional: true }]),
) as { [Name in (typeof REPLACEABLE)[number]]: { values: (typeof SETTINGS)[Name]['values']; optional: true } };

export const OPTIONS = {
  ...SETTINGS,
  /** What Improve did beside writing derived features. Its columns are plain text, so that it outlasts any of them. */
  search: {
    label: 'Improve',
    group: 'columns',
    values: record({
      steps: { values: listOf(STEP), default: [] },
      /** The columns that it put in `exclude`. */
      dropped: { values: listOf(TEXT), default: [] },
      simplest: { values: exactly(true), optional: true },
      /** After how many stages it was stopped, if it was. */
      stages: { values: whole(1), optional: true },
      /** The user's own values of the options that it changed, which undoing it brings back. */
      replaced: { values: record(REPLACED_FIELDS), optional: true },
      /** The same for the strengths of the user's own features, each by its `keyOf`. */
      strengths: { values: listOf(record({ key: { values: TEXT }, strength: { values: POSITIVE } })), optional: true },
    }),
    optional: true,
  },
} satisfies Record<string, Description>;

export type OptionName = keyof typeof OPTIONS;
export type DescribedOptions = RecordOf<typeof OPTIONS>;

/** For code that treats every option alike. */
export const DESCRIPTIONS = Object.entries(OPTIONS) as [OptionName, Description][];
export const descriptionOf = (name: OptionName): Description => OPTIONS[name];
