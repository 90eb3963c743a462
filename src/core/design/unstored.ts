// Gives the kernels the ramps, rules and capped lines as factors of the table's own columns. No row is read for that.
import type { NumberSource, TermFactor } from '../kernels/factors';
import type { NumberTerm } from '../kernels/matrix';
import { remembered } from '../math/remembered';
import type { Condition } from '../options/options';
import type { CategoryInput, FeatureOf, NumberInput } from '../results/recipe';
import { levelLister, rulesOf } from './conditions';
import type { Learned, Spread } from './inputs';
import type { LevelCells, NumberCells } from './loops';

type Unstored = Omit<NumberTerm, 'term'>;

/** Makes the terms of ramps and of rules, and each code's position in a list of levels. */
export function factorMaker(inputOf: (name: string) => Learned, mergeSpellings: boolean) {
  const listerOf = remembered((name: string) => levelLister(inputOf(name).input as CategoryInput, mergeSpellings));
  const codesOf = remembered((name: string) => ({ codes: (inputOf(name).cells as LevelCells).codes }));
  const unfilled = remembered((name: string): NumberSource => ({
    values: (inputOf(name).cells as NumberCells).values,
    fill: NaN,
  }));

  /** At [code + 1], a position among the `levels`, or -1. */
  function placesAmong(column: string, levels: string[]): Int32Array {
    const places = listerOf(column)(levels);
    return (inputOf(column).cells as LevelCells).positions.map((level) => (level < 0 ? -1 : places[level]));
  }

  function factorOf(condition: Condition): TermFactor {
    const { column } = condition;
    if ('levels' in condition || 'except' in condition) {
      const wanted = 'levels' in condition;
      const places = placesAmong(column, wanted ? condition.levels : condition.except);
      return {
        kind: 'level',
        source: codesOf(column),
        holds: new Uint8Array(places.map((at) => +(at >= 0 === wanted))),
      };
    }
    // Every number is at most Infinity, but NaN is not.
    if ('missing' in condition)
      return { kind: 'step', source: unfilled(column), threshold: Infinity, opposite: condition.missing };
    const source = inputOf(column).cells as NumberCells;
    if ('above' in condition) return { kind: 'step', source, threshold: condition.above, opposite: true };
    if ('atMost' in condition) return { kind: 'step', source, threshold: condition.atMost, opposite: false };
    const { from, to } = condition;
    return { kind: 'line', source, origin: from, slope: 1 / (to - from), least: 0, most: 1 };
  }

  function termsOf(feature: FeatureOf<'ramps' | 'rules'>): Unstored[] {
    return rulesOf(feature).map((rule) => ({ values: rule.map(factorOf), centre: 0, scale: 1, reach: 1 }));
  }

  return { placesAmong, termsOf };
}

/** `spread` is that of the column itself. */
export function lineTerm(
  { input, cells }: Learned,
  { from = -Infinity, to = Infinity }: { from?: number; to?: number },
  spread: Spread,
): Unstored {
  const { minimum, maximum } = input as NumberInput;
  const [least, centre, greatest] = [minimum, spread.centre, maximum].map((x) => Math.min(to, Math.max(from, x)));
  const scale = Math.min(spread.scale, greatest - least) || 1;
  return {
    values: [{ kind: 'line', source: cells as NumberCells, origin: 0, slope: 1, least: from, most: to }],
    centre,
    scale,
    reach: Math.max(greatest - centre, centre - least) / scale,
  };
}
