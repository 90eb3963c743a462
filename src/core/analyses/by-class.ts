// A column summarised among all the rows used, and within each class: the first table of a paper.
import { quantiles } from '../design/quantiles';
import type { Sample } from '../kernels/matrix';
import { pickRows } from '../kernels/sample';
import { sum } from '../math/vector';
import { FEWEST_NAMED, FEWEST_SUMMARISED, type ColumnByClass, type NumberSummary } from '../results/study';
import { countCases } from '../selection/cases';
import { weighCodes } from '../selection/rows';
import type { InputColumn, Selection } from '../selection/selection';
import type { CategoryColumn, NumberColumn } from '../table/table';
import type { Task, Team } from '../team';

/** Of a category with more, the commonest are listed. */
const MOST_LEVELS = 15;
/** With each row repeated so often, a quantile is the value at which the weight reaches its share, as for a survey. */
const REPEATS = 1e9;
/** Fewer rows are not worth another thread. */
const ROWS_FOR_A_THREAD = 50_000;

/** Some rows as they weigh, and as they count: under sampling weights each row is one case. */
interface Part {
  weighed: Sample;
  counted: Sample;
}

type Numbers = Pick<NumberColumn, 'values' | 'missing'>;

/** All the rows used, and then those of each class. */
export function partsOf({ sample, target, weightKind }: Selection): Part[] {
  const positions = target.classes.map((): number[] => []);
  sample.rows.forEach((row, position) => positions[target.labels[row]].push(position));
  return [sample, ...positions.map((own) => pickRows(sample, Int32Array.from(own)))].map((weighed) => ({
    weighed,
    counted: weightKind === 'sampling' ? { rows: weighed.rows, weights: null, total: weighed.rows.length } : weighed,
  }));
}

function withCells(values: Float64Array, sample: Sample): Sample {
  const positions = new Int32Array(sample.rows.length);
  let count = 0;
  for (let i = 0; i < positions.length; i++) if (!Number.isNaN(values[sample.rows[i]])) positions[count++] = i;
  return count === positions.length ? sample : pickRows(sample, positions.subarray(0, count));
}

/** In one pass. Distances from the median keep their digits, as the mean is within one deviation of it. */
function meanAndVariance(values: Float64Array, { rows, weights, total }: Sample, median: number) {
  let distances = 0;
  let squares = 0;
  for (let i = 0; i < rows.length; i++) {
    const distance = values[rows[i]] - median;
    const weighed = weights ? weights[i] * distance : distance;
    distances += weighed;
    squares += weighed * distance;
  }
  return { mean: median + distances / total, variance: squares / total - (distances / total) ** 2 };
}

function summarise(team: Team, { values, missing }: Numbers, { weighed, counted }: Part): NumberSummary | null {
  const sample = missing > 0 ? withCells(values, weighed) : weighed;
  const { rows, weights, total } = sample;
  const cases = counted === weighed ? countCases(sample) : rows.length;
  if (cases < FEWEST_SUMMARISED) return null;
  const repeated =
    counted === weighed
      ? sample
      : { rows, weights: weights!.map((weight) => weight * REPEATS), total: total * REPEATS };
  // One at a time, each needs only the few values near it put in order.
  const quartiles = [0.25, 0.5, 0.75].map((fraction) => quantiles(team, values, repeated, [fraction])[0].exact);
  const { mean, variance } = meanAndVariance(values, sample, quartiles[1]);
  return { mean, deviation: Math.sqrt((variance * cases) / (cases - 1)), quartiles };
}

export const summaryTask: Task<Numbers & { batches: Part[][] }, (NumberSummary | null)[]> = {
  name: 'summary',
  run: (team, input, batch) => input.batches[batch].map((part) => summarise(team, input, part)),
};

function summariseEach(team: Team, { values, missing }: Numbers, parts: Part[]): (NumberSummary | null)[] {
  const batches = parts[0].weighed.rows.length < ROWS_FOR_A_THREAD ? [parts] : parts.map((part) => [part]);
  return team.map(summaryTask, { values, missing, batches }, batches.length).flat();
}

/** Null unless the column has just its two `ends` on these rows. */
function asTwoLevels(values: Float64Array, ends: number[], rows: Int32Array) {
  if (rows.some((row) => !Number.isNaN(values[row]) && !ends.includes(values[row]))) return null;
  const codes = new Int32Array(values.length);
  for (const row of rows) codes[row] = ends.indexOf(values[row]);
  return { codes, levels: ends.map(String) };
}

const isFew = ({ counted }: Part) => countCases(counted) < FEWEST_SUMMARISED;

function byLevel(name: string, column: Pick<CategoryColumn, 'codes' | 'levels'>, parts: Part[]): ColumnByClass {
  const tallies = parts.map(({ weighed, counted }) => {
    const weights = weighCodes(column, weighed);
    const cases = counted === weighed ? weights : weighCodes(column, counted);
    return {
      weights: weights.subarray(1),
      cases: cases.subarray(1),
      missing: cases[0],
      present: weighed.total - weights[0],
    };
  });
  const sharesOf = (codes: number[]) =>
    tallies.map(({ weights, cases, present }, part) =>
      isFew(parts[part])
        ? null
        : {
            cases: sum(codes.map((code) => cases[code])),
            share: sum(codes.map((code) => weights[code])) / present || 0,
          },
    );
  const [{ cases }] = tallies;
  const commonestFirst = [...column.levels.keys()]
    .filter((code) => cases[code] > 0)
    .sort((a, b) => cases[b] - cases[a]);
  const listed = commonestFirst.slice(0, MOST_LEVELS).filter((code) => cases[code] >= FEWEST_NAMED);
  const others = commonestFirst.slice(listed.length);
  return {
    name,
    numbers: null,
    levels: listed.sort((a, b) => a - b).map((code) => ({ level: column.levels[code], shares: sharesOf([code]) })),
    others: others.length > 0 ? { levels: others.length, shares: sharesOf(others) } : null,
    missing: tallies.map(({ missing }, part) => (isFew(parts[part]) ? null : missing)),
  };
}

export function byClass(team: Team, { ranges, sample }: Selection, parts: Part[], column: InputColumn): ColumnByClass {
  if (column.kind === 'category') return byLevel(column.name, column, parts);
  const { name, values } = column;
  const twoLevels = asTwoLevels(values, ranges.get(name)!, sample.rows);
  if (twoLevels) return byLevel(name, twoLevels, parts);
  const missingIn = ({ counted }: Part) => (column.missing > 0 ? counted.total - withCells(values, counted).total : 0);
  return {
    name,
    numbers: summariseEach(team, column, parts),
    levels: [],
    others: null,
    missing: parts.map((part) => (isFew(part) ? null : missingIn(part))),
  };
}

/** Those that some of the rows used have, but too few to be named. */
export function rareLevelsOf(column: CategoryColumn, [{ counted }]: Part[]): string[] {
  const cases = weighCodes(column, counted);
  return column.levels.filter((_, code) => cases[code + 1] > 0 && cases[code + 1] < FEWEST_NAMED);
}
