// Chooses what is modelled: the columns first, then the rows that are complete in them, then the classes.
import { familyFor } from '../family/response';
import { count, list } from '../format';
import { LIMITS } from '../limits';
import type { OptionName } from '../options/descriptions';
import type { Options } from '../options/options';
import { Refusal, type Fix } from '../results/finding';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';
import { blameMissing, codeOf, labelsOf, targetOf, targetOnKeptRows } from './classes';
import { checkReference, isConstant, whyLeftOut, wishes } from './columns';
import { chooseGroup, groupsOf } from './groups';
import { classLosses, columnsThatRemoveClasses } from './lost-classes';
import { columnFinder, requireColumns } from './names';
import { checkWeights, completeRows, rangeOn, sampleOf, withMeanWeightOne } from './rows';
import type { Counts, InputColumn, InputSelection, LeftOutReason, Selection, Target } from './selection';
import { tieToTarget } from './ties';
import { checkCounts, expandTrials, restatesEvents, trialsAt } from './trials';

export function select(table: Table, options: Options): Selection {
  if (options.target === undefined) throw new Refusal('Name the target: the column to predict.');
  requireUsable(table, options);
  const column = columnFinder(table)(options.target, 'target');
  refuseContradictions(options);
  const selection = selectRows(table, column, options);
  const { target } = selection;
  refuseFamily(target, options);
  requireInputs(selection, options);
  const terms = selection.inputs.reduce(
    (sum, input) => sum + (input.kind === 'number' ? 1 : input.levels.length - 1),
    1,
  );
  checkTerms(terms * familyFor(target).vectors);
  return selection;
}

function requireUsable(table: Table, options: Options): void {
  if (table.fault) throw new Refusal(table.fault.message, table.fault.fixes);
  requireColumns(table, options);
}

function selectRows(table: Table, column: Column, options: Options): Selection {
  const other = options.trials ?? options.failures;
  if (other !== undefined) {
    const counts = checkCounts(table, column, columnFinder(table)(other, 'trials'), options.trials !== undefined);
    const file = choose(table, options, null, counts);
    if (file.weightKind === 'sampling')
      throw new Refusal(
        `Sampling weights are for single cases, and each row of ${column.name} counts many. Use whole weights, or none.`,
        [{ title: 'Go on without the weights', change: { kind: 'set', options: { weights: null, weightKind: null } } }],
      );
    return expandTrials(file, counts);
  }
  const labels = labelsOf(table, targetOnKeptRows(table, column), options.ordinal !== undefined);
  const selection = choose(table, options, labels);
  return { ...selection, target: targetOf(column, labels, selection, options) };
}

const unset = (option: OptionName, title: string): Fix => ({
  title,
  change: { kind: 'set', options: { [option]: null } },
});

/** Each of these says what the target's cells are, so only one can hold. */
const READINGS = {
  trials: 'a number of trials',
  failures: 'a number of non-events',
  ordinal: 'an order of classes',
  positive: 'an event class',
} as const;

function refuseContradictions(options: Options): void {
  const given = (Object.keys(READINGS) as (keyof typeof READINGS)[]).filter((name) => options[name] !== undefined);
  if (given.length > 1) {
    const fixes = given.map((name) => unset(name, `Go on without ${READINGS[name]}`));
    throw new Refusal(`The target cannot have both ${READINGS[given[0]]} and ${READINGS[given[1]]}.`, fixes);
  }
  if (options.prevalence !== undefined && options.classWeights === 'balanced') {
    throw new Refusal("Balanced class weights would undo the event's true share, or prevalence.", [
      unset('classWeights', 'Stop balancing the classes'),
    ]);
  }
}

function refuseFamily(target: Target, { prevalence }: Options): void {
  if (prevalence === undefined || familyFor(target).event !== null) return;
  const message = `The event's true share, or prevalence, needs two classes, and ${target.column.name} has ${target.classes.length}.`;
  throw new Refusal(message, [unset('prevalence', "Go by the file's own shares")]);
}

