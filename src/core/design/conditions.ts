// The arithmetic of the conditions that rules multiply.
import type { Condition } from '../options/options';
import type { CategoryInput, Feature } from '../results/recipe';
import { levelFinder } from '../table/level-finder';
import { constant, operation, plus, weighted, type Expression } from './expression';

/** One of a recipe's inputs, as a condition reads it. */
export interface Subject {
  input: number;
  value: Expression;
  /** The value that goes with a cell's level among those listed, or 0 for any other level. */
  byLevel: (listed: string[], values: number[]) => Expression;
}

export function thresholdsOf(condition: Condition): number[] {
  if ('above' in condition) return [condition.above];
  if ('atMost' in condition) return [condition.atMost];
  return 'from' in condition ? [condition.from, condition.to] : [];
}

/** Gives each of a category's levels its position in a list, or -1. Of two spellings of one level, the first counts. */
export function levelLister(input: CategoryInput, mergeSpellings: boolean): (listed: string[]) => number[] {
  const find = levelFinder(input, mergeSpellings);
  return (listed) => {
    const places = Array<number>(input.levels.length).fill(-1);
    listed.map(find).forEach((level, at) => {
      if (level >= 0 && places[level] < 0) places[level] = at;
    });
    return places;
  };
}

/** The value, or the nearer end if it lies beyond one. */
export function heldWithin(value: Expression, from?: number, to?: number): Expression {
  const raised = from === undefined ? value : operation('max', value, constant(from));
  return to === undefined ? raised : operation('min', raised, constant(to));
}

const opposite = (flag: Expression) => weighted([-1], [flag], 1);

/** From 0 to 1. */
export function conditionValue(condition: Condition, { input, value, byLevel }: Subject): Expression {
  const among = (levels: string[]) => byLevel(levels, Array<number>(levels.length).fill(1));
  if ('above' in condition) return operation('greater', value, constant(condition.above));
  if ('atMost' in condition) return operation('atMost', value, constant(condition.atMost));
  if ('levels' in condition) return among(condition.levels);
  if ('except' in condition) return opposite(among(condition.except));
  if ('missing' in condition)
    return condition.missing ? { kind: 'missing', input } : opposite({ kind: 'missing', input });
  const { from, to } = condition;
  return heldWithin(weighted([1 / (to - from)], [plus(value, -from)]), 0, 1);
}

/** The rule that each of a feature's terms equals, where a ramp is a rule of one condition. Other features have none. */
export function rulesOf(feature: Feature): Condition[][] {
  if (feature.kind !== 'ramps') return feature.kind === 'rules' ? feature.rules : [];
  const { column, knots } = feature;
  return knots.slice(1).map((to, at) => [{ column, from: knots[at], to }]);
}
