// The rows of totals or averages with which a spreadsheet may start or end.
import { isMissingNumber, isNumber, parseNumber } from './cells';
import type { Fields } from './fields';
import { labelKey } from './labels';

const TOTAL_WORDS =
  'total totals subtotal sum sums overall summe zwischensumme gesamt insgesamt gesamtsumme gesamtergebnis ergebnis ' +
  'somme totale totales totaal suma soma summa razem celkem yhteensä toplam итого всего 合计 总计 小计 合計 総計 小計 합계';
const OTHER_SUMMARY_WORDS = 'count average avg mean mittelwert durchschnitt moyenne promedio media 平均';

function hasWordOf(words: string): (cell: string) => boolean {
  const wanted = new Set(words.split(' '));
  return (cell) =>
    labelKey(cell)
      .split(/[\s:()]+/)
      .some((word) => wanted.has(word));
}

const saysSummary = hasWordOf(`${TOTAL_WORDS} ${OTHER_SUMMARY_WORDS}`);
/** As a level that stands for all the others does: `North Total`, or `All ages`. */
export const saysTotal = hasWordOf(`${TOTAL_WORDS} all both alle ensemble tous todos`);

const MOST_SUMMARY_ROWS = 3;
/** In fewer rows, a number may be the sum of the others by chance. */
const FEWEST_ROWS = 5;
const JUDGED_FIELDS = 200;
const JUDGED_COLUMNS = 12;
const NEAR_ROWS = 50;
/** A spreadsheet adds its numbers before it rounds them for show. */
const ROUNDING = 1e-3;

/** The rows that are summed up: from `start` to before `end`. */
interface Body {
  start: number;
  end: number;
}

/** What the cell of a column in `row` is to those of the body. */
function relation(values: Float64Array, { start, end }: Body, row: number, written: string): 'sum' | 'mean' | null {
  let [sum, count, nonzero] = [0, 0, 0];
  for (let at = start; at < end; at++) {
    if (Number.isNaN(values[at])) continue;
    sum += values[at];
    count++;
    if (values[at] !== 0) nonzero++;
  }
  if (nonzero >= 3 && sum !== 0 && Math.abs(values[row] - sum) <= ROUNDING * Math.abs(sum)) return 'sum';
  const decimals = /[.,](\d+)\D*$/.exec(written)?.[1].length ?? 0;
  const mean = (written.includes('%') && Math.abs(sum) <= count ? 100 * sum : sum) / count;
  return Math.abs(values[row] - mean) <= 10 ** -decimals ? 'mean' : null;
}

/** Whether `row`, whose `cells` are as written, sums up the body. */
function isSummary({ fields, decimal }: Fields, sample: string[][], body: Body, row: number, cells: string[]): boolean {
  const { start, end } = body;
  const isLabel = (cell: string, field: number) =>
    saysSummary(cell) && !sample.slice(start, end).some((others) => others[field] === cell);
  const words = cells.filter((cell) => /[^-\d.]/.test(cell) && !isMissingNumber(cell) && !isNumber(cell));
  const labelled = words.some((word) => isLabel(word, cells.indexOf(word)));
  if (words.length > 1 && !labelled) return false;
  const relations = [];
  for (const { heading, cells: read } of fields) {
    if (read.as !== 'numbers' || Number.isNaN(read.values[row])) continue;
    // An ordinary row is cleared without adding anything up, as its numbers are no larger than some others.
    const isLarge = read.values
      .subarray(Math.max(start, end - NEAR_ROWS), end)
      .every((value) => !(Math.abs(value) >= Math.abs(read.values[row])));
    relations.push(labelled || isLarge ? relation(read.values, body, row, cells[heading.field]) : null);
    if (relations.length === JUDGED_COLUMNS) break;
  }
  const sums = relations.filter((found) => found === 'sum').length;
  if (!labelled)
    return sums > 1 ? sums >= relations.length / 2 : sums === 1 && cells.filter((cell) => cell.trim()).length === 1;
  if (sums > 0) return true;
  const counts = cells.some((cell) => parseNumber(cell, decimal) === end - start);
  return words.length === 1 && (counts || relations.filter(Boolean).length > relations.length / 2);
}

/** The lines of the first and of the last rows, if they sum up the others. `cellsOn` is asked for rising lines. */
export function findTotals(
  fields: Fields,
  sample: string[][],
  cellsOn: (line: number) => string[],
): { above: number[]; below: number[] } | null {
  const { rows, lines } = fields;
  const most = Math.max(0, Math.min(MOST_SUMMARY_ROWS, rows - FEWEST_ROWS));
  const records = (first: number) =>
    Array.from(lines.subarray(first, first + most), (line, at) => ({
      row: first + at,
      cells: cellsOn(line).slice(0, JUDGED_FIELDS),
    }));
  const candidates = [...records(0), ...records(rows - most)];
  const judged = { ...fields, fields: fields.fields.filter(({ heading }) => heading.field < JUDGED_FIELDS) };
  for (let start = most; start >= 0; start--) {
    for (let end = Math.max(rows - most, start + FEWEST_ROWS); end <= rows; end++) {
      const outside = candidates.filter(({ row }) => row < start || row >= end);
      if (
        outside.length > 0 &&
        outside.every(({ row, cells }) => isSummary(judged, sample, { start, end }, row, cells))
      )
        return { above: [...lines.subarray(0, start)], below: [...lines.subarray(end)] };
    }
  }
  return null;
}
