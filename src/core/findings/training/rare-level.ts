// Without a penalty, a level's coefficient rests on that level's rows alone.
import { isPenalised } from '../../fit/plan';
import { counted, list } from '../../format';
import { poolOffer } from '../../formulas/offers';
import { groupBy } from '../../math/group-by';
import { leaveOut } from '../../options/fixes';
import { USE_RIDGE, type Finding } from '../../results/finding';
import { asCases } from '../../selection/cases';
import { weighCodes } from '../../selection/rows';
import { firstRows, rowPlace } from '../../table/table';
import type { Evidence } from '../evidence';
import { namesOf } from '../marks';

const FEW_ROWS = 5;
/** In a small table every level is small, which `few-events` says. */
const SMALL_SHARE = 0.02;
const MOST_LEVELS = 6;
const MOST_POOLED = 2;

export function rareLevels({ selection, outline }: Evidence): Finding[] {
  if (isPenalised(outline)) return [];
  const { table, inputs } = selection;
  const sample = asCases(selection);
  const whole = !sample.weights && sample.rows.length === table.rows;
  const { features } = outline.design.recipe;
  // A column's other features pool its levels.
  const plain = new Set(
    features.flatMap((feature) => (feature.kind === 'column' && !feature.searched ? feature.column : [])),
  );
  const rare = inputs
    .flatMap((column) => {
      if (column.kind !== 'category' || !plain.has(column.name)) return [];
      const counts = whole ? column.counts : Array.from(weighCodes(column, sample).subarray(1));
      return counts.flatMap((rows, code) =>
        rows > 0 && rows < FEW_ROWS && rows < SMALL_SHARE * sample.total ? [{ column, code, rows, counts }] : [],
      );
    })
    .sort((a, b) => a.rows - b.rows);
  if (!rare.length) return [];
  const names = rare.map(({ column, code }) => `${column.name}=${column.levels[code]}`);
  const columns = Array.from(groupBy(rare, ({ column }) => column)).sort((a, b) => b[1].length - a[1].length);
  const pooling = columns
    .slice(0, MOST_POOLED)
    .flatMap(([column, [{ counts }]]) => poolOffer(table, column, counts, FEW_ROWS));
  const alone = (i: number) =>
    `${names[i]} is in only ${counted(rare[i].rows, 'row')}, too few to estimate its effect.`;
  const many = `${counted(rare.length, 'level')} are in under ${FEW_ROWS} rows each, too few to estimate their effects`;
  return [
    {
      code: 'rare-level',
      severity: 'info',
      message: rare.length === 1 ? alone(0) : `${many}: ${list(names, MOST_LEVELS)}.`,
      columns: namesOf(columns.map(([column]) => column)),
      places: rare.slice(0, MOST_LEVELS + 1).map(({ column, code }, i) => ({
        ...rowPlace(table, firstRows(table, (row) => column.codes[row] === code, 1)[0], column),
        message: alone(i),
      })),
      fixes: [USE_RIDGE, ...pooling, ...(inputs.length > 1 ? [leaveOut([columns[0][0].name])] : [])],
    },
  ];
}
