// What conditions and rules are called: as terms, in a run's name, and in Setup.
import { count } from '../format';
import type { Condition } from './options';

/** Writes a threshold. */
type Label = (threshold: number) => string;

/** A name lists this many levels, and counts the rest. */
const LEVELS_NAMED = 3;

function levelsName(levels: string[], one: string, many: string): string {
  if (levels.length === 1) return `${one} ${levels[0]}`;
  const named = levels.length > LEVELS_NAMED ? levels.slice(0, LEVELS_NAMED - 1) : levels;
  const more = named.length < levels.length ? ` and ${count(levels.length - named.length)} more` : '';
  return `${many} {${named.join(', ')}${more}}`;
}

export function conditionName(condition: Condition, label: Label = String): string {
  const { column } = condition;
  if ('above' in condition) return `${column} > ${label(condition.above)}`;
  if ('atMost' in condition) return `${column} ≤ ${label(condition.atMost)}`;
  if ('levels' in condition) return `${column} ${levelsName(condition.levels, '=', 'in')}`;
  if ('except' in condition) return `${column} ${levelsName(condition.except, '≠', 'not in')}`;
  if ('missing' in condition) return `${column} ${condition.missing ? 'missing' : 'not missing'}`;
  const { from, to } = condition;
  return `${column} ${from < to ? 'rising' : 'falling'} ${label(from)} to ${label(to)}`;
}

/** `labelOf` gives the way to write a column's thresholds. */
export const ruleName = (rule: Condition[], labelOf?: (column: string) => Label) =>
  rule.map((condition) => conditionName(condition, labelOf?.(condition.column))).join(' and ');
