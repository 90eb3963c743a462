// Terms that are exact combinations of earlier ones. Those that equal the same thing are one finding.
import { equation, rightSide, termText } from '../../collinearity/equations';
import type { Dependency } from '../../fit/dependency';
import { isPenalised } from '../../fit/plan';
import { counted, list } from '../../format';
import { groupBy } from '../../math/group-by';
import { leaveOut } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Evidence } from '../evidence';
import { columnsOfTerms, MOST_NAMES, MOST_PLACES, onHeaders } from '../marks';

/** The text of a sum is rounded and may be cut short, so it cannot tell two apart. */
const sumKey = ({ constant, parts }: Dependency) =>
  [constant.toPrecision(9), ...parts.map(({ term, weight }) => `${term.index}:${weight.toPrecision(9)}`)].join();

function message(group: Dependency[], kept: boolean): string {
  const [first] = group;
  const names = list(
    group.map(({ term }) => termText(term)),
    MOST_NAMES,
  );
  const fact = group.length === 1 ? equation(first) : `${names} all equal ${rightSide(first)}`;
  if (kept) return `${fact}. The penalty shares one effect among them.`;
  if (group.length > 1) return `${counted(group.length, 'term')} were left out as redundant: ${fact}.`;
  return `${fact}, so ${first.term.level === null ? names : 'that level'} was left out as redundant.`;
}

export function redundantTerms({ selection: { table }, outline, collinearity: { redundant } }: Evidence): Finding[] {
  const { design } = outline.regressors;
  const kept = isPenalised(outline);
  if (!redundant.length) return [];
  const remaining = new Set(kept ? [] : columnsOfTerms(design, design.terms));
  return Array.from(groupBy(redundant, sumKey).values(), (group): Finding => {
    const columns = columnsOfTerms(
      design,
      group.map(({ term }) => term),
    );
    const sources = columnsOfTerms(
      design,
      group[0].parts.map(({ term }) => term),
    ).filter((name) => !columns.includes(name));
    // A category that loses one level still has the others to offer, and nothing is wrong with it.
    const whole = group.every(({ term }) => term.level === null) || !columns.some((name) => remaining.has(name));
    const spare = whole && !kept && group.every(({ term }) => design.recipe.features[term.feature!].kind === 'column');
    return {
      code: 'redundant',
      severity: spare ? 'warning' : 'info',
      message: message(group, kept),
      more: 'More terms are redundant',
      ...onHeaders(table, columns),
      related: onHeaders(table, sources.slice(0, MOST_PLACES)).places.map((place, i) => ({
        ...place,
        message: `${sources[i]} is on the other side of the equation.`,
      })),
      fixes: spare ? [leaveOut(columns), ...sources.slice(0, 3).map((name) => leaveOut([name]))] : [],
    };
  });
}
