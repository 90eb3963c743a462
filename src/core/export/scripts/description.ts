// What a script does, in no language yet: the file that it reads, the steps to its table, the terms, and the fit.
import { termsByOutput } from '../../design/term-layout';
import type { Family } from '../../family/family';
import { familyFor } from '../../family/response';
import { count, METHODS, question } from '../../format';
import { shortFormula } from '../../formulas/words';
import { LIMITS } from '../../limits';
import { remembered } from '../../math/remembered';
import { damagedModel, Refusal } from '../../results/finding';
import type { Method, Model, Term } from '../../results/model';
import type { Reproduction } from '../../results/reproduction';
import { MISSING_LEVEL } from '../../selection/selection';
import { scriptColumns, type Named, type ScriptColumns, type Step } from './columns';
import type { ScriptFile } from './file';
import { describeTerms, type Terms } from './terms';
import { asNumber, call, constant, type Level, type Value } from './values';

/** The objective is the mean log loss + lambda × Σ strength × (l1Ratio |β| + (1 − l1Ratio) β² / 2). */
export interface Penalty {
  lambda: number;
  l1Ratio: number;
  /** One for each term, or null if all are 1. */
  strengths: number[] | null;
  /** The positions of the terms whose β is their coefficient. Any other's is per standard deviation. */
  unscaled: number[];
}

export interface ScriptFit {
  family: Family;
  method: Method;
  /** A category, whose baseline comes first. Where there are `counts`, there is none. */
  outcome: string;
  classes: Level[];
  counts?: [nonEvents: string, events: string];
  weight?: string;
  /** Every weight is a whole number of rows. */
  frequencies: boolean;
  /** Null where the model has no standard errors. Robust ones are a sandwich, over the groups if there are any. */
  errors: 'usual' | 'robust' | null;
  group?: { name: string; blanks: boolean };
  penalty: Penalty | null;
  prevalence?: number;
  /** How many terms there are, beside the intercept or the cuts. */
  size: number;
  /** How far the worst term is from a mean of 0 and a deviation of 1, as a factor. Some optimisers need it small. */
  disparity: number;
  /** The model's own, in its order, by which the script checks itself. */
  estimates: number[];
  /** To how many decimals each must agree: four or five digits of itself, or of its effect per standard deviation. */
  decimals: number[];
}

export interface Description {
  heading: string;
  file: ScriptFile;
  /** The table's first columns, from the file's cells. */
  read: [name: string, value: Value][];
  steps: Step[];
  terms: Terms[];
  fit: ScriptFit;
}

/** A solver that was allowed to stop further from the optimum than this has other estimates than any package. */
const LOOSEST_TOLERANCE = 1e-6;

function reproductionOf({
  reproduction,
  converged,
  solver,
  options,
  unknownOptions,
  data,
  ...model
}: Model): Reproduction {
  const size = termsByOutput(model)[0].length;
  if (size > LIMITS.scriptTerms)
    throw new Refusal(
      `The model has ${count(size)} terms, and a script takes ${count(LIMITS.scriptTerms)}. Use fewer columns or levels, or export it as TypeScript or SQL to score rows.`,
    );
  if (!reproduction)
    throw new Refusal(
      `This model was saved by an earlier Logit Lab, which did not record how it read ${data.name}. Train it again, and export that.`,
    );
  // R, pandas and Spark would all fetch an address.
  if ((reproduction.file.sheet?.[0] ?? data.name).includes('/'))
    throw damagedModel('the name of its data file has a folder');
  if (unknownOptions)
    throw new Refusal(
      `The model has the option ${unknownOptions[0][0]}, which this Logit Lab does not know. Update it to write a script.`,
    );
  if (!converged)
    throw new Refusal(
      'The fit did not converge, so no other program would give its coefficients. Train with the solver and the penalty auto, and export that.',
    );
  if (solver === 'sgd' || (options.tolerance ?? 0) > LOOSEST_TOLERANCE)
    throw new Refusal(
      `The solver ${solver} stopped short of the optimum, which a script would find. Train with the solver auto and no tolerance, and export that.`,
    );
  return reproduction;
}

