// Curves in pieces: natural cubic splines, which span what R's ns does, and broken lines. Each piece is a polynomial in
// the distance from its own knot: truncated powers would lose their digits on a skewed column.
import { product, weighted, type Expression } from './expression';

/** A piece that is so many times as wide as the next would lose half its digits at the end where they meet. */
const LOPSIDED = 1e4;

/** The curve through (knot, height) that is straight beyond the first and last knots. */
export function naturalSpline(x: Expression, knots: number[], heights: number[]): Expression {
  if (knots.length === 1) return weighted([], [], heights[0]);
  const pieces = splinePieces(knots, heights);
  const [edges, origins] = [[...knots], [knots[0], ...knots]];
  // A far-out low value makes such a piece, and the rows in it lie at its upper end. So its upper half is measured from there.
  for (let i = knots.length - 2; i > 0; i--) {
    if (knots[i] - knots[i - 1] <= LOPSIDED * (knots[i + 1] - knots[i])) continue;
    edges.splice(i, 0, (knots[i - 1] + knots[i]) / 2);
    origins.splice(i + 1, 0, knots[i]);
    // At a knot, the two pieces differ only in the cube's coefficient.
    pieces.forEach((values, at) => values.splice(i + 1, 0, values[at === 0 ? i : i + 1]));
  }
  return inPieces(x, edges, pieces, origins);
}

/** That curve's polynomials, as `inPieces` takes them. */
export function splinePieces(knots: number[], heights: number[]): number[][] {
  const last = knots.length - 1;
  const widths = knots.slice(1).map((knot, i) => knot - knots[i]);
  const chords = widths.map((width, i) => (heights[i + 1] - heights[i]) / width);
  const bends = secondDerivatives(widths, chords);
  const slopes = widths.map((width, i) => chords[i] - (width * (2 * bends[i] + bends[i + 1])) / 6);
  const lastSlope = chords[last - 1] + (widths[last - 1] * bends[last - 1]) / 6;

  return [
    [0, ...widths.map((width, i) => (bends[i + 1] - bends[i]) / (6 * width)), 0],
    [0, ...bends.map((bend) => bend / 2)],
    [slopes[0], ...slopes, lastSlope],
    [heights[0], ...heights],
  ];
}

/** The curve that is 0 up to the first knot, gains each of `rises` on its way to the next knot, and is flat after the last. */
export function brokenLine(x: Expression, knots: number[], rises: number[]): Expression {
  const heights = [0];
  for (const rise of rises) heights.push(heights.at(-1)! + rise);
  const slopes = rises.map((rise, i) => rise / (knots[i + 1] - knots[i]));
  return inPieces(x, knots, [
    [0, ...slopes, 0],
    [0, ...heights],
  ]);
}

/**
 * Each power has a coefficient for the piece below the first knot, and one for the piece from each knot on. They are
 * powers of the distance from the piece's origin.
 */
function inPieces(
  x: Expression,
  knots: number[],
  highestFirst: number[][],
  origins = [knots[0], ...knots],
): Expression {
  // Mirrored, so that a knot belongs to the piece that starts there and has its height exactly, with no rounding.
  const [mirrored, edges] = [weighted([-1], [x]), knots.map((knot) => 0 - knot).toReversed()];
  const byPiece = (values: number[]): Expression => ({ kind: 'bin', of: mirrored, edges, values: values.toReversed() });
  const distance = weighted([1, -1], [x, byPiece(origins)]);
  return highestFirst.map(byPiece).reduce((higher, next) => weighted([1, 1], [next, product(distance, higher)]));
}

/** Solves h[i−1] M[i−1] + 2 (h[i−1] + h[i]) M[i] + h[i] M[i+1] = 6 (chord[i] − chord[i−1]), with M = 0 at the ends. */
function secondDerivatives(widths: number[], chords: number[]): number[] {
  const ratios = [0];
  const bends = [0];
  for (let i = 1; i < widths.length; i++) {
    const pivot = 2 * (widths[i - 1] + widths[i]) - widths[i - 1] * ratios[i - 1];
    ratios.push(widths[i] / pivot);
    bends.push((6 * (chords[i] - chords[i - 1]) - widths[i - 1] * bends[i - 1]) / pivot);
  }
  bends.push(0);
  for (let i = widths.length - 1; i > 0; i--) bends[i] -= ratios[i] * bends[i + 1];
  return bends;
}
