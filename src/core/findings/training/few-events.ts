// The rule of thumb of ten rows of the rarest class for each term.
import { hasTarget, isPenalised } from '../../fit/plan';
import { count, counted } from '../../format';
import { USE_RIDGE, type Finding } from '../../results/finding';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';
import { rarestClass } from './rare-class';

const EVENTS_PER_TERM = 10;

export function fewEvents({ selection, outline }: Evidence): Finding[] {
  if (!hasTarget(selection) || isPenalised(outline)) return [];
  const { table, target } = selection;
  const terms = outline.regressors.design.terms.length - 1;
  const { label, cases: events } = rarestClass(selection);
  const wanted = EVENTS_PER_TERM * terms;
  if (events >= wanted) return [];
  const { name } = target.column;
  return [
    {
      code: 'few-events',
      severity: events < wanted / 2 ? 'warning' : 'info',
      message:
        `Only ${counted(events, 'row has', 'rows have')} ${name} = ${label}, and ${counted(terms, 'term calls', 'terms call')} ` +
        `for about ${count(wanted)}. The coefficients may be too large and unsteady.`,
      ...onHeaders(table, [name]),
      fixes: [USE_RIDGE],
    },
  ];
}