/** The same choice where there may be no target, or none that can be modelled. */
export function selectInputs(table: Table, options: Options): InputSelection {
  requireUsable(table, options);
  const selection = choose(table, options, null);
  requireInputs(selection, options);
  return selection;
}

export function checkTerms(terms: number) {
  if (terms <= LIMITS.terms) return;
  throw new Refusal(`The model would have ${count(terms)} terms, and the limit is ${count(LIMITS.terms)}.`);
}

function choose(table: Table, options: Options, labels: CategoryColumn | null, counts?: Counts): InputSelection {
  const find = columnFinder(table);
  const target = options.target === undefined ? null : find(options.target, 'target');
  const weights = options.weights === undefined ? null : checkWeights(table, find(options.weights, 'weights'));
  if (weights && weights === target) throw new Refusal(`${weights.name} cannot be both the target and the weights.`);
  const { sample: candidates, unused } = candidateRows(table, options, labels, weights, counts);
  const trials = counts?.other ?? null;
  const filling = options.missing === 'fill';

  const reasons = new Map<Column, LeftOutReason>();
  const named = typeof options.group === 'string' ? find(options.group, 'group') : options.group;
  const reserved = [target, weights, trials];
  if (named && reserved.includes(named))
    throw new Refusal(`${named.name} has another part in the model, so it cannot group the rows too.`);
  const wishOf = wishes(find, options, [...reserved, named || null]);
  const free = table.columns.filter((column) => !reserved.includes(column));
  const group = chooseGroup(table, named, free, (column) => wishOf(column) === 'wanted');
  const columns = free.filter((column) => column !== group.column);
  let inputs = columns.filter((column): column is InputColumn => {
    const wish = wishOf(column);
    const isOutcome = wish === null && counts !== undefined && restatesEvents(counts, column, candidates.rows);
    const tie = wish === null && target ? tieToTarget(column, target) : null;
    const reason = tie ?? whyLeftOut(table, column, wish, candidates.rows, filling) ?? (isOutcome ? 'outcome' : null);
    if (reason) reasons.set(column, reason);
    return !reason;
  });

  const complete = () =>
    completeRows(
      table,
      candidates,
      [...(filling ? [] : inputs), ...[weights, trials].filter((column) => column !== null)],
      weights,
    );
  let used = complete();
  const losses = () => (labels ? classLosses(labels, candidates, used.sample) : []);
  const optional = filling ? [] : inputs.filter((column) => column.missing > 0 && wishOf(column) === null);
  const removing = labels ? columnsThatRemoveClasses(labels, candidates, losses(), optional) : null;
  if (removing?.size) {
    for (const column of removing.keys()) reasons.set(column, 'removes-class');
    inputs = inputs.filter((column) => !reasons.has(column));
    used = complete();
  }
  if (used.sample.rows.length > 1 && used.incomplete.length > 0) {
    // Dropping rows can make a column constant. Its own missing cells then cost no rows.
    const constant = inputs.filter((column) => isConstant(column, used.sample.rows, filling));
    for (const column of constant) reasons.set(column, 'constant');
    inputs = inputs.filter((column) => !reasons.has(column));
    if (constant.some((column) => column.missing > 0)) used = complete();
  }

  const { rows } = used.sample;
  const rangeOf = ({ values, minimum, maximum }: NumberColumn): [number, number] =>
    rows.length === table.rows ? [minimum, maximum] : rangeOn(values, rows);
  const weightKind = weights && (options.weightKind ?? (weights.integers ? 'frequency' : 'sampling'));
  const selection = {
    table,
    inputs,
    weights,
    weightKind,
    trials,
    groups: rows.length > 0 ? groupsOf(group, rows) : null,
    possibleGroups: group.possible,
    leftOut: columns.flatMap((column) =>
      reasons.has(column)
        ? [{ column, reason: reasons.get(column)!, classes: removing?.get(column as InputColumn) }]
        : [],
    ),
    ...used,
    ...(weightKind === 'sampling' && { sample: withMeanWeightOne(used.sample) }),
    losses: losses(),
    unused: { ...unused, incomplete: candidates.rows.length - rows.length },
    ranges: new Map(inputs.flatMap((input) => (input.kind === 'number' ? [[input.name, rangeOf(input)]] : []))),
  };
  if (rows.length === 0) {
    const [cause, fixes] = blameMissing(selection, options);
    throw new Refusal(`There are no usable rows.${cause}`, fixes);
  }
  for (const reference of options.references) {
    checkReference(find(reference.column, 'references'), reference, selection, filling);
  }
  return selection;
}

