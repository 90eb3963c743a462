// The derived features that a draft's rules stand for: one for each set of columns.
import { groupBy } from '../math/group-by';
import { sum } from '../math/vector';
import type { Condition } from '../options/options';
import type { Axis } from './axes';
import type { Cut, Rule } from './draft';
import type { StrengthOf, Drafted } from './part-features';
import { RULE_VARIANCE } from './rules';

function conditionOf(cut: Cut, { column, kind, edges, values, levels }: Axis): Condition {
  if ('bins' in cut) {
    const listed = cut.bins.toSorted((a, b) => a - b).map((bin) => levels[bin]);
    return cut.except ? { column, except: listed } : { column, levels: listed };
  }
  const { from, to } = cut;
  if (kind === 'missing') return { column, missing: to > from };
  // A new level counts as the commoner of two, as it does in the column's own term.
  if (kind === 'category') return to > from ? { column, levels: [levels[1]] } : { column, except: [levels[1]] };
  if (Math.abs(to - from) > 1) return { column, from: values[from], to: values[to] };
  return to > from ? { column, above: edges[from] } : { column, atMost: edges[to] };
}

const inOrder = (cuts: Cut[]) => cuts.toSorted((a, b) => a.axis - b.axis);

export const columnsOfCuts = (cuts: Cut[], axes: Axis[]) => [
  ...new Set(inOrder(cuts).map(({ axis }) => axes[axis].column)),
];

/** Each lists its rules from the one that gained most. */
export function featuresOfRules(rules: Rule[], axes: Axis[], strengthOf: StrengthOf): Drafted[] {
  const conditionsOf = ({ cuts }: Rule) => inOrder(cuts).map((cut) => conditionOf(cut, axes[cut.axis]));
  const byColumns = groupBy(
    rules.toSorted((a, b) => b.gain - a.gain),
    ({ cuts }) => JSON.stringify(columnsOfCuts(cuts, axes)),
  );
  return [...byColumns.values()].map((own) => {
    // A rule that was found twice is one term, and the feature as a whole gets the variance that is so lost.
    const distinct = [...groupBy(own, (rule) => JSON.stringify(conditionsOf(rule))).values()];
    const strength = strengthOf((RULE_VARIANCE * own.length) / distinct.length);
    return {
      feature: { kind: 'rules', rules: distinct.map(([rule]) => conditionsOf(rule)), searched: true, strength },
      slopes: own[0].coefficients.map((_, vector) =>
        distinct.map((same) => sum(same.map(({ coefficients }) => coefficients[vector]))),
      ),
    };
  });
}