function penaltyOf(
  { method, lambda, options, recipe }: Model,
  slopes: Term[],
  { unscaledTerms }: Reproduction,
): Penalty | null {
  if (lambda === null) return null;
  const strengths = slopes.map(({ feature }) => recipe.features[feature!].strength ?? 1);
  const unscaled = new Set(unscaledTerms);
  return {
    lambda,
    l1Ratio: method === 'l1' ? 1 : method === 'elasticnet' ? options.l1Ratio : 0,
    strengths: strengths.some((strength) => strength !== 1) ? strengths : null,
    unscaled: slopes.flatMap(({ index }, position) => (unscaled.has(index) ? position : [])),
  };
}

/** The terms, and afterwards the steps that make the inputs ready for them: their flags, fills and levels. */
function termsOf({ recipe }: Model, slopes: Term[], table: ScriptColumns, forOtherRows: boolean): Terms[] {
  const columns = recipe.inputs.map(({ name }) => table.column(name));
  const levelsOf = remembered((position: number): Level[] => {
    const input = recipe.inputs[position];
    if (input.kind === 'number') return [];
    return input.numeric && input.fill !== MISSING_LEVEL ? input.levels.map(Number) : input.levels;
  });
  const wasMissing = remembered((position: number) =>
    table.define(`${columns[position].name} missing`, asNumber(call('isMissing', table.used(columns[position])))),
  );
  const terms = describeTerms(recipe, slopes, { value: (position) => columns[position], wasMissing, levels: levelsOf });

  const categories = new Set(terms.flatMap((own) => (own.kind === 'category' ? own.name : [])));
  recipe.inputs.forEach((input, position) => {
    const change = (to: (value: Value) => Value) => table.change(columns[position], to);
    const isFilled = input.fill !== null && !input.tickBox && (forOtherRows || table.writtenOf(input.name).incomplete);
    if (input.kind === 'number') return isFilled && change((value) => call('coalesce', value, input.fill!));
    const levels = levelsOf(position);
    const numbers = input.levels.filter((level) => level !== MISSING_LEVEL);
    if (input.numeric && input.fill === MISSING_LEVEL)
      change((value) => call('label', value, numbers.map(Number), numbers));
    if (isFilled) change((value) => call('coalesce', value, levels[input.levels.indexOf(input.fill!)]));
    if (forOtherRows ? input.unseen === 'unscored' : categories.has(input.name))
      change((value) => call('factor', value, levels));
  });
  return terms;
}

/** Makes the target a category of the model's classes, which leaves out any other. */
function classesOf({ target }: Model, { pooled }: Reproduction, table: ScriptColumns): Level[] {
  const column = table.column(target.column);
  const asRead = (labels: string[]) => (column.type === 'number' ? labels.map(Number) : labels);
  const [baseline, event] = target.classes;
  const classes = pooled ? target.classes : asRead(target.classes);
  if (pooled)
    table.change(column, (value) =>
      call('label', value, asRead([...pooled, event]), [...pooled.map(() => baseline), event]),
    );
  table.change(column, (value) => call('factor', value, classes));
  return classes;
}

