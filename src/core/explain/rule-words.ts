// What a rule says, in full words.
import { featureColumns } from '../design/features';
import { list } from '../format';
import type { Condition } from '../options/options';
import { alternatives } from '../options/values';
import type { Input, NumberInput } from '../results/recipe';
import { valueText } from './words';

/** A sentence names this many levels, and counts the rest. */
const LEVELS_NAMED = 8;

function someOf(levels: string[]): string {
  const more = levels.length - LEVELS_NAMED;
  return alternatives(more > 1 ? [...levels.slice(0, LEVELS_NAMED), `one of ${more} more`] : levels);
}

/** Where a condition holds in full. A step's threshold keeps all its digits, since it decides a row. */
function holding(condition: Condition, input: Input): string {
  if ('above' in condition) return `is above ${condition.above}`;
  if ('atMost' in condition) return `is ${condition.atMost} or less`;
  if ('levels' in condition) return `is ${someOf(condition.levels)}`;
  if ('except' in condition) return `is not ${someOf(condition.except)}`;
  if ('missing' in condition) return condition.missing ? 'is missing' : 'is not missing';
  return `is ${valueText(condition.to, input as NumberInput)} or ${condition.from < condition.to ? 'more' : 'less'}`;
}

/** `outcome` is what follows where the rule holds, such as "the odds that y = 1 are 12% higher". */
export function ruleSentence(rule: Condition[], inputs: Map<string, Input>, outcome: string, alone: boolean): string {
  const places = rule.map((condition) => `${condition.column} ${holding(condition, inputs.get(condition.column)!)}`);
  const ends = rule.flatMap((condition) => {
    if (!('from' in condition)) return [];
    const { column, from, to } = condition;
    return `${column} ${from < to ? 'falls' : 'rises'} to ${valueText(from, inputs.get(column) as NumberInput)}`;
  });
  const columns = featureColumns({ kind: 'rules', rules: [rule] });
  const rest = alone
    ? ''
    : `, on top of what ${list(columns)} ${columns.length > 1 ? 'do' : 'does'} through other terms`;
  const fading = ends.length > 0 ? ` This fades evenly to nothing as ${ends.join(', or as ')}.` : '';
  return `Where ${places.join(' and ')}, ${outcome}${rest}.${fading}`;
}
