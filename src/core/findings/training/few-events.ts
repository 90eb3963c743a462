// The rule of thumb of ten rows of the rarest class for each term.
import { familyFor } from '../../family/response';
import { hasTarget, isPenalised } from '../../fit/plan';
import { count, counted } from '../../format';
import { sum } from '../../math/vector';
import { USE_RIDGE, type Finding } from '../../results/finding';
import { casesByClass } from '../../selection/cases';
import type { Selection } from '../../selection/selection';
import type { Evidence } from '../evidence';
import { haveWords, onHeaders, outcomeText } from '../marks';
import { rarestClass } from './rare-class';

const EVENTS_PER_TERM = 10;

/** Ordered classes share their slopes, so it is the rows outside the commonest class that count. */
function limitingCases(selection: Selection): { cases: number; which: string } {
  const { target } = selection;
  const { name } = target.column;
  if (familyFor(target).sharesSlopes) {
    const all = casesByClass(selection);
    const cases = sum(all) - Math.max(...all);
    return { cases, which: `${counted(cases, 'row is', 'rows are')} outside the commonest class of ${name}` };
  }
  const { label, cases } = rarestClass(selection);
  return { cases, which: `${counted(cases, ...haveWords(target))} ${outcomeText(target, label)}` };
}

export function fewEvents({ selection, outline }: Evidence): Finding[] {
  if (!hasTarget(selection) || isPenalised(outline)) return [];
  const { table, target } = selection;
  const terms = outline.regressors.design.terms.length - 1;
  const { cases: events, which } = limitingCases(selection);
  const wanted = EVENTS_PER_TERM * terms;
  if (events >= wanted) return [];
  const { name } = target.column;
  return [
    {
      code: 'few-events',
      severity: events < wanted / 2 ? 'warning' : 'info',
      message:
        `Only ${which}, and ${counted(terms, 'term calls', 'terms call')} ` +
        `for about ${count(wanted)}. The coefficients may be too large and unsteady.`,
      ...onHeaders(table, [name]),
      fixes: [USE_RIDGE],
    },
  ];
}
