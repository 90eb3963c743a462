// Among three or more labels, one that only a few rows have is probably a slip of the keyboard.
import { counted } from '../../format';
import type { Finding } from '../../results/finding';
import type { Selection, Target } from '../../selection/selection';
import { cellText, rowPlace } from '../../table/table';
import { firstRows } from '../marks';

const FEW_ROWS = 5;

function rareLabels({ classes, counts, pooled }: Target): { label: string; count: number }[] {
  const own = classes.map((label, i) => ({ label, count: counts[i] }));
  const labels = pooled.length ? pooled : own;
  if (!pooled.length && labels.length < 3) return [];
  const largest = Math.max(...own.map(({ count }) => count));
  const rare = labels.filter(({ count }) => count <= FEW_ROWS && count * 10 <= largest);
  // Two classes have to remain.
  return rare.sort((a, b) => a.count - b.count).slice(0, labels.length - (pooled.length ? 1 : 2));
}

/** The smallest class that is not a probable typo. */
export function rarestClass(target: Target): { label: string; count: number } {
  const typos = new Set(rareLabels(target).map(({ label }) => label));
  return target.classes
    .map((label, i) => ({ label, count: target.counts[i] }))
    .filter(({ label }) => !typos.has(label))
    .reduce((rarest, next) => (next.count <= rarest.count ? next : rarest));
}

export function rareClasses({ table, target }: Selection): Finding[] {
  const { column } = target;
  return rareLabels(target).map(({ label, count }): Finding => ({
    code: 'rare-class',
    severity: 'warning',
    message: `${column.name} is "${label}" in only ${counted(count, 'row')}: probably a typo, and too few to model.`,
    columns: [column.name],
    places: firstRows(table, (row) => cellText(column, row) === label, Math.ceil(count)).map((row) =>
      rowPlace(table, row, column),
    ),
    fixes: [
      { title: `Leave out the rows where ${column.name} is "${label}"`, change: { kind: 'leaveOutClass', label } },
    ],
  }));
}
