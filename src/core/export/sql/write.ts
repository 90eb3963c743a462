// A model as SQL for a SELECT list: one expression for the event's probability, or one for each class's.
import { flaggedColumns } from '../../design/features';
import { logOdds } from '../../design/log-odds';
import { eventOf, familyFor } from '../../family/response';
import { count, list } from '../../format';
import { columnsRead, computedInOrder, formulaOf } from '../../formulas/stored';
import { shortFormula } from '../../formulas/words';
import { groupBy } from '../../math/group-by';
import { floorsOf } from '../../prediction/cells';
import { Refusal } from '../../results/finding';
import type { Model } from '../../results/model';
import type { CategoryInput, NumberInput, Recipe } from '../../results/recipe';
import { balanced, openingComment, printer } from '../code';
import { choose, formattedColumnsRead, MISSING_NUMBER, MOST_FORMATTED, readerOf, readsEveryForm } from './cells';
import { literal, type Choice, type Dialect } from './dialects';
import { computedReader } from './formulas';
import { sqlOperations } from './operations';

/** In characters. Engines that take a longer statement take minutes to plan it. */
const LONGEST = 16_000_000;

export function writeSql(model: Model, dialect: Dialect): string {
  const { recipe, target, options } = model;
  const asked = columnsRead(recipe);
  const columns = asked.map(({ name }) => name);
  refuseLookAlikes(columns);
  let prefix = 'll_';
  while (columns.some((name) => name.toLowerCase().startsWith(prefix))) prefix = `l${prefix}`;
  const names = dialect.naming(prefix);

  const floorOf = floorsOf(recipe);
  const flagged = flaggedColumns(recipe);
  const readers = recipe.inputs.map((input, position) => {
    const source = { dialect, name: (label: string) => `${prefix}${label}${position}` };
    const read = input.kind === 'number' && flagged.has(input.name) ? { ...input, fill: MISSING_NUMBER } : input;
    return formulaOf(recipe, input.name) === undefined
      ? readerOf({ ...source, column: dialect.name(input.name) }, model, read, floorOf(input))
      : computedReader(source, model, read, floorOf(input));
  });
  // An engine that cuts two columns' names to the same text would read one column for both. It stops here instead.
  alikeNames(columns, dialect.longestName).forEach((alike, group) => {
    const both = alike.map((name) => `0 AS ${dialect.name(name)}`).join(', ');
    readers[0].steps[0][`${prefix}distinct${group}`] =
      `(SELECT ${dialect.name(alike[0])} FROM (SELECT ${both}) AS names)`;
  });

  const print = sqlPrinter(dialect, recipe, flagged, names.input);
  const scores = logOdds(model).map((score) => print(score, '\n    '));
  const scoreNames = scores.map((_, output) => names.score(output));
  // An engine takes NaN for NULL, or sorts it above every number.
  const conditions = [
    ...readers.map((_, position) => `${names.input(position)} IS NOT NULL`),
    ...scoreNames.map((score) => `ABS(${score}) <= ${Number.MAX_VALUE}`),
  ];
  const scorable = balanced(conditions, (some) => some.join(' AND '));

  const family = familyFor(target);
  const event = eventOf(target);
  const headings = event === null ? classHeadings(target.classes, dialect) : null;
  let length = 0;
  const results = family.reported.map((label) => {
    const probability = family.sql(label, scoreNames, (of) => dialect.exp(of));
    const code = names.expression(readers, scores, `CASE WHEN ${scorable}\nTHEN ${probability} END`);
    refuseLong(model, (length += code.length));
    return `${code} AS ${dialect.name(headings?.[label] ?? 'probability')}`;
  });
  const exception = formattedColumnsRead(model, dialect).length > 0 ? ', except where training had them' : '';
  const hasDates = asked.some((source) => source.kind === 'category' && source.dates);
  const notes = [
    `For ${dialect.engines}. Use it as: SELECT *, <all of this> FROM your_table`,
    'It is NULL for a row that cannot be scored.',
    ...computedInOrder(recipe).map(({ name, formula }) => `It works out ${name} = ${shortFormula(formula, 500)}`),
    ...(hasDates
      ? ['It reads dates that are stored as such or written in digits, and not those with the name of a month.']
      : []),
    ...(readsEveryForm(model)
      ? []
      : [
          `With over ${MOST_FORMATTED} columns of numbers, it reads no thousands marks, currencies or percent signs${exception}.`,
        ]),
    ...(event === null ? [] : [`The model predicts ${event} above ${options.threshold}.`]),
  ];
  return `${openingComment(model, '--', notes)}${results.join(',\n')}\n`;
}