/** The rows that pass the row filter, have a class, were not left out by hand, and do not weigh 0. */
function candidateRows(
  table: Table,
  options: Options,
  labels: CategoryColumn | null,
  weights: NumberColumn | null,
  counts?: Counts,
) {
  const unused = { filtered: 0, blankTarget: 0, excludedClass: 0, excludedRow: 0, zeroWeight: 0 };
  const excluded = new Uint8Array(labels?.levels.length ?? 1);
  if (labels) for (const label of options.excludeClasses) excluded[codeOf(labels, label, 'excludeClasses')] = 1;
  const cells = options.excludeRows.flatMap(({ column: name, value }) => {
    const column = columnFinder(table)(name, 'excludeRows');
    return column.kind === 'number' ? [{ values: column.values, value }] : [];
  });

  const kept = table.filter?.kept;
  const anySkipped =
    kept || counts || labels?.missing || excluded.includes(1) || cells.length > 0 || weights?.minimum === 0;
  const skipped = anySkipped ? new Uint8Array(table.rows) : null;
  for (let row = 0; skipped && row < table.rows; row++) {
    const code = labels ? labels.codes[row] : 0;
    if (kept?.[row] === 0) unused.filtered++;
    else if (code < 0 || Number.isNaN(counts?.events.values[row])) unused.blankTarget++;
    else if (excluded[code] === 1) unused.excludedClass++;
    else if (cells.some(({ values, value }) => values[row] === value)) unused.excludedRow++;
    else if (weights?.values[row] === 0 || (counts && trialsAt(counts, row) === 0)) unused.zeroWeight++;
    else continue;
    skipped[row] = 1;
  }
  return { sample: sampleOf(table, skipped, weights), unused };
}

/** Each follows a column's name and "is". */
export const REASONS: Record<LeftOutReason, string> = {
  chosen: 'not chosen',
  empty: 'empty',
  constant: 'constant',
  'mostly-missing': 'mostly missing',
  date: 'a date',
  identifier: 'an identifier',
  names: "people's names",
  'free-text': 'free text',
  'removes-class': 'missing for a whole class',
  outcome: 'the outcome in another form',
  'makes-target': 'a source of the target',
  'from-target': 'made from the same cells as the target',
};

function requireInputs(selection: InputSelection, options: Options) {
  if (selection.inputs.length > 0) return;
  const reasons = selection.leftOut.map(({ column, reason }) => `${column.name} is ${REASONS[reason]}`);
  const [cause, fixes] = blameMissing(selection, options);
  const why = reasons.length > 0 ? list(reasons, 10) : 'the file has no other column';
  throw new Refusal(`There are no usable columns to predict from: ${why}.${cause}`, fixes);
}

/** A hash of the rows used, their labels and their weights. */
export function rowsKey({ sample: { rows, weights, total }, target }: Selection): string {
  // Classes count by name, so that choosing the other event changes nothing.
  const sorted = target.classes.toSorted();
  const ranks = Int32Array.from(target.classes, (label) => sorted.indexOf(label));
  const { labels } = target;
  let hash = 0;
  let weighted = 0;
  for (let i = 0; i < rows.length; i++) {
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + rows[i] * 101 + ranks[labels[rows[i]]];
    if (weights) weighted += weights[i] * (hash & 0xff);
  }
  return JSON.stringify([target.column.name, rows.length, total, hash >>> 0, weighted]);
}
