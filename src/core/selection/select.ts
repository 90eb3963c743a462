// Chooses what is modelled: the columns first, then the rows that are complete in them, then the classes.
import { familyFor } from '../family/response';
import { count, list } from '../format';
import { LIMITS } from '../limits';
import type { Options } from '../options/options';
import { Refusal } from '../results/finding';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';
import { blameMissing, codeOf, labelsOf, targetOf } from './classes';
import { checkReference, isConstant, whyLeftOut, wishes } from './columns';
import { classLosses, columnsThatRemoveClasses } from './lost-classes';
import { columnFinder, requireColumns } from './names';
import { checkWeights, completeRows, rangeOn, sampleOf } from './rows';
import type { InputColumn, InputSelection, LeftOutReason, Selection } from './selection';

export function select(table: Table, options: Options): Selection {
  if (options.target === undefined) throw new Refusal('Name the target: the column to predict.');
  requireColumns(table, options);
  const column = columnFinder(table)(options.target, 'target');
  const labels = labelsOf(table, column);
  const selection = choose(table, options, labels);
  const target = targetOf(column, labels, selection, options);
  requireInputs(selection, options);
  const terms = selection.inputs.reduce(
    (sum, input) => sum + (input.kind === 'number' ? 1 : input.levels.length - 1),
    1,
  );
  checkTerms(terms * familyFor(target).outputs);
  return { ...selection, target };
}

/** The same choice where there may be no target, or none that can be modelled. */
export function selectInputs(table: Table, options: Options): InputSelection {
  requireColumns(table, options);
  const selection = choose(table, options, null);
  requireInputs(selection, options);
  return selection;
}

export function checkTerms(terms: number) {
  if (terms <= LIMITS.terms) return;
  throw new Refusal(`The model would have ${count(terms)} terms, and the limit is ${count(LIMITS.terms)}.`);
}

function choose(table: Table, options: Options, labels: CategoryColumn | null): InputSelection {
  const find = columnFinder(table);
  const target = options.target === undefined ? null : find(options.target, 'target');
  const weights = options.weights === undefined ? null : checkWeights(table, find(options.weights, 'weights'));
  if (weights && weights === target) throw new Refusal(`${weights.name} cannot be both the target and the weights.`);
  const { sample: candidates, unused } = candidateRows(table, options, labels, weights);
  const filling = options.missing === 'fill';

  const reasons = new Map<Column, LeftOutReason>();
  const columns = table.columns.filter((column) => column !== target && column !== weights);
  const wishOf = wishes(find, options, [target, weights]);
  let inputs = columns.filter((column): column is InputColumn => {
    const reason = whyLeftOut(table, column, wishOf(column), candidates.rows, filling);
    if (reason) reasons.set(column, reason);
    return !reason;
  });

  const complete = () =>
    completeRows(table, candidates, [...(filling ? [] : inputs), ...(weights ? [weights] : [])], weights);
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
  const selection = {
    table,
    inputs,
    weights,
    leftOut: columns.flatMap((column) =>
      reasons.has(column)
        ? [{ column, reason: reasons.get(column)!, classes: removing?.get(column as InputColumn) }]
        : [],
    ),
    ...used,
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

/** The rows that have a class and do not weigh 0. */
function candidateRows(table: Table, options: Options, labels: CategoryColumn | null, weights: NumberColumn | null) {
  const unused = { blankTarget: 0, excludedClass: 0, zeroWeight: 0 };
  const excluded = new Uint8Array(labels?.levels.length ?? 1);
  if (labels) for (const label of options.excludeClasses) excluded[codeOf(labels, label, 'excludeClasses')] = 1;
  const skipped = labels?.missing || excluded.includes(1) || weights?.minimum === 0 ? new Uint8Array(table.rows) : null;
  for (let row = 0; skipped && row < table.rows; row++) {
    const code = labels ? labels.codes[row] : 0;
    if (code < 0) unused.blankTarget++;
    else if (excluded[code] === 1) unused.excludedClass++;
    else if (weights?.values[row] === 0) unused.zeroWeight++;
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
};

function requireInputs(selection: InputSelection, options: Options) {
  if (selection.inputs.length > 0) return;
  const reasons = selection.leftOut.map(({ column, reason }) => `${column.name} is ${REASONS[reason]}`);
  const [cause, fixes] = blameMissing(selection, options);
  const why = reasons.length > 0 ? list(reasons, 10) : 'the file has no other column';
  throw new Refusal(`There are no usable columns to predict from: ${why}.${cause}`, fixes);
}
