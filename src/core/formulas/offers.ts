// The fixes that write a formula for the user.
import { counted } from '../format';
import { LIMITS } from '../limits';
import { evenSpread } from '../math/even-spread';
import type { Fix } from '../results/finding';
import { readDate } from '../table/dates';
import { labelKey } from '../table/labels';
import { NO_DATE } from '../table/stamps';
import type { CategoryColumn, Column, NumberColumn, Table } from '../table/table';
import { freeName, writtenName, writtenText } from './words';

const JUDGED_ROWS = 10_000;

/** The number with the fewest digits that leaves about `share` of the sorted values below it, and some on each side. */
function roundCut(sorted: Float64Array, share: number): number | undefined {
  const exact = sorted[Math.floor(share * sorted.length)];
  const cut = exact > sorted[0] ? exact : sorted.find((value) => value > exact);
  if (cut === undefined) return undefined;
  const below = (edge: number) => sorted.filter((value) => value < edge).length / sorted.length;
  const isNear = (edge: number) =>
    Math.abs(below(edge) - below(cut)) <= 0.05 && edge > sorted[0] && edge <= sorted.at(-1)!;
  return Array.from({ length: 15 }, (_, digits) => Number(cut.toPrecision(digits + 1))).find(isNear) ?? cut;
}

/** Targets that say whether a measurement is in its upper half, or its top quarter. */
export function atLeastOffers(table: Table, { name, values }: NumberColumn): { formula: string; fix: Fix }[] {
  const judged = evenSpread(values, JUDGED_ROWS);
  const sorted = judged.filter((value) => !Number.isNaN(value)).sort();
  const cuts = new Set([0.5, 0.75].flatMap((share) => roundCut(sorted, share) ?? []));
  return Array.from(cuts, (cut) => {
    const formula = `${writtenName(name)} >= ${cut}`;
    // The cut is not in the name, which then stays true when the formula is edited.
    const own = freeName(`high ${name}`, table.columns);
    const change = { kind: 'compute', name: own, formula, as: 'target' } as const;
    return { formula, fix: { title: `Predict whether ${name} is at least ${cut}`, change } };
  });
}

/** The parts that are offered. One that comes round again, as December leads to January, is a category. */
const DATE_PARTS = { year: 'number', month: 'category', weekday: 'category', hour: 'category' } as const;

/** `formulas` are those that the options have already. */
export function datePartOffers(table: Table, column: Column, formulas: string[]): Fix[] {
  const cells = column.kind === 'category' ? column.levels.slice(0, 100) : [];
  // A time of day by itself is no date.
  if (column.madeOf || (cells.length > 0 && !cells.some((cell) => readDate(cell) !== NO_DATE))) return [];
  const hasTimes = column.kind === 'text' || cells.some((cell) => /:\d\d/.test(cell) && !/\D00:00/.test(cell));
  return Object.entries(DATE_PARTS).flatMap(([part, type]): Fix[] => {
    const formula = `${part}(${writtenName(column.name)})`;
    if (formulas.includes(formula) || (part === 'hour' && !hasTimes)) return [];
    const name = freeName(`${column.name} ${part}`, table.columns);
    const as = type === 'category' ? type : undefined;
    return [{ title: `Use the ${part} of ${column.name}`, change: { kind: 'compute', name, formula, as } }];
  });
}

/** The formula lists the levels that stay while they are no more than this, so that a new level is pooled too. */
const LISTED_LEVELS = 40;

/** A column in place of this one, whose levels of under `enough` rows are one. The next rarest join them until they have that many. */
export function poolOffer(table: Table, column: CategoryColumn, counts: number[], enough: number): Fix[] {
  const rarestFirst = [...counts.keys()].filter((code) => counts[code] > 0).sort((a, b) => counts[a] - counts[b]);
  let [pooled, rows] = [0, 0];
  while (pooled < rarestFirst.length && (rows < enough || counts[rarestFirst[pooled]] < enough))
    rows += counts[rarestFirst[pooled++]];
  const levelsOf = (codes: number[]) => codes.sort((a, b) => a - b).map((code) => column.levels[code]);
  const [rare, common] = [rarestFirst.slice(0, pooled), rarestFirst.slice(pooled)].map(levelsOf);
  if (common.length === 0 || column.dates || (column.numeric && common.length > LISTED_LEVELS)) return [];

  const own = writtenName(column.name);
  const other = writtenText(common.some((level) => labelKey(level) === 'other') ? 'Rare levels' : 'Other');
  const isIn = (levels: string[]) => `${own} in (${levels.map(writtenText).join(', ')})`;
  const formula = column.numeric
    ? `if(${common.map((level) => `${own} == ${level}, ${writtenText(level)}`).join(', ')}, ${other})`
    : common.length <= Math.max(LISTED_LEVELS, rare.length)
      ? `if(${isIn(common)}, ${own}, ${other})`
      : `if(${isIn(rare)}, ${other}, ${own})`;
  if (formula.length > LIMITS.formulaLength) return [];
  const name = freeName(`${column.name} pooled`, table.columns);
  const title = `Pool the ${counted(pooled, 'rarest level')} of ${column.name}`;
  return [{ title, change: { kind: 'compute', name, formula, insteadOf: column.name } }];
}
