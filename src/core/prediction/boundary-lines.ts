// Where the predicted class changes on a square grid of scores: as short segments, and as equations where it is straight.
// A place is [across, up], counted in the grid's steps from its lowest corner.
import type { Family, RowScores } from '../family/family';

export type Place = [across: number, up: number];

export interface Grid {
  family: Family;
  threshold: number;
  size: number;
  scores: RowScores;
  /** The predicted class at each point, row by row. */
  classes: number[];
}

/** A point of the boundary, between two classes of which the lower comes first. */
export interface Crossing {
  place: Place;
  between: [number, number];
}

/** Enough to reach the last digit of a double. */
const HALVINGS = 52;
/** A score that is nowhere further than this share of its size from a plane is that plane, but for rounding. */
const FLAT = 1e-9;

/** Between two neighbouring points of different classes, with the scores taken to be straight from one to the other. */
function crossingOf({ family, threshold, size, scores: { scores, rows }, classes }: Grid, from: number, to: number) {
  const between = { scores: new Float64Array(family.outputs), rows: 1 };
  const probabilities = new Float64Array(family.classes);
  let [low, high, beyond] = [0, 1, classes[to]];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const share = (low + high) / 2;
    for (let k = 0; k < family.outputs; k++)
      between.scores[k] = (1 - share) * scores[k * rows + from] + share * scores[k * rows + to];
    family.probabilities(between, 0, probabilities);
    const predicted = family.decide(probabilities, threshold);
    if (predicted === classes[from]) low = share;
    else [high, beyond] = [share, predicted];
  }
  const [across, up] = [from % size, Math.floor(from / size)];
  return {
    place: to === from + 1 ? [across + high, up] : [across, up + high],
    between: [Math.min(classes[from], beyond), Math.max(classes[from], beyond)],
  } satisfies Crossing;
}

/** Marching squares: the crossings on a cell's sides are joined to each other, or if there are more than two, to their middle. */
export function traceBoundary(grid: Grid): { segments: [Place, Place][]; crossings: Crossing[] } {
  const { size, classes } = grid;
  const found = new Map<number, Crossing>();
  function crossingsOn(from: number, to: number): Place[] {
    if (classes[from] === classes[to]) return [];
    const side = from * classes.length + to;
    if (!found.has(side)) found.set(side, crossingOf(grid, from, to));
    return [found.get(side)!.place];
  }
  const segments: [Place, Place][] = [];
  for (let low = 0; low + size < classes.length; low++) {
    if (low % size === size - 1) continue;
    const high = low + size;
    const ends = [
      ...crossingsOn(low, low + 1),
      ...crossingsOn(high, high + 1),
      ...crossingsOn(low, high),
      ...crossingsOn(low + 1, high + 1),
    ];
    const mean = (axis: number) => ends.reduce((sum, end) => sum + end[axis], 0) / ends.length;
    if (ends.length === 2) segments.push([ends[0], ends[1]]);
    else for (const end of ends) segments.push([end, [mean(0), mean(1)]]);
  }
  return { segments, crossings: [...found.values()] };
}

/** The score whose level tells two classes apart: the one that all share, or else the second's less the first's. */
function decidingScore({ family, scores: { scores, rows } }: Grid, [first, second]: Crossing['between']) {
  if (family.sharesSlopes) return (point: number) => scores[point];
  const scoreOf = (label: number, point: number) => (label === 0 ? 0 : scores[(label - 1) * rows + point]);
  return (point: number) => scoreOf(second, point) - scoreOf(first, point);
}

/** corner + slopes · place = level, in log-odds. Null unless the boundary between the crossing's classes is straight. */
export function lineThrough(grid: Grid, { place, between }: Crossing) {
  const { size, classes } = grid;
  const score = decidingScore(grid, between);
  const corner = score(0);
  const rises = [score(size - 1) - corner, score(size * (size - 1)) - corner];
  const slopes = rises.map((rise) => rise / (size - 1));
  const plane = ([across, up]: Place) => corner + slopes[0] * across + slopes[1] * up;
  const allowed = FLAT * (Math.abs(corner) + Math.abs(rises[0]) + Math.abs(rises[1]));
  const flat = classes.every((_, at) => Math.abs(score(at) - plane([at % size, Math.floor(at / size)])) <= allowed);
  const level = plane(place);
  return flat ? { corner, slopes, level: Math.abs(level) <= allowed ? 0 : level } : null;
}
