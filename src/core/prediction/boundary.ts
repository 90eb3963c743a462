// A model's predictions over a grid of two number columns, with every other column at its typical value.
import { compute, type Cells } from '../design/compute';
import { flaggedColumns } from '../design/features';
import { logOdds } from '../design/log-odds';
import { familyFor } from '../family/response';
import { thinSample } from '../kernels/sample';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { Refusal } from '../results/finding';
import type { Model } from '../results/model';
import type { Analyses, Line } from '../results/on-request';
import type { NumberInput } from '../results/recipe';
import type { Selection } from '../selection/selection';
import { fileRowsOf, trialsAt } from '../selection/trials';
import type { NumberColumn } from '../table/table';
import type { Team } from '../team';
import { lineThrough, traceBoundary, type Crossing, type Grid, type Place } from './boundary-lines';
import { decide } from './decisions';

const SIZE = 80;
const POINTS = 600;
const MOST_LINES = 10;

export function boundary(team: Team, model: Model, selection: Selection, x: string, y: string): Analyses['boundary'] {
  if (x === y) throw new Refusal('The decision boundary needs two different columns.');
  const [across, up] = [x, y].map((name) => {
    const input = model.recipe.inputs.find((input) => input.name === name);
    if (input?.kind !== 'number') throw new Refusal(`${name} is not one of the model's number columns.`);
    return input;
  });
  const count = SIZE * SIZE;
  const scores = compute(team, logOdds(model), gridCells(model, across, up), count);
  const classes: number[] = [];
  const probabilities: number[] = [];
  for (let i = 0; i < count; i++) {
    const point = decide(model, { scores, rows: count }, i);
    classes.push(point.predicted);
    probabilities.push(Number(point.probabilities[point.shown].toFixed(4)));
  }
  const axis = ({ name, minimum, maximum }: NumberInput) => ({ name, minimum, maximum });
  const { threshold } = model.options;
  const grid = { family: familyFor(model.target), threshold, size: SIZE, scores: { scores, rows: count }, classes };
  const { segments, crossings } = traceBoundary(grid);
  const rounded = (place: Place) => place.map((steps) => Number(steps.toFixed(3))) as Place;
  return {
    x: axis(across),
    y: axis(up),
    size: SIZE,
    classes,
    probabilities,
    points: pointsOf(selection, x, y),
    segments: segments.map(([from, to]) => [rounded(from), rounded(to)]),
    lines: linesOf(grid, crossings, across, up),
  };
}

/** One for each pair of classes that meet along a straight line, in the columns' own units. */
function linesOf(grid: Grid, crossings: Crossing[], x: NumberInput, y: NumberInput): Line[] {
  const pairs = [...new Map(crossings.map((crossing) => [String(crossing.between), crossing])).values()];
  pairs.sort((a, b) => a.between[0] - b.between[0] || a.between[1] - b.between[1]);
  return pairs.slice(0, MOST_LINES).flatMap((crossing) => {
    const line = lineThrough(grid, crossing);
    if (!line) return [];
    const [across, up] = [x, y].map(({ minimum, maximum }, at) => (line.slopes[at] * (SIZE - 1)) / (maximum - minimum));
    const parts = [line.corner, -across * x.minimum, -up * y.minimum];
    const sum = parts[0] + parts[1] + parts[2];
    // Where the parts cancel, as from a start of 0, what is left is rounding.
    const constant = Math.abs(sum) > 1e-12 * Math.hypot(...parts) ? sum : 0;
    // The constant of ordered classes is their lowest cut's, which says nothing of the pair.
    const sides = grid.family.sharesSlopes
      ? { constant: 0, level: line.level - constant }
      : { constant, level: line.level };
    return [{ between: crossing.between, across, up, ...sides }];
  });
}

/** The other columns share one column of missing cells, each with its typical value as the fill, unless being missing counts. */
function gridCells({ recipe }: Model, across: NumberInput, up: NumberInput): Cells[] {
  const blanks = sharedFloats(SIZE * SIZE).fill(NaN);
  const codes = sharedIntegers(SIZE * SIZE).fill(-1);
  const flagged = flaggedColumns(recipe);
  return recipe.inputs.map((input): Cells => {
    if (input.kind === 'category') return { codes, positions: Int32Array.of(input.levels.indexOf(input.typical)) };
    if (input !== across && input !== up) {
      const values = flagged.has(input.name) ? sharedFloats(SIZE * SIZE).fill(input.typical) : blanks;
      return { values, fill: input.typical };
    }
    const values = sharedFloats(SIZE * SIZE);
    for (let i = 0; i < values.length; i++) {
      const step = input === across ? i % SIZE : Math.floor(i / SIZE);
      values[i] = input.minimum + ((input.maximum - input.minimum) * step) / (SIZE - 1);
    }
    return { values, fill: NaN };
  });
}

/** A row of many trials is one point, of the class that most of them have. */
function pointsOf(selection: Selection, x: string, y: string) {
  const { table, inputs, target, sample } = fileRowsOf(selection);
  const counts = selection.source?.counts;
  const classOf = (row: number) =>
    counts ? Number(2 * counts.events.values[row] > trialsAt(counts, row)) : target.labels[row];
  const [xs, ys] = [x, y].map((name) => (inputs.find((input) => input.name === name) as NumberColumn).values);
  return Array.from(thinSample(sample, POINTS).rows)
    .filter((row) => !Number.isNaN(xs[row] + ys[row]))
    .map((row) => ({ x: xs[row], y: ys[row], class: classOf(row), line: table.lines[row] }));
}
