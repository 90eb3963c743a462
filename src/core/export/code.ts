// What exported code shares: its opening comment, and the printing of a model's expressions. Operators are the same in
// every language, and a `Syntax` supplies the rest.
import type { Expression } from '../design/expression';
import type { Operation } from '../design/operations';
import { exactPercent, question } from '../format';
import { formulaOf } from '../formulas/stored';
import { shortFormula } from '../formulas/words';
import type { Model } from '../results/model';

/** No name can end the line, and so become code: a line break does that, and Spark replaces ${name} before it parses. */
export const commentLine = (marker: string, line: string): string =>
  `${marker} ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replaceAll('${', '$ {')}`;

export function openingComment(
  { data, target, converged, options, collection, recipe }: Model,
  marker: string,
  notes: string[],
): string {
  const prevalence = collection?.prevalence;
  const formula = formulaOf(recipe, target.column);
  const cautions = [
    ...(formula === undefined ? [] : [`The target is ${shortFormula(formula)}.`]),
    ...(options.where?.trim()
      ? [`It was trained on the rows where ${shortFormula(options.where)}, and scores any row.`]
      : []),
    ...(converged ? [] : ['The fit did not converge.']),
    ...(options.classWeights === 'balanced' ? ['Classes were balanced, so the probabilities are not calibrated.'] : []),
    ...(prevalence === undefined ? [] : [`It is for a population with ${exactPercent(prevalence)} events.`]),
  ];
  return [`${question(target)}, by a Logit Lab model of ${data.name}.`, ...cautions, ...notes]
    .map((line) => `${commentLine(marker, line)}\n`)
    .join('');
}

type Node<Kind> = Extract<Expression, { kind: Kind }>;

/** Whatever is returned must be safe to multiply: a name, a call, or something in brackets. */
export interface Syntax {
  literal(value: number): string;
  number(input: number): string;
  /** 1 if the input's cell is missing, and otherwise 0. */
  missing(input: number): string;
  level(node: Node<'level'>): string;
  pair(node: Node<'pair'>): string;
  bin(node: Node<'bin'>, of: string): string;
  log(of: string): string;
  operation(name: Operation, operands: string[]): string;
  square(of: string): string;
  /** exp(−of), where `of` is never negative. */
  decay(of: string): string;
  /** Called once for each node, after its parts. It may give the code a name. */
  finish?(node: Expression, code: string): string;
}

/** Parsers recurse along a chain of operators, and SQLite stops at a depth of 1,000. */
const LONGEST_CHAIN = 32;

/** Joins operands in brackets of brackets, so that the depth grows with the logarithm of their number. */
export function balanced(operands: string[], join: (some: string[]) => string): string {
  if (operands.length <= LONGEST_CHAIN) return join(operands);
  const groups: string[] = [];
  for (let i = 0; i < operands.length; i += LONGEST_CHAIN)
    groups.push(`(${join(operands.slice(i, i + LONGEST_CHAIN))})`);
  return balanced(groups, join);
}

/** Returns a function that prints a whole log-odds, without brackets, with `gap` before each + or −. */
export function printer(syntax: Syntax): (expression: Expression, gap: string) => string {
  const printed = new Map<Expression, string>();

  function operand(node: Expression): string {
    let code = printed.get(node);
    if (code === undefined) {
      code = print(node);
      printed.set(node, (code = syntax.finish?.(node, code) ?? code));
    }
    return code;
  }

  const add = (summands: string[], gap = ' ') =>
    balanced(summands, (some) =>
      some
        .map((code, i) => (i === 0 ? code : `${gap}${code[0] === '-' ? `- ${code.slice(1)}` : `+ ${code}`}`))
        .join(''),
    );

  function sum({ constant, weights, parts }: Node<'sum'>, gap?: string): string {
    const summands = parts.map(
      (part, i) => (weights[i] === 1 ? '' : `${syntax.literal(weights[i])} * `) + operand(part),
    );
    if (constant !== 0 || parts.length === 0) summands.splice(gap ? 0 : parts.length, 0, syntax.literal(constant));
    return add(summands, gap);
  }

  function print(node: Expression): string {
    switch (node.kind) {
      case 'number':
        return syntax.number(node.input);
      case 'missing':
        return syntax.missing(node.input);
      case 'level':
        return syntax.level(node);
      case 'pair':
        return syntax.pair(node);
      case 'bin':
        return syntax.bin(node, operand(node.of));
      case 'sum':
        return `(${sum(node)})`;
      case 'product':
        return `(${node.parts.map(operand).join(' * ')})`;
      case 'log':
        return syntax.log(operand(node.of));
      case 'operation':
        return syntax.operation(node.operation, node.parts.map(operand));
      case 'gaussian': {
        const parts = node.parts.map(operand);
        const square = (part: string, i: number) => syntax.square(add([part, syntax.literal(-node.centre[i])]));
        const distance = `(${add(parts.map(square))})`;
        return syntax.decay(`${syntax.literal(node.gamma)} * ${distance}`);
      }
    }
  }

  return (expression, gap) => (expression.kind === 'sum' ? sum(expression, gap) : operand(expression));
}