/** `forOtherRows` says that the script is also for rows that training never saw. It then gives no standard errors. */
export function describeScript(model: Model, forOtherRows: boolean): Description {
  const { data, target, options, recipe, method, collection = {} } = model;
  const reproduction = reproductionOf(model);
  const family = familyFor(target);
  const slopes = termsByOutput(model)[0].slice(1);
  const table = scriptColumns(model, reproduction, forOtherRows);
  const { steps, column, used } = table;

  // 1. The columns, and the rows that the options leave out.
  const other = options.trials ?? options.failures;
  const [outcome, counted, weights] = [target.column, other, options.weights].map((name) =>
    name === undefined ? undefined : column(name),
  );
  const inputs = recipe.inputs.map(({ name }) => column(name));
  const hasErrors = model.intervals !== null && method === 'ml' && !forOtherRows;
  const group = hasErrors && collection.groups ? column(collection.groups.column) : undefined;
  if (options.where?.trim())
    steps.push({ kind: 'keep', test: table.filter(options.where), note: shortFormula(options.where) });
  for (const { column: name, value } of options.excludeRows) {
    const own = reproduction.columns.find((written) => written.name === name);
    if (!own?.numbers || options.categorical.includes(name)) continue;
    const cell = used(column(name));
    steps.push({ kind: 'keep', test: call('or', call('isMissing', cell), call('unequal', cell, value)) });
  }

  // 2. The terms and the classes, and the rows that have them.
  const needed = new Set([outcome, counted, weights, ...inputs].flatMap((own) => own?.name ?? []));
  const isAllNeeded = table.names.length === needed.size;
  const terms = termsOf(model, slopes, table, forOtherRows);
  const classes = counted ? [0, 1] : classesOf(model, reproduction, table);
  steps.push({ kind: 'complete', names: isAllNeeded ? null : [...needed] });
  const trials = counted && (options.trials === undefined ? call('add', outcome!, counted) : counted);
  for (const size of forOtherRows || data.rowsUsed < data.rows ? [weights, trials] : [])
    if (size) steps.push({ kind: 'keep', test: call('greater', size, 0) });
  steps.push({ kind: 'count', rows: data.rowsUsed });

  // 3. The weights. Events among trials become weighted rows, unless the plainest of fits can take them as they are.
  const [balanced, sampled] = [options.classWeights === 'balanced', collection.samplingWeights !== undefined];
  const { prevalence } = collection;
  const nonEvents =
    counted &&
    (options.trials === undefined ? counted : table.define('non events', call('subtract', counted, outcome!)));
  const counts = nonEvents && ([nonEvents.name, outcome!.name] as [string, string]);
  const isPlain = hasErrors && !weights && !group && prevalence === undefined;
  let [labels, weight]: [Named, Named | undefined] = [outcome!, weights];
  if (counts && !isPlain) {
    [labels, weight] = [table.newColumn('event', 'number'), table.newColumn('cases', 'number')];
    const note = 'Each row becomes a row of its non-events and one of its events, weighted by their numbers.';
    steps.push({ kind: 'split', counts, outcome: labels.name, weight: weight.name, note });
    if (weights) table.change(weight, (value) => call('multiply', value, weights));
    table.change(labels, (value) => call('factor', value, classes));
    steps.push({ kind: 'keep', test: call('greater', weight, 0) });
  }
  if (sampled && !forOtherRows) steps.push({ kind: 'define', name: weight!.name, value: call('meanOne', weight!) });
  if (balanced)
    weight = table.define(
      'class weight',
      call('balanced', weight ?? constant(1), labels),
      'Every class gets the same total weight.',
    );

  const reach = ({ mean, deviation }: Term) =>
    deviation > 0 ? Math.max(Math.abs(mean) / deviation, deviation, 1 / deviation) : 1;
  const inFile = reproduction.columns.filter(({ field }) => field !== undefined);
  return {
    heading: `${question(target)}, by ${METHODS[method]}.`,
    file: {
      ...reproduction.file,
      name: reproduction.file.sheet?.[0] ?? data.name,
      byName: !reproduction.file.sheet && inFile.every(({ renamed }) => !renamed),
      padded: forOtherRows || inFile.some(({ padded }) => padded),
      gaps: ['', ...table.gaps],
    },
    read: [...table.read],
    steps,
    terms,
    fit: {
      family,
      method,
      outcome: labels.name,
      classes,
      ...(counts && isPlain && { counts }),
      weight: weight?.name,
      frequencies: !balanced && !sampled,
      errors: !hasErrors ? null : group || sampled ? 'robust' : 'usual',
      group: group && { name: group.name, blanks: table.writtenOf(collection.groups!.column).incomplete === true },
      penalty: penaltyOf(model, slopes, reproduction),
      prevalence,
      size: slopes.length,
      disparity: slopes.reduce((worst, term) => Math.max(worst, reach(term)), 1),
      estimates: model.terms.map(({ estimate }) => Number(estimate.toPrecision(7))),
      decimals: model.terms.map(({ estimate, deviation }) =>
        Math.floor(4.5 - Math.log10(Math.max(Math.abs(estimate), 1 / (deviation || 1)))),
      ),
    },
  };
}
