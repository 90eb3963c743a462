// Classes that seem to have an order, and ordered classes whose odds are not proportional.
import { familyFor, familyOf } from '../../family/response';
import { isPenalised } from '../../fit/plan';
import { list } from '../../format';
import { testProportionalOdds } from '../../inference/proportional-odds';
import { inOrder, setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { naturalOrder } from '../../selection/order';
import type { Evidence } from '../evidence';
import { MOST_NAMES, onHeaders } from '../marks';

export function orderedClasses({ selection: { table, target }, options }: Evidence): Finding[] {
  if (!target || familyFor(target).name !== 'softmax' || options.penalty === 'firth') return [];
  const order = naturalOrder(target.classes);
  if (!order) return [];
  const { name } = target.column;
  return [
    {
      code: 'ordered',
      severity: 'info',
      message: `The classes of ${name} look ordered (${list(order, MOST_NAMES)}), but each was modelled by itself. In order they need only one effect for each term.`,
      ...onHeaders(table, [name]),
      fixes: [inOrder(name, order)],
    },
  ];
}

/** The chance of any false alarm on a table. */
const FALSE_ALARM = 0.01;
/** In log-odds for a standard deviation: less than this between two cuts does not matter, however certain it is. */
const CLEAR_GAP = 0.15;

export function unequalOdds({ team, fit }: Evidence): Finding[] {
  if (!fit || !familyOf(fit.problem).sharesSlopes || fit.outcome !== 'converged' || isPenalised(fit.plan)) return [];
  const tests = testProportionalOdds(team, fit);
  const names = tests
    .filter(({ pValue, gap }) => pValue < FALSE_ALARM / tests.length && gap >= CLEAR_GAP)
    .map(({ column }) => column);
  if (names.length === 0) return [];
  const { table, target } = fit.plan.selection;
  return [
    {
      code: 'unequal-odds',
      severity: 'warning',
      message: `The effect of ${list(names)} differs from one step of ${target.column.name} to the next, so one odds ratio for all the steps misleads.`,
      ...onHeaders(table, names),
      fixes: [setting('Model each class by itself (softmax)', { ordinal: null })],
    },
  ];
}