/** The groups of names that are the same but for letter case, once they are cut to whole letters within `bytes`. */
function alikeNames(names: string[], bytes = Infinity): string[][] {
  const cut = (name: string) =>
    new TextDecoder().decode(new TextEncoder().encode(name).subarray(0, bytes), { stream: true });
  return [...groupBy(names, (name) => cut(name).toLowerCase()).values()].filter((alike) => alike.length > 1);
}

/** The name of each class's result. They are numbered if an engine could not otherwise tell them apart. */
function classHeadings(classes: string[], { longestName }: Dialect): string[] {
  const headings = classes.map((label) => `probability_${label}`);
  return alikeNames(headings, longestName).length === 0
    ? headings
    : classes.map((label, k) => `probability_${k + 1}_${label}`);
}

function sqlPrinter(dialect: Dialect, { inputs }: Recipe, flagged: Set<string>, input: (position: number) => string) {
  const lookUp = (subject: string, values: [number, number][]) =>
    choose(
      dialect,
      subject,
      values.filter(([, value]) => value !== 0).map(([key, value]): Choice => [literal(key), value]),
      literal(0),
    );
  const operations = sqlOperations(dialect, (code) => code);
  return printer({
    literal,
    number(position) {
      const { name, fill } = inputs[position] as NumberInput;
      if (!flagged.has(name)) return input(position);
      return `COALESCE(NULLIF(${input(position)}, ${literal(MISSING_NUMBER)}), ${literal(fill!)})`;
    },
    missing: (position) => `CASE WHEN ${input(position)} = ${literal(MISSING_NUMBER)} THEN 1e0 ELSE 0e0 END`,
    level: (node) => lookUp(input(node.input), [...node.values.entries()]),
    pair({ inputs: [a, b], pairs, values }) {
      // The width leaves room for an unseen level's position of −1, which is in no pair.
      const width = (inputs[b] as CategoryInput).levels.length + 1;
      return lookUp(
        `${input(a)} * ${width} + ${input(b)}`,
        pairs.map(([i, j], at) => [i * width + j, values[at]]),
      );
    },
    bin({ edges, values }, of) {
      const branches = edges.map((edge, i) => `WHEN ${of} <= ${literal(edge)} THEN ${literal(values[i])}`);
      const last = literal(values[edges.length]);
      return edges.length > 0 ? `CASE ${branches.join(' ')} ELSE ${last} END` : `(${last})`;
    },
    log: (of) => `LN(${of})`,
    operation: (name, operands) => operations[name](...operands),
    square: (of) => `POWER(${of}, 2)`,
    decay: (of) => dialect.decay(of),
  });
}

function refuseLookAlikes(columns: string[]): void {
  const [alike] = alikeNames(columns);
  if (alike) throw new Refusal(`SQL cannot tell the columns ${list(alike)} apart. Rename one and retrain.`);
}

function refuseLong({ terms, target }: Model, length: number): void {
  if (length <= LONGEST) return;
  throw new Refusal(
    `As SQL, this model's ${count(terms.length)} coefficients and ${count(target.classes.length)} classes would take ` +
      `over ${count(LONGEST)} characters. Export it as TypeScript, or use fewer levels, classes or kernel centres.`,
  );
}
