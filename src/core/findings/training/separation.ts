import type { Design } from '../../design/design';
import type { Fit } from '../../fit/fit';
import type { Cause } from '../../fit/separation/separation';
import type { Options } from '../../options/options';
import { USE_RIDGE, type Finding, type Fix } from '../../results/finding';
import type { Selection } from '../../selection/selection';
import { rowPlace } from '../../table/table';
import { columnsOfCause, leaveOut, onHeaders } from '../marks';
import { evidence, MOST_LEVELS } from './separation-evidence';

/** Of a large set of columns, only the weightiest are marked and offered for leaving out. */
const MOST_COLUMNS = 3;

const USE_FIRTH: Fix = { title: "Use Firth's method", change: { kind: 'set', options: { penalty: 'firth' } } };

function consequence(fit: Fit | undefined, { solver }: Options): string {
  const fact = 'No maximum-likelihood estimate exists';
  if (!fit) return `${fact}.`;
  if (fit.method === 'ml') return `${fact}, so the fit cannot converge without a penalty.`;
  if (fit.method !== 'firth') return `${fact}, so a ridge penalty was used.`;
  const replaced =
    solver !== 'auto' && solver !== fit.solver ? `, with the solver ${fit.solver} in place of ${solver}` : '';
  return `${fact}, so Firth's method was used${replaced}.`;
}

/** The causes' terms are those of `design`. What follows from separation is said once. */
export function separation(
  { table, target, inputs }: Selection,
  design: Design,
  causes: Cause[],
  options: Options,
  fit?: Fit,
): Finding[] {
  const stuck = fit?.method === 'ml';
  const remedy = stuck && target.classes.length === 2 ? USE_FIRTH : USE_RIDGE;
  return causes.map((cause, i): Finding => {
    const columns = columnsOfCause(design, cause);
    const weightiest = columns.slice(0, MOST_COLUMNS);
    const levels = cause.kind === 'levels' ? cause.levels.slice(0, MOST_LEVELS) : [];
    const column = inputs.find(({ name }) => name === columns[0]);
    // Leaving out one column seldom ends a separation by many, and costs too much for a few levels.
    const wantsRidge =
      fit?.method === 'firth' && (columns.length > MOST_COLUMNS || (cause.kind === 'levels' && !cause.complete));
    const remedies = stuck || wantsRidge ? [remedy] : [];
    return {
      code: 'separation',
      severity: stuck ? 'error' : 'warning',
      message: evidence(target, design, cause, columns) + (i === 0 ? ` ${consequence(fit, options)}` : ''),
      ...onHeaders(table, weightiest),
      columns,
      related: levels.map(({ row }) => ({
        ...rowPlace(table, row, column),
        message: 'The first row of such a level.',
      })),
      fixes: [...remedies, ...(inputs.length > 1 ? weightiest.map((name) => leaveOut([name])) : [])],
    };
  });
}
