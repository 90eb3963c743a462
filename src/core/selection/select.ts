// Chooses what is modelled: the columns first, then the rows that are complete in them, then the classes.
import { familyFor } from '../family/response';
import { count } from '../format';
import { LIMITS } from '../limits';
import { setting, STOP_BALANCING } from '../options/fixes';
import { TARGET_FORMS } from '../options/in-effect';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';
import { codeOf, labelsOf, targetOf, targetOnKeptRows } from './classes';
import { checkReference, isConstant, whyLeftOut, wishes } from './columns';
import { areWhole, checkCounts, checkWeights } from './counts';
import { chooseGroup, groupsOf, whyNoGroups } from './groups';
import { classLosses, columnsThatRemoveClasses } from './lost-classes';
import { columnFinder, requireColumns } from './names';
import { completeRows, rangeOn, sampleOf, withMeanWeightOne } from './rows';
import type { Counts, InputColumn, InputSelection, LeftOutReason, Selection, Target } from './selection';
import { refuseSubtotals } from './subtotals';
import { tieToTarget } from './ties';
import { refusalAfterDropping, requireInputs } from './too-little';
import { expandTrials, restatesEvents, trialsAt } from './trials';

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
        [setting('Go on without the weights', { weights: null, weightKind: null })],
      );
    return expandTrials(file, counts);
  }
  const labels = labelsOf(table, targetOnKeptRows(table, column), options.ordinal !== undefined);
  const selection = choose(table, options, labels);
  return { ...selection, target: targetOf(column, labels, selection, options) };
}

function refuseContradictions(options: Options): void {
  const given = TARGET_FORMS.filter(({ option }) => options[option] !== undefined);
  if (given.length > 1) {
    const fixes = given.map(({ option, words }) => setting(`Go on without ${words}`, { [option]: null }));
    throw new Refusal(`The target cannot have both ${given[0].words} and ${given[1].words}.`, fixes);
  }
  if (options.prevalence !== undefined && options.classWeights === 'balanced') {
    throw new Refusal("Balanced class weights would undo the event's true share, or prevalence.", [STOP_BALANCING]);
  }
}

function refuseFamily(target: Target, { prevalence }: Options): void {
  if (prevalence === undefined || familyFor(target).event !== null) return;
  const message = `The event's true share, or prevalence, needs two classes, and ${target.column.name} has ${target.classes.length}.`;
  throw new Refusal(message, [setting("Go by the file's own shares", { prevalence: null })]);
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
  const weightKind = weights && (options.weightKind ?? (areWhole(table, weights) ? 'frequency' : 'sampling'));
  const idle = whyNoGroups(table, group, rows);
  if (idle) reasons.set(group.column!, idle);
  const selection = {
    table,
    inputs,
    weights,
    weightKind,
    trials,
    groups: rows.length > 0 && !idle ? groupsOf(group, rows) : null,
    possibleGroups: group.possible,
    leftOut: free.flatMap((column) =>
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
  if (rows.length === 0) throw refusalAfterDropping('There are no usable rows.', selection, options);
  if (!options.allRows) refuseSubtotals(selection, labels, counts, options.where);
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
    kept || counts || labels?.missing || excluded.includes(1) || cells.length > 0 || (weights && weights.minimum <= 0);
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
