// What Improve has to say of a run beyond its checks: that nothing helped, and which columns it would not build on.
import { significant } from '../../format';
import { leaveOut } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import type { Improvement } from '../../results/improvement';
import type { Report } from '../../results/report';
import type { Table } from '../../table/table';
import { worstFirst } from '../arrange';
import { onHeaders } from '../marks';

function nothingHelped({ helped, stopped, plain, best }: Improvement): Finding[] {
  if (helped) return [];
  const [found, before] = [best, plain].map(({ logLoss }) => significant(logLoss, 4));
  return [
    {
      code: 'not-improved',
      severity: 'info',
      message:
        `Improve ${stopped ? 'was stopped before it found anything' : 'found nothing'} that helps beyond chance, so the plain model stays. ` +
        `Its held-out log loss is ${before}, and that of the best model found is ${found}.`,
      columns: [],
      places: [],
      fixes: [],
    },
  ];
}

/** `barred` are the columns that tell the target by themselves. */
export function withImprovement(
  report: Report,
  improvement: Improvement,
  table: Table,
  barred: string[],
  target: string,
): Report {
  const leaks = barred.map((name): Finding => ({
    code: 'leak',
    severity: 'warning',
    message:
      `${name} tells ${target} almost perfectly by itself: a probable leak, so Improve built nothing on it. ` +
      'Leave it out if it is not known before the outcome is, and improve again.',
    ...onHeaders(table, [name]),
    fixes: [leaveOut([name]), { title: `Let Improve use ${name}`, change: { kind: 'use', columns: [name] } }],
  }));
  const others = report.findings.filter(
    ({ code, columns }) => code !== 'leak' || !columns.every((name) => barred.includes(name)),
  );
  const offers = others.filter(({ code }) => code !== 'improvable');
  return { ...report, improvement, findings: worstFirst([...leaks, ...nothingHelped(improvement), ...offers]) };
}
