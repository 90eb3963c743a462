// What Improve did, in plain words.
import { pooledColumns } from '../design/features';
import { counted, list } from '../format';
import { groupBy } from '../math/group-by';
import { columnsOf } from '../options/derived-rules';
import type { Change, Condition, Derived } from '../options/options';
import { conditionName } from '../options/rule-names';
import { stepKey, stepOf, type Step } from '../options/searched';
import type { Model } from '../results/model';
import type { Result } from '../results/report';

export interface StepInWords {
  kind: Step['kind'] | 'dropped' | 'filled';
  columns: string[];
  title: string;
  /** By how much it lowered the held-out log loss. Null where that is part of the penalty's gain. */
  gain: number | null;
  /** The change that takes it out, if one does. */
  remove: Change | null;
}

function conditionInWords(condition: Condition): string {
  const { column } = condition;
  if ('above' in condition) return `${column} above ${condition.above}`;
  if ('atMost' in condition) return `${column} at most ${condition.atMost}`;
  if (!('from' in condition)) return conditionName(condition);
  // A ramp holds more and more between its ends, which in a title would read as a range. The chart shows them.
  return `${condition.to > condition.from ? 'high' : 'low'} ${column}`;
}

function titleOf(features: Derived[]): string {
  const [first] = features;
  const [column] = columnsOf(first);
  if (first.kind === 'levels') return `${counted(first.levels.length, 'level')} of ${column} set apart from the rest`;
  if (first.kind !== 'rules')
    return features.some(({ kind }) => kind === 'ramps') ? `a curve for ${column}` : `the logarithm of ${column}`;
  // The search lists a feature's rules from the one that gained most.
  const [[lead, ...partners], ...others] = first.rules.map((rule) => rule.map(conditionInWords));
  const rule =
    columnsOf(first).length > 1
      ? `${lead} together with ${partners.join(' and ')}`
      : `a step for ${[lead, ...partners].join(' and ')}`;
  return others.length > 0 ? `${rule}, and ${counted(others.length, 'more rule')} like it` : rule;
}

/** The steps that are still in the options, the largest gain first. Those of a column that is left out lie dormant. */
export function stepsInWords(
  { options, recipe }: Pick<Model, 'options' | 'recipe'>,
  filled: string[] = [],
): StepInWords[] {
  const { search, derived, exclude } = options;
  if (!search) return [];
  const features = groupBy(derived.filter(stepOf), (feature) => stepKey(stepOf(feature)!));
  const excluded = new Set(exclude);
  const pooled = new Set(pooledColumns(recipe));
  const steps = search.steps.flatMap(({ kind, columns, gain = null }): StepInWords[] => {
    if (kind === 'penalty')
      return [{ kind, columns, gain, title: 'a ridge penalty, with a strength for each feature', remove: null }];
    const own = features.get(stepKey({ kind, columns }));
    if (!own || columns.some((name) => excluded.has(name))) return [];
    // With every level but one set apart, the column has just its plain terms.
    if (kind === 'levels' && !pooled.has(columns[0])) return [];
    return [{ kind, columns, gain, title: titleOf(own), remove: { kind: 'removeStep', step: kind, columns } }];
  });
  const dropped = search.dropped.filter((name) => excluded.has(name));
  if (dropped.length > 0) {
    const title = `without ${list(dropped)}, which added nothing`;
    steps.push({ kind: 'dropped', columns: dropped, title, gain: null, remove: { kind: 'use', columns: dropped } });
  }
  if (filled.length > 0)
    steps.push({
      kind: 'filled',
      columns: filled,
      title: `the missing cells of ${list(filled)} filled`,
      gain: null,
      remove: null,
    });
  return steps;
}

/** The same for a run, which knows the columns that had missing cells. */
export function stepsOfRun({ model, report }: Result): StepInWords[] {
  if (!model.options.search) return [];
  const inputs = new Set(model.recipe.inputs.map(({ name }) => name));
  const filled = report.table.columns.filter(({ name, missing }) => missing > 0 && inputs.has(name));
  return stepsInWords(model, model.options.missing === 'fill' ? filled.map(({ name }) => name) : []);
}
