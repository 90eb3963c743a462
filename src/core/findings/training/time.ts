// The column that orders the rows in time, and what the later rows show.
import { counted, significant } from '../../format';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Scores } from '../../results/model';
import { rowPlace } from '../../table/table';
import type { Evidence, Outcome } from '../evidence';
import { MOST_PLACES, onHeaders } from '../marks';

export function timeColumn({ file: { table }, time, options }: Evidence): Finding[] {
  if (!time?.dates) return [];
  const { column, dates, others } = time;
  const common = { code: 'time', ...onHeaders(table, [column.name]) };
  const findings: Finding[] = [];
  if (dates.ambiguous) {
    findings.push({
      ...common,
      severity: 'warning',
      message: `No date in ${column.name} shows whether the day or the month comes first, so the model was not judged on later rows.`,
      fixes: [
        setting('The day comes first', { dateOrder: 'day-first' }),
        setting('The month comes first', { dateOrder: 'month-first' }),
      ],
    });
  }
  if (dates.unreadable.length > 0) {
    findings.push({
      ...common,
      severity: 'warning',
      message: `${counted(dates.unreadable.length, 'cell')} of ${column.name} could not be read as a date. Those rows are still used, but not to judge the model on later rows.`,
      places: dates.unreadable
        .slice(0, MOST_PLACES)
        .map((row) => ({ ...rowPlace(table, row, column), message: 'This is not a date.' })),
      fixes: [],
    });
  }
  if (others.length > 0 && options.folds > 0) {
    findings.push({
      ...common,
      severity: 'info',
      message: `The rows were put in order of ${column.name}, the first of several date columns, to judge the model on later rows.`,
      fixes: [
        ...others.slice(0, 5).map(({ name }) => setting(`Order the rows by ${name}`, { time: name })),
        setting('Do not order the rows', { time: false }),
      ],
    });
  }
  return findings;
}

export function drift({ model: { forward, validation, options }, table, noForward }: Outcome): Finding[] {
  if (noForward !== null) {
    return [
      {
        code: 'time',
        severity: 'info',
        columns: [],
        places: [],
        message: `The model was not judged on later rows. ${noForward}`,
        fixes: options.time ? [] : [setting('Do not order the rows', { time: false })],
      },
    ];
  }
  if (!forward?.drift || !validation) return [];
  const figures = ({ auc, logLoss }: Scores) =>
    `${auc === null ? '' : `an AUC of ${significant(auc)} and `}a log loss of ${significant(logLoss)}`;
  return [
    {
      code: 'drift',
      severity: 'warning',
      message:
        `The pattern changes with ${forward.column}. Fitted on the earlier rows, the model has ${figures(forward)} on those from ${forward.from} on, ` +
        `against ${figures(validation)} on random folds. Expect the first of these on new rows.`,
      ...onHeaders(table, [forward.column]),
      fixes: [],
    },
  ];
}
