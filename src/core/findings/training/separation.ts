import { familyFor } from '../../family/response';
import type { Fit } from '../../fit/fit';
import { isPenalised } from '../../fit/plan';
import { leaveOut, setting } from '../../options/fixes';
import type { Options } from '../../options/options';
import { USE_RIDGE, type Finding } from '../../results/finding';
import { SITE_NAME } from '../../selection/column-words';
import { wordsOf } from '../../selection/names';
import { rowPlace } from '../../table/table';
import type { Evidence } from '../evidence';
import { columnsOfCause, onHeaders } from '../marks';
import { groupingBy } from './groups';
import { describeCause, MOST_LEVELS } from './separation-wording';

/** Of a large set of columns, only the weightiest are marked and offered for leaving out. */
const MOST_COLUMNS = 3;

const USE_FIRTH = setting("Use Firth's method", { penalty: 'firth' });

function consequence(fit: Fit | undefined, { solver }: Options): string {
  const fact = 'No maximum-likelihood estimate exists';
  if (!fit) return `${fact}.`;
  if (fit.plan.method === 'ml') return `${fact}, so the fit cannot converge without a penalty.`;
  if (isPenalised(fit.plan)) return `${fact}, so a ridge penalty was used.`;
  const replaced =
    solver !== 'auto' && solver !== fit.solver ? `, with the solver ${fit.solver} in place of ${solver}` : '';
  return `${fact}, so Firth's method was used${replaced}.`;
}

/** What follows from separation is said once. Under a penalty that was not chosen for it, it is harmless. */
export function separatedClasses({ selection, options, outline, fit }: Evidence): Finding[] {
  const { table, target, inputs, groups } = selection;
  if (!target || !outline.separation) return [];
  const { design, causes } = outline.separation;
  const stuck = fit?.plan.method === 'ml';
  const remedy = stuck && familyFor(target).hasLeverage ? USE_FIRTH : USE_RIDGE;
  return causes.map((cause, i): Finding => {
    const columns = columnsOfCause(design, cause);
    const weightiest = columns.slice(0, MOST_COLUMNS);
    const levels = cause.kind === 'levels' ? cause.levels.slice(0, MOST_LEVELS) : [];
    const column = inputs.find(({ name }) => name === columns[0]);
    // Leaving out one column seldom ends a separation by many, and costs too much for a few levels.
    const wantsRidge =
      fit?.plan.method === 'firth' && (columns.length > MOST_COLUMNS || (cause.kind === 'levels' && !cause.complete));
    const remedies = stuck || wantsRidge ? [remedy] : [];
    const isSite = cause.kind === 'levels' && !groups && inputs.length > 1 && SITE_NAME.test(wordsOf(columns[0]));
    return {
      code: 'separation',
      severity: stuck ? 'error' : 'warning',
      message: describeCause(target, design, cause, columns) + (i === 0 ? ` ${consequence(fit, options)}` : ''),
      more: 'Also separating the classes',
      ...onHeaders(table, weightiest),
      columns,
      related: levels.map(({ row }) => ({
        ...rowPlace(table, row, column),
        message: 'The first row of such a level.',
      })),
      fixes: [
        ...remedies,
        ...(isSite ? [groupingBy(columns[0])] : []),
        ...(inputs.length > 1 ? weightiest.map((name) => leaveOut([name])) : []),
      ],
    };
  });
}
