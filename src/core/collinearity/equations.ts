// Exact dependencies as text, in the file's units: `fahrenheit = 1.8 × celsius + 32`.
import type { DesignTerm } from '../design/design';
import type { Dependency } from '../fit/dependency';

/** A longer sum is cut short. */
const MOST_PARTS = 8;

/** An indicator's name has an equals sign of its own, so it goes in brackets. */
export const termText = ({ name, level }: DesignTerm): string => (level === null ? name : `[${name}]`);

export function rightSide({ constant, parts }: Dependency): string {
  const items = parts.slice(0, MOST_PARTS).map(({ term, weight }) => {
    const size = String(Math.abs(weight));
    return { negative: weight < 0, text: size === '1' ? termText(term) : `${size} × ${termText(term)}` };
  });
  if (parts.length > MOST_PARTS) items.push({ negative: false, text: `… (${parts.length - MOST_PARTS} more)` });
  const fixed = { negative: constant < 0, text: String(Math.abs(constant)) };
  if (!items.length || (constant > 0 && items[0].negative)) items.unshift(fixed);
  else if (constant !== 0) items.push(fixed);
  const sum = items.map(({ negative, text }, i) => (i ? (negative ? ' − ' : ' + ') : negative ? '−' : '') + text);
  return sum.join('');
}

export const equation = (dependency: Dependency): string => `${termText(dependency.term)} = ${rightSide(dependency)}`;
