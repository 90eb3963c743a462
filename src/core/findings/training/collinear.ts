import type { Inflation } from '../../collinearity/study';
import { count, list, significant } from '../../format';
import { SEVERE } from '../../limits';
import { leaveOut } from '../../options/fixes';
import type { Finding, Fix } from '../../results/finding';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';

function message({ name, vif, degreesOfFreedom, perTerm, partners, flipped }: Inflation): string {
  const figure =
    degreesOfFreedom === 1
      ? `VIF ${significant(vif)}`
      : `VIF ${significant(vif)}, or ${significant(perTerm)} for each of its ${count(degreesOfFreedom)} terms`;
  const whose = flipped[0] === name ? 'Its sign' : `The sign of ${list(flipped, 3)}`;
  const flip = flipped.length ? ` ${whose} is the opposite of its effect alone.` : '';
  return `${name} is collinear with ${list(partners)} (${figure}), so their effects are hard to tell apart.${flip}`;
}

export function collinearColumns({ selection: { table }, collinearity: { columns, view } }: Evidence): Finding[] {
  const groups = new Map(view?.groups.flatMap((group) => group.columns.map((name) => [name, group] as const)));
  return columns
    .filter(({ partners }) => partners.length)
    .sort((a, b) => b.perTerm - a.perTerm)
    .map((column): Finding => {
      const { name, partners } = column;
      const fixes: Fix[] = [leaveOut([name]), leaveOut([partners[0]])];
      const group = groups.get(name);
      if (group && group.columns.length > 2) {
        const others = group.columns.filter((other) => other !== group.representative);
        fixes.push({
          ...leaveOut(others),
          title: `Keep only ${group.representative} of these ${count(group.columns.length)} columns`,
        });
      }
      return {
        code: 'collinear',
        severity: column.perTerm >= SEVERE ? 'warning' : 'info',
        message: message(column),
        more: 'Also collinear',
        ...onHeaders(table, [name]),
        related: onHeaders(table, partners).places.map((place, i) => ({
          ...place,
          message: `${partners[i]} helps to predict ${name}.`,
        })),
        fixes,
      };
    });
}
