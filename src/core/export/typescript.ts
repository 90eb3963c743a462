// A model as one TypeScript module with no imports.
import { partsOf, type Expression } from '../design/expression';
import { logOdds } from '../design/log-odds';
import { floorsOf } from '../prediction/cells';
import type { Model } from '../results/model';
import type { Input, Recipe } from '../results/recipe';
import { printer } from './arithmetic';
import { openingComment } from './comment';
import { helpersFor, quote } from './typescript-helpers';

export function writeTypeScript(model: Model): string {
  const { recipe, target, options } = model;
  const { inputs } = recipe;
  const tables: string[] = [];
  const table = (name: string, code: string) =>
    `${name}_${tables.push(`const ${name}_${tables.length + 1} = ${code};`)}`;
  const floorOf = floorsOf(recipe);
  const reads = inputs.map((input) => readCell(recipe, input, floorOf(input), table));
  const { steps, scores } = printScores(logOdds(model), table);
  const two = target.classes.length === 2;
  const cellType = (input: Input) => (input.kind === 'number' ? 'number | string' : 'string | number | boolean');

  const body = `export const CLASSES = [${target.classes.map(quote).join(', ')}];

/** A missing cell is null, undefined, NaN, or text such as "" and "NA". */
export interface Row {
${inputs.map((input) => `  ${quote(input.name)}: ${cellType(input)} | null | undefined;`).join('\n')}
}

export interface Prediction {
  label: string;
  /** Of ${two ? 'the event, which is the second class' : 'the predicted class'}. */
  probability: number;
  /** In the order of CLASSES. */
  probabilities: number[];
}

/** Null if the row cannot be scored. Throws if it lacks a column altogether. */
export function predict(row: Row): Prediction | null {
  const x = [
${reads.map((read, i) => `    ${read}, // ${i}`).join('\n')}
  ] as const;
  if (x.some((value) => Number.isNaN(value))) return null;
${steps.map((step) => `  ${step}\n`).join('')}
  // Each class's log-odds against the first.
  const scores = [
    0,
${scores.map((score) => `    ${score},`).join('\n')}
  ];
  if (!scores.every((score) => Number.isFinite(score))) return null;
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - top));
  const total = odds.reduce((sum, value) => sum + value);
  const probabilities = odds.map((value) => value / total);
  const probability = ${two ? 'probabilities[1]!' : 'Math.max(...probabilities)'};
  const predicted = ${two ? `probability > ${options.threshold} ? 1 : 0` : 'probabilities.indexOf(probability)'};
  return { label: CLASSES[predicted]!, probability, probabilities };
}`;
  const helpers = helpersFor(recipe);
  return `${openingComment(model, '//', [])}\n${[body, helpers, tables.join('\n')].filter(Boolean).join('\n\n')}\n`;
}

/** Declares a constant of the module, and returns its name. */
type Table = (name: string, code: string) => string;

function readCell({ mergeSpellings }: Recipe, input: Input, floor: number, table: Table): string {
  const cell = `cellOf(row, ${quote(input.name)})`;
  if (input.kind === 'number') return `numberOf(${cell}, ${input.fill ?? NaN}${floor > -Infinity ? `, ${floor}` : ''})`;
  const key = input.numeric ? 'numberKey' : mergeSpellings ? 'spellingKey' : 'String';
  const fill = input.fill === null ? NaN : input.levels.indexOf(input.fill);
  const unseen = input.unseen === 'unscored' ? NaN : -1;
  const finder = `levelFinder([${input.levels.map(quote).join(', ')}], ${key}, ${fill}, ${unseen})`;
  return `${table('levelOf', finder)}(${cell})`;
}

/** A node that several others share becomes a step. */
function printScores(expressions: Expression[], table: Table): { steps: string[]; scores: string[] } {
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
