// A straight boundary in words: its log-odds set equal to a level, and then solved for one column.
import { significant } from '../../../src/core/format';
import type { Line } from '../../../src/core/results/on-request';

const DIGITS = 4;

/** "−25.16 + 0.2062 × exam1", without the parts that are 0. */
function sumText(parts: [weight: number, column?: string][]): string {
  const texts = parts
    .filter(([weight]) => weight !== 0)
    .map(([weight, column], at) => {
      const sign = at === 0 ? (weight < 0 ? '−' : '') : weight < 0 ? '− ' : '+ ';
      return `${sign}${significant(Math.abs(weight), DIGITS)}${column === undefined ? '' : ` × ${column}`}`;
    });
  return texts.join(' ') || '0';
}

export function equationsOf({ constant, across, up, level }: Line, x: string, y: string): [string, string] {
  const solved =
    up === 0
      ? `${x} = ${sumText([[(level - constant) / across]])}`
      : `${y} = ${sumText([[(level - constant) / up], [-across / up, x]])}`;
  return [`${sumText([[constant], [across, x], [up, y]])} = ${sumText([[level]])}`, solved];
}
