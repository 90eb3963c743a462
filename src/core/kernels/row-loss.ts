// What a row costs, given its scores. A pass is the same for every kind.
import { sigmoid } from '../math/logistic';
import type { Sample } from './matrix';
import { allocateColumns, storeDoubled, type Tile } from './tile';

export type RowLoss =
  | { kind: 'logistic' | 'hinge'; labels: Int32Array }
  /** With one output fewer than classes, class 0 has the score 0. */
  | { kind: 'softmax'; labels: Int32Array; classes: number }
  /** The logistic loss, with the gradient of Firth's penalty added, and a bound on its curvature. `inverse` is that of the total information. */
  | { kind: 'firth'; labels: Int32Array; inverse: Float64Array }
  /** For ordered classes. Output k is a logistic loss of its own, of class k + 1 against class k, on their rows alone. */
  | { kind: 'neighbours'; labels: Int32Array }
  /** Both derivatives are 1, so a pass gives the means of x and of xxᵀ. */
  | { kind: 'moments'; labels?: undefined };

/** Addresses of columns in the kernels' memory, one for each output. */
export interface OpenRowLoss {
  scores: number;
  residuals: number;
  /** Turns the loaded rows' scores into residuals, and returns their summed loss. */
  apply(labels: number, start: number, count: number, padded: number): number;
  /** The column of second derivatives by outputs k and l, or null if they are all 0. */
  curvature(k: number, l: number): number | null;
}

function loadWeights(
  { kernels: { floats } }: Tile,
  { weights }: Sample,
  to: number,
  start: number,
  count: number,
  padded: number,
): void {
  if (weights) floats.set(weights.subarray(start, start + count), to / 8);
  else floats.fill(1, to / 8, to / 8 + count);
  floats.fill(0, to / 8 + count, to / 8 + padded);
}

function openNeighbours(tile: Tile, sample: Sample, outputs: number): OpenRowLoss {
  const { kernels, stride } = tile;
  const [z, r, c, w, ownLabels, ownWeights] = [outputs, outputs, outputs, 1, 1, 1].map((count) =>
    allocateColumns(tile, count),
  );
  return {
    scores: z,
    residuals: r,
    apply(y, start, count, padded) {
      loadWeights(tile, sample, w, start, count, padded);
      let sum = 0;
      for (let k = 0, at = 0; k < outputs; k++, at += stride) {
        kernels.call.pickNeighbours(y, w, k, ownLabels, ownWeights);
        sum += kernels.call.logisticLoss(z + at, ownLabels, ownWeights, r + at, c + at, sample.weights !== null);
      }
      return sum;
    },
    curvature: (k, l) => (k === l ? c + k * stride : null),
  };
}

export function openRowLoss(tile: Tile, loss: RowLoss, sample: Sample, outputs: number): OpenRowLoss {
  const { kernels, stride } = tile;
  const { call } = kernels;
  if (loss.kind === 'neighbours') return openNeighbours(tile, sample, outputs);
  const columns = loss.kind === 'softmax' ? loss.classes : 1;
  const [z, r, c, w, leverage] = [columns, columns, 1, 1, 1].map((count) => allocateColumns(tile, count));
  const inverse = loss.kind === 'firth' ? storeDoubled(tile, loss.inverse) : 0;
  const baseline = (columns - outputs) * stride;

  /** r −= h (½ − p) and c += h p (1 − p), where the leverage is h = c xᵀI⁻¹x. */
  function addFirth(count: number): void {
    const { floats } = kernels;
    call.quadraticForm(inverse, tile.width, leverage, tile.count);
    for (let i = 0; i < count; i++) {
      const h = floats[c / 8 + i] * floats[leverage / 8 + i];
      floats[r / 8 + i] -= h * (0.5 - sigmoid(floats[z / 8 + i]));
      floats[c / 8 + i] *= 1 + h / floats[w / 8 + i];
    }
  }

  return {
    scores: z + baseline,
    residuals: loss.kind === 'moments' ? w : r + baseline,
    apply(y, start, count, padded) {
      loadWeights(tile, sample, w, start, count, padded);
      if (loss.kind === 'moments') return 0;
      if (loss.kind === 'hinge') return call.hingeLoss(z, y, w, r, c);
      if (loss.kind === 'softmax') {
        if (baseline) kernels.floats.fill(0, z / 8, z / 8 + padded);
        return call.softmaxLoss(z, y, w, r, columns);
      }
      const sum = call.logisticLoss(z, y, w, r, c, sample.weights !== null);
      if (loss.kind === 'firth') addFirth(count);
      return sum;
    },
    curvature(k, l) {
      if (loss.kind === 'softmax')
        call.softmaxCurvature(z + baseline + k * stride, z + baseline + l * stride, w, c, z, columns);
      return loss.kind === 'moments' ? w : c;
    },
  };
}
