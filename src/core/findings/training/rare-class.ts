// Among three or more labels, one that only a few rows have is probably a slip of the keyboard.
import { hasTarget } from '../../fit/plan';
import { counted } from '../../format';
import { inOrder, leaveOutClass } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { asCases, casesByClass } from '../../selection/cases';
import { naturalOrder } from '../../selection/order';
import { weighCodes } from '../../selection/rows';
import type { Selection } from '../../selection/selection';
import { asCategory } from '../../table/as-category';
import { cellText, firstRows, rowPlace } from '../../table/table';
import type { Evidence } from '../evidence';

const FEW_ROWS = 5;
/** Among so many classes in an order, a rare one is the tail of a scale. */
const FEWEST_GRADES = 5;

interface Label {
  label: string;
  cases: number;
}

function classesOf(selection: Selection): Label[] {
  return casesByClass(selection).map((cases, i) => ({ label: selection.target.classes[i], cases }));
}

/** The labels that the baseline is made of, where it is all but one of them. */
function pooledLabels(selection: Selection): Label[] {
  const { column, pooled } = selection.target;
  if (pooled.length === 0 || column.kind === 'text') return [];
  const labels = column.kind === 'number' ? asCategory(column) : column;
  const cases = weighCodes(labels, asCases(selection));
  return pooled.map(({ label }) => ({ label, cases: cases[labels.levels.indexOf(label) + 1] }));
}

function rareLabels(selection: Selection, classes: Label[]): Label[] {
  // A grade that few rows have is no typo, and it borrows its slopes from the others.
  if (selection.target.family === 'ordinal') return [];
  const pooled = pooledLabels(selection);
  const largest = Math.max(...classes.map(({ cases }) => cases));
  // The model has to be left with two labels.
  const [labels, spare] = pooled.length > 0 ? [pooled, pooled.length - 1] : [classes, classes.length - 2];
  const rare = labels.filter(({ cases }) => cases <= FEW_ROWS && cases * 10 <= largest);
  return rare.sort((a, b) => a.cases - b.cases).slice(0, spare);
}

/** The smallest class that is not a probable typo. */
export function rarestClass(selection: Selection): Label {
  const classes = classesOf(selection);
  const typos = new Set(rareLabels(selection, classes).map(({ label }) => label));
  return classes
    .filter(({ label }) => !typos.has(label))
    .reduce((rarest, next) => (next.cases <= rarest.cases ? next : rarest));
}

export function rareClasses({ selection, options }: Evidence): Finding[] {
  if (!hasTarget(selection)) return [];
  const { table, target } = selection;
  const { column } = target;
  const order =
    target.classes.length >= FEWEST_GRADES && options.penalty !== 'firth' ? naturalOrder(target.classes) : null;
  const verdict = order ? 'too few to model by itself' : 'probably a typo, and too few to model';
  return rareLabels(selection, classesOf(selection)).map(({ label, cases }): Finding => ({
    code: 'rare-class',
    severity: 'warning',
    message: `${column.name} is "${label}" in only ${counted(cases, 'row')}: ${verdict}.`,
    more: 'More classes have only a few rows',
    columns: [column.name],
    places: firstRows(table, (row) => cellText(column, row) === label, cases).map((row) =>
      rowPlace(table, row, column),
    ),
    fixes: [...(order ? [inOrder(column.name, order)] : []), leaveOutClass(column.name, label)],
  }));
}
