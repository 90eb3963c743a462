// A model's terms as a script makes them, in the model's order. Most come from the expressions that prediction uses.
import { basesOf, termValues } from '../../design/basis';
import { levelLister, rulesOf } from '../../design/conditions';
import type { Expression } from '../../design/expression';
import { referenceKnot } from '../../design/features';
import { groupBy } from '../../math/group-by';
import type { Condition } from '../../options/options';
import { Refusal } from '../../results/finding';
import type { Term } from '../../results/model';
import type { CategoryInput, FeatureOf, Recipe } from '../../results/recipe';
import { asNumber, call, constant, type Level, type Value } from './values';

export type Terms =
  | { kind: 'term'; name: string; value: Value }
  /** A term for each of its levels but the first. `name` is the column's own. */
  | { kind: 'category'; name: string; column: Value; levels: Level[] }
  | { kind: 'kernel'; axes: Value[]; centres: number[][]; gamma: number };

/** The script's columns for each of the recipe's inputs, by its position. */
export interface Inputs {
  value: (input: number) => Value;
  wasMissing: (input: number) => Value;
  levels: (input: number) => Level[];
}

const joined = (name: 'and' | 'multiply', parts: Value[]) => parts.reduce((a, b) => call(name, a, b));

/** Tests are joined by `and`, and equal factors become a power. */
function productOf(factors: Value[]): Value {
  const tests = factors.filter(({ type }) => type === 'test');
  const numbers = groupBy(
    factors.filter(({ type }) => type !== 'test'),
    (factor) => JSON.stringify(factor),
  );
  const powers = Array.from(numbers.values(), (alike) =>
    alike.length > 1 ? call('power', alike[0], alike.length) : alike[0],
  );
  return joined('multiply', tests.length > 0 ? [...powers, asNumber(joined('and', tests))] : powers);
}

/** `slopes` are the terms that the model kept, once each. */
export function describeTerms(recipe: Recipe, slopes: Term[], inputs: Inputs): Terms[] {
  const positions = new Map(recipe.inputs.map(({ name }, position) => [name, position]));

  function hasLevel(input: number, isWanted: (level: number) => boolean): Value {
    const levels = inputs.levels(input).filter((_, level) => isWanted(level));
    if (levels.length === 0) return call('unequal', inputs.value(input), inputs.value(input));
    return levels.length === 1
      ? call('equal', inputs.value(input), levels[0])
      : call('isIn', inputs.value(input), levels);
  }

  /** A bin of −x is one of x that holds its lower edge. */
  function inBin({ of, edges, values }: Extract<Expression, { kind: 'bin' }>): Value {
    const [below, above] = [-1, 0].map((step): number | undefined => edges[values.indexOf(1) + step]);
    const mirrored = of.kind === 'sum';
    const x = fromExpression(mirrored ? of.parts[0] : of);
    const end = (name: 'less' | 'atMost' | 'greater' | 'atLeast', edge?: number) =>
      edge === undefined ? [] : [call(name, x, mirrored ? 0 - edge : edge)];
    return joined(
      'and',
      mirrored
        ? [...end('atLeast', above), ...end('less', below)]
        : [...end('greater', below), ...end('atMost', above)],
    );
  }

  /** Of one term, so a table of values holds only 0 and 1, and a sum has at most one part, whose weight is 1. */
  function fromExpression(node: Expression): Value {
    switch (node.kind) {
      case 'number':
        return inputs.value(node.input);
      case 'missing':
        return inputs.wasMissing(node.input);
      case 'level':
        return hasLevel(node.input, (level) => node.values[level] === 1);
      case 'pair': {
        const pair = node.pairs[node.values.indexOf(1)];
        return joined(
          'and',
          node.inputs.map((input, side) => hasLevel(input, (level) => level === pair[side])),
        );
      }
      case 'bin':
        return inBin(node);
      case 'sum': {
        if (node.parts.length === 0) return constant(node.constant);
        const part = fromExpression(node.parts[0]);
        return node.constant === 0 ? part : call(node.constant < 0 ? 'subtract' : 'add', part, Math.abs(node.constant));
      }
      case 'product':
        return productOf(node.parts.map(fromExpression));
      case 'log':
        return call('log', fromExpression(node.of));
      case 'operation':
        return call(node.operation, ...node.parts.map(fromExpression));
      case 'gaussian':
        throw new Error('A kernel is described whole.');
    }
  }

  function meets(condition: Condition): Value {
    const input = positions.get(condition.column)!;
    if ('missing' in condition) return call('equal', inputs.wasMissing(input), +condition.missing);
    if ('above' in condition) return call('greater', inputs.value(input), condition.above);
    if ('atMost' in condition) return call('atMost', inputs.value(input), condition.atMost);
    if ('from' in condition) return call('ramp', inputs.value(input), condition.from, condition.to);
    const placesIn = levelLister(recipe.inputs[input] as CategoryInput, recipe.mergeSpellings);
    const places = placesIn('levels' in condition ? condition.levels : condition.except);
    const listed = hasLevel(input, (level) => places[level] >= 0);
    return 'levels' in condition ? listed : call('not', listed);
  }

  function kernelOf({ axes, centres, gamma }: FeatureOf<'kernel'>): Terms {
    const values = axes.map((axis) => {
      const input = positions.get(axis.column)!;
      if (!('level' in axis)) return call('divide', call('subtract', inputs.value(input), axis.centre), axis.scale);
      const { levels } = recipe.inputs[input] as CategoryInput;
      return asNumber(hasLevel(input, (level) => levels[level] === axis.level));
    });
    return { kind: 'kernel', axes: values, centres, gamma };
  }

  const bases = basesOf(recipe);
  // Python keeps the terms by name, and the column a=b is named as the level b of a is.
  const repeated = new Set(
    [...groupBy(slopes, ({ name }) => name)].flatMap(([name, alike]) => (alike.length > 1 ? name : [])),
  );
  return [...groupBy(slopes, ({ feature }) => feature!)].flatMap(([position, kept]): Terms | Terms[] => {
    const [feature, basis] = [recipe.features[position], bases[position]];
    const isWhole = kept.length === basis.size;
    if (feature.kind === 'kernel') {
      if (isWhole) return kernelOf(feature);
      throw new Refusal('A script cannot leave out the kernel terms that were redundant. Train with a ridge penalty.');
    }
    const input = 'column' in feature ? positions.get(feature.column)! : -1;
    if (
      feature.kind === 'column' &&
      basis.level &&
      isWhole &&
      kept.every(({ name }, term) => name === basis.name(term) && !repeated.has(name))
    )
      return { kind: 'category', name: feature.column, column: inputs.value(input), levels: inputs.levels(input) };

    const rules = rulesOf(feature);
    const expressions = rules.length > 0 || feature.kind === 'spline' ? [] : termValues(basis);
    return kept.map(({ name, index }) => {
      const term = index - basis.first;
      const value =
        feature.kind === 'spline'
          ? call('spline', inputs.value(input), feature.knots, term + +(term >= referenceKnot(feature)))
          : rules.length > 0
            ? productOf(rules[term].map(meets))
            : fromExpression(expressions[term]);
      return { kind: 'term', name: repeated.has(name) ? `${name} (${index})` : name, value: asNumber(value) };
    });
  });
}
