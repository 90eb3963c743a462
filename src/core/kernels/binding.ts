import type { Blocks, Multiplier } from '../math/cholesky';
import type { BinKernels } from './bins';

/** The kernels in assembly/. A parameter that is not a count or a plain number is a byte address. */
export interface KernelFunctions extends BinKernels {
  memory: WebAssembly.Memory;
  heapBase(): number;
  setTile(
    x: number,
    terms: number,
    n: number,
    categories: number,
    m: number,
    stride: number,
    cellStride: number,
    scratch: number,
  ): void;
  setRows(rows: number): void;
  standardise(fetched: number, picks: number, count: number, out: number, centre: number, factor: number): void;
  planFetch(picks: number, count: number, stretches: number, room: number): number;
  pickIntegers(fetched: number, picks: number, count: number, out: number): void;
  lookUpTerms(codes: number, count: number, terms: number, width: number): void;
  pickFilled(fetched: number, picks: number, count: number, out: number, fill: number): void;
  timesLine(
    before: number,
    x: number,
    count: number,
    out: number,
    origin: number,
    slope: number,
    least: number,
    most: number,
  ): void;
  timesStep(before: number, x: number, count: number, out: number, threshold: number, opposite: boolean): void;
  timesLevel(before: number, codes: number, count: number, out: number, holds: number): void;
  placeProduct(product: number, count: number, out: number, centre: number, factor: number): void;
  score(coefficients: number, out: number, count: number): void;
  accumulate(residuals: number, out: number, squared: boolean): void;
  crossMultiply(weights: number, out: number, width: number, count: number, single?: boolean): void;
  quadraticForm(doubled: number, width: number, out: number, count: number): void;
  subtractProducts(
    out: number,
    left: number,
    right: number,
    stride: number,
    rows: number,
    columns: number,
    depth: number,
  ): void;
  logisticLoss(
    scores: number,
    labels: number,
    weights: number,
    residuals: number,
    curvature: number,
    weighted: boolean,
  ): number;
  hingeLoss(scores: number, labels: number, weights: number, residuals: number, curvature: number): number;
  softmaxLoss(scores: number, labels: number, weights: number, residuals: number, classes: number): number;
  pickNeighbours(labels: number, weights: number, lower: number, ownLabels: number, ownWeights: number): void;
  softmaxCurvature(
    first: number,
    second: number,
    weights: number,
    curvature: number,
    all: number,
    classes: number,
  ): void;
}

export type Cells = Float64Array | Int32Array;

/** `to.set(from, at)` for arrays of one type, by the platform's quickest way. */
export type Copy = (from: Cells, to: Cells, at: number) => void;

const PAGE = 65536;
const CACHE_LINE = 64;

/** One thread's kernels, with their memory. */
export class Kernels implements Multiplier {
  readonly call: KernelFunctions;
  floats: Float64Array;
  integers: Int32Array;
  private top = 0;
  /** Tiles that stay loaded from pass to pass lie below this address. */
  floor: number;

  constructor(
    module: WebAssembly.Module,
    readonly copy: Copy,
  ) {
    this.call = new WebAssembly.Instance(module).exports as unknown as KernelFunctions;
    this.floor = this.call.heapBase();
    this.floats = new Float64Array(this.call.memory.buffer);
    this.integers = new Int32Array(this.call.memory.buffer);
  }

  /** Gives up everything above the floor. */
  reset(): void {
    this.top = this.floor;
  }

  /** The byte address of `count` zeros. It may replace `floats` and `integers`. */
  allocate(count: number): number {
    const address = this.reserve(count);
    this.floats.fill(0, address / 8, address / 8 + count);
    return address;
  }

  room(length: number): Float64Array {
    this.reset();
    const start = this.allocate(length) / 8;
    return this.floats.subarray(start, start + length);
  }

  subtractProducts({ byteOffset }: Float64Array, { out, left, right, stride, rows, columns, depth }: Blocks): void {
    const [to, a, b] = [byteOffset + 8 * out, byteOffset + 8 * left, byteOffset + 8 * right];
    this.call.subtractProducts(to, a, b, 8 * stride, rows, columns, 8 * depth);
  }

  /** As `allocate`, but it holds whatever was there. */
  reserve(count: number): number {
    const address = Math.ceil(this.top / CACHE_LINE) * CACHE_LINE;
    this.top = address + 8 * count;
    const { memory } = this.call;
    if (this.top > this.floats.byteLength) {
      memory.grow(Math.ceil((this.top - this.floats.byteLength) / PAGE));
      this.floats = new Float64Array(memory.buffer);
      this.integers = new Int32Array(memory.buffer);
    }
    return address;
  }
}
