// Works a formula out for every row. Its arithmetic becomes an expression, as a model's is. A text is a code for each
// row and a text for each code, so an operation on text is done once for each different text.
import type { Cells } from '../design/compute';
import { constant, operation, type Expression } from '../design/expression';
import { sharedIntegers } from '../math/shared';
import { fold, type Formula } from './formula';
import { textFunction } from './text';

export interface Texts {
  /** Positions in `texts`, and -1 where missing. Null where every row has the first. */
  codes: Int32Array | null;
  /** They may repeat. An empty one is missing. */
  texts: string[];
}

/** A column's values. Numbers and dates are NaN where missing. */
export type Values = Float64Array | Texts;

/** Gives an expression's value in every row. */
export type Run = (expression: Expression, cells: Cells[]) => Float64Array;

type Leaf = Extract<Formula, { kind: 'column' | 'hour' }>;

export function codesOf(positions: Float64Array): Int32Array {
  const codes = sharedIntegers(positions.length);
  for (let row = 0; row < codes.length; row++) codes[row] = Number.isNaN(positions[row]) ? -1 : positions[row];
  return codes;
}

export function evaluate(formula: Formula, read: (leaf: Leaf) => Values, run: Run): Values {
  const cells: Cells[] = [];

  /** For each row, the number that `numberOf` gives for its text. */
  function byText({ codes, texts }: Texts, numberOf: (text: string, code: number) => number): Expression {
    const values = texts.map((text, code) => (text === '' ? NaN : numberOf(text, code)));
    if (!codes) return constant(values[0]);
    const positions = sharedIntegers(texts.length + 1);
    positions[0] = values.push(NaN) - 1;
    for (let code = 0; code < texts.length; code++) positions[code + 1] = code;
    return { kind: 'level', input: cells.push({ codes, positions }) - 1, values };
  }

  /** `if` and `coalesce` choose among the codes of both texts. */
  function chosen(choose: (a: Expression, b: Expression) => Expression, a: Texts, b: Texts): Texts {
    const code = choose(
      byText(a, (_, code) => code),
      byText(b, (_, code) => a.texts.length + code),
    );
    return { codes: codesOf(run(code, cells)), texts: a.texts.concat(b.texts) };
  }

  function same(a: Texts, b: Texts): Expression {
    const codes = new Map(a.texts.map((text, code) => [text, code]));
    const [first, second] = [a, b].map((side) => byText(side, (text) => codes.get(text) ?? -1));
    return operation('equal', first, second);
  }

  function make(part: Formula, parts: (Expression | Texts)[]): Expression | Texts {
    const [numbers, texts] = [parts as Expression[], parts as Texts[]];
    switch (part.kind) {
      case 'number':
        return constant(part.value);
      case 'text':
        return { codes: null, texts: [part.value] };
      case 'missing':
        return part.type === 'text' ? { codes: null, texts: [''] } : constant(NaN);
      case 'column':
      case 'hour': {
        const values = read(part);
        return 'texts' in values ? values : { kind: 'number', input: cells.push({ values, fill: NaN }) - 1 };
      }
      case 'operation':
        if (part.type === 'text') {
          const tests = numbers.slice(0, -2);
          return chosen((a, b) => operation(part.operation, ...tests, a, b), texts.at(-2)!, texts.at(-1)!);
        }
        return operation(part.operation, ...parts.map((own) => ('texts' in own ? byText(own, () => 0) : own)));
      case 'onText': {
        if (part.operation === 'same') return same(texts[0], texts[1]);
        const constants = part.parts.slice(1).flatMap((own) => ('value' in own ? own.value : []));
        const apply = textFunction(part.operation, constants);
        if (part.type !== 'text') return byText(texts[0], apply as (text: string) => number);
        return { codes: texts[0].codes, texts: texts[0].texts.map((text) => (apply(text) as string).trim()) };
      }
    }
  }

  const result = fold(formula, make);
  if (!('texts' in result)) return run(result, cells);
  return result.codes ? result : { ...result, codes: codesOf(run(constant(0), cells)) };
}
