// A model as one TypeScript module with no imports.
import { partsOf, type Expression } from '../../design/expression';
import { logOdds } from '../../design/log-odds';
import { familyFor } from '../../family/response';
import { columnsRead } from '../../formulas/stored';
import { floorsOf } from '../../prediction/cells';
import type { Model } from '../../results/model';
import type { Input, Source } from '../../results/recipe';
import { isFlag } from '../../table/cell-style';
import { codeValues } from '../../table/missing-codes';
import { largestFraction } from '../../table/percents';
import { unitKey } from '../../table/units';
import { openingComment, printer, type Syntax } from '../code';
import { answerWords, booleanLevels, decimalOf } from '../stored-cells';
import { printFormulas } from './formulas';
import { helpersFor, quote } from './helpers';
import { operationPrinter } from './operations';

export function writeTypeScript(model: Model): string {
  const { recipe, target, options } = model;
  const { inputs } = recipe;
  const tables: string[] = [];
  const table = (name: string, code: string) =>
    `${name}_${tables.push(`const ${name}_${tables.length + 1} = ${code};`)}`;
  const operations = operationPrinter();
  const sources: Input[] = [];
  function read(source: Source): string {
    const cell = readCell(model, source, -Infinity, table);
    sources.push(source);
    if (source.kind === 'number') return cell;
    return `textOf(cellOf(row, ${quote(source.name)}), ${cell}, ${table('LEVELS', `[${source.levels.map(quote).join(', ')}] as string[]`)})`;
  }
  const { statements, constants, declarations } = printFormulas(recipe, { read, operations });
  const readInput = (input: Input, floor: number) => readCell(model, input, floor, table, constants.get(input.name));
  const floorOf = floorsOf(recipe);
  const reads = inputs.map((input) => readInput(input, floorOf(input)));
  // Without its fill, a number that can be scored is NaN only where it is missing.
  const missing = (position: number) =>
    `Number(Number.isNaN(${readInput({ ...inputs[position], fill: null }, -Infinity)}))`;
  const { steps, scores } = printScores(logOdds(model), table, { missing, operation: operations.call });
  const family = familyFor(target);

  const body = `export const CLASSES = [${target.classes.map(quote).join(', ')}];

/** A missing cell is null, undefined, NaN, or text such as "" and "NA". */
export interface Row {
${columnsRead(recipe)
  .map((input) => `  ${quote(input.name)}: string | number | boolean | null | undefined;`)
  .join('\n')}
}

export interface Prediction {
  label: string;
  /** Of ${family.event === null ? 'the predicted class' : `the event, which is CLASSES[${family.event}]`}. */
  probability: number;
  /** In the order of CLASSES. */
  probabilities: number[];
}

/** Null if the row cannot be scored. Throws if it lacks a column altogether. */
export function predict(row: Row): Prediction | null {
${statements.map((statement) => `  ${statement}\n`).join('')}  const x = [
${reads.map((read, i) => `    ${read}, // ${i}`).join('\n')}
  ] as const;
  if (x.some((value) => Number.isNaN(value))) return null;
${steps.map((step) => `  ${step}\n`).join('')}
  // Log-odds ${family.sharesSlopes ? 'of a class above each cut' : 'against the first class'}.
  const scores = [
${scores.map((score) => `    ${score},`).join('\n')}
  ];
  if (!scores.every((score) => Number.isFinite(score))) return null;
