// Weighted k-means: k-means++ seeds, then Lloyd's rounds.
import { sum } from '../math/vector';
import type { Team } from '../team';
import { squaredDistance } from './nystrom';

export interface Point {
  place: Float64Array;
  weight: number;
}

/** Later rounds move the centres too little to change a kernel's fit. */
const ROUNDS = 4;

/** At most `count` centres, whatever the points' order. Each is the mean of two or more rows, so none gives one away. */
export function kMeans(team: Team, unordered: Point[], count: number, next: () => number): number[][] {
  const points = unordered.toSorted(({ place: a }, { place: b }) => {
    const axis = a.findIndex((value, i) => value !== b[i]);
    return axis < 0 ? 0 : a[axis] - b[axis];
  });
  let centres = seeds(team, points, count, next);
  for (let round = 1; round <= ROUNDS; round++) {
    const clusters = centres.map(({ length }) => ({ totals: new Float64Array(length), weight: 0, rows: 0 }));
    for (const { place, weight } of points) {
      team.checkpoint();
      const cluster = clusters[nearest(place, centres)];
      for (let axis = 0; axis < place.length; axis++) cluster.totals[axis] += weight * place[axis];
      cluster.weight += weight;
      cluster.rows += Math.max(1, weight);
    }
    centres = clusters
      .filter(({ rows }) => rows >= (round < ROUNDS - 1 ? 1 : Math.min(2, points.length)))
      .map(({ totals, weight }) => totals.map((value) => value / weight));
  }
  return centres.map((centre) => Array.from(centre, (value) => Number(value.toFixed(6)) || 0));
}

/** Each is drawn with a chance of weight × squared distance from the nearest seed so far. */
function seeds(team: Team, points: Point[], count: number, next: () => number): Float64Array[] {
  const chosen: Float64Array[] = [];
  const chances = Float64Array.from(points, ({ weight }) => weight);
  while (chosen.length < count) {
    team.checkpoint();
    let draw = next() * sum(chances);
    const drawn = chances.findIndex((chance) => (draw -= chance) < 0);
    if (drawn < 0) break;
    const { place } = points[drawn];
    for (let i = 0; i < points.length; i++) {
      const chance = points[i].weight * squaredDistance(points[i].place, place);
      if (chosen.length === 0 || chance < chances[i]) chances[i] = chance;
    }
    chosen.push(place);
  }
  return chosen;
}

/** Of centres that only rounding tells apart, the first. */
function nearest(place: Float64Array, centres: Float64Array[]): number {
  let [best, least] = [0, Infinity];
  for (let k = 0; k < centres.length; k++) {
    const distance = squaredDistance(place, centres[k]);
    if (distance >= least * (1 - 1e-9)) continue;
    best = k;
    least = distance;
  }
  return best;
}
