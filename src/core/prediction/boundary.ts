// A model's predictions over a grid of two number columns, with every other column at its typical value.
import { compute, type Cells } from '../design/compute';
import { flaggedColumns } from '../design/features';
import { logOdds } from '../design/log-odds';
import { thinSample } from '../kernels/sample';
import { sharedFloats, sharedIntegers } from '../math/shared';
import { Refusal } from '../results/finding';
import type { Model } from '../results/model';
import type { Analyses } from '../results/on-request';
import type { NumberInput } from '../results/recipe';
import type { Selection } from '../selection/selection';
import { fileRowsOf, trialsAt } from '../selection/trials';
import type { NumberColumn } from '../table/table';
import type { Team } from '../team';
import { decide } from './decisions';

const SIZE = 80;
const POINTS = 600;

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
  return { x: axis(across), y: axis(up), size: SIZE, classes, probabilities, points: pointsOf(selection, x, y) };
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