${family
  .typescript(options.threshold)
  .map((statement) => `  ${statement}`)
  .join('\n')}
  return { label: CLASSES[predicted]!, probability: probabilities[${family.event ?? 'predicted'}]!, probabilities };
}`;
  const computed = inputs.filter(({ name }) => constants.has(name));
  const own = inputs.filter(({ name }) => !constants.has(name));
  const helpers = helpersFor([...own, ...sources], computed, recipe.mergeSpellings);
  return `${openingComment(model, '//', [])}\n${[body, helpers, ...declarations, operations.declarations(), tables.join('\n')].filter(Boolean).join('\n\n')}\n`;
}

/** Declares a constant of the module, and returns its name. */
type Table = (name: string, code: string) => string;

/** The code for an input's cell, once its unit, scale and missing-value codes are dealt with. */
function plainCell(input: Input, decimal: string): string {
  let cell = `cellOf(row, ${quote(input.name)})`;
  if (input.kind === 'number') {
    if (input.unit) cell = `withoutUnit(${cell}, ${quote(unitKey(input.unit))})`;
    if (input.minusLast) cell = `minusFirst(${cell})`;
    if (input.percent === 'fraction') cell = `asFraction(${cell}, ${decimal})`;
    if (isFlag(input)) cell = `asFlag(${cell})`;
  }
  if (input.missingCodes) {
    const numeric = input.kind === 'number' || input.numeric;
    const codes = [
      ...input.missingCodes.map((code) => quote(code.normalize().toLowerCase())),
      ...(numeric ? codeValues(input.missingCodes) : []),
    ];
    cell = `withoutCodes(${cell}, [${codes.join(', ')}]${numeric ? `, (cell) => parseNumber(cell, ${decimal})` : ''})`;
  }
  return input.kind === 'number' && input.percent === 'points'
    ? `asPoints(${cell}, ${decimal}, ${largestFraction(input)})`
    : cell;
}

/** `computed` names the constant that holds a computed column's value, which is then read in place of a cell. */
function readCell(model: Model, input: Input, floor: number, table: Table, computed?: string): string {
  const decimal = JSON.stringify(decimalOf(model, input));
  const isText = input.kind === 'category' && !input.numeric;
  const cell = !computed
    ? plainCell(input, decimal)
    : isText
      ? `${computed}.trim()`
      : `Number.isNaN(${computed}) ? "" : ${computed}`;
  if (input.kind === 'number') {
    return `numberOf(${cell}, ${decimal}, ${input.fill ?? NaN}${floor > -Infinity ? `, ${floor}` : ''})`;
  }
  const { mergeSpellings } = model.recipe;
  const keys = mergeSpellings ? 'spellingKey, digitsKey' : '';
  const answers = JSON.stringify(answerWords(input, mergeSpellings));
  const fill = input.fill === null ? NaN : input.levels.indexOf(input.fill);
  const unseen = input.unseen === 'unscored' ? NaN : -1;
  const booleans = booleanLevels(input)?.join(', ') ?? '';
  const levelOf = table(
    'levelOf',
    `levelFinder([${input.levels.map(quote).join(', ')}], [${keys}], ${fill}, ${unseen}, [${booleans}], ${answers})`,
  );
  return input.numeric ? `codeOf(${cell}, ${decimal}, ${levelOf})` : `${levelOf}(${cell})`;
}

/** A node that several others share becomes a step. */
function printScores(
  expressions: Expression[],
  table: Table,
  given: Pick<Syntax, 'missing' | 'operation'>,
): { steps: string[]; scores: string[] } {
  const uses = new Map<Expression, number>();
  const visit = (node: Expression) => {
    uses.set(node, (uses.get(node) ?? 0) + 1);
    if (uses.get(node) === 1) partsOf(node).forEach(visit);
  };
  expressions.forEach(visit);

  const steps: string[] = [];
  const print = printer({
    literal: String,
    number: (input) => `x[${input}]`,
    ...given,
    level: ({ input, values }) => `(${table('BY_LEVEL', `[${values.join(', ')}]`)}[x[${input}]] ?? 0)`,
    pair({ inputs: [a, b], pairs, values }) {
      const entries = pairs.map((pair, i) => `["${pair.join()}", ${values[i]}]`);
      const name = table('BY_PAIR', `new Map<string, number>([${entries.join(', ')}])`);
      return `(${name}.get(x[${a}] + "," + x[${b}]) ?? 0)`;
    },
    bin: ({ edges, values }, of) =>
      `(${edges.map((edge, i) => `${of} <= ${edge} ? ${values[i]} : `).join('')}${values[edges.length]})`,
    log: (of) => `Math.log(${of})`,
    square: (of) => `(${of}) ** 2`,
    decay: (of) => `Math.exp(-${of})`,
    finish: (node, code) =>
      uses.get(node) === 1 || node.kind === 'number' ? code : `t${steps.push(`const t${steps.length + 1} = ${code};`)}`,
  });
  return { scores: expressions.map((expression) => print(expression, '\n      ')), steps };
}
