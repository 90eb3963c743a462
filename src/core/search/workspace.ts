// Some rows, laid out in this thread's kernels for the search: first those that it learns from, then those that judge it.
// kernels/assembly/bins.ts gives the layout.
import type { Response } from '../family/response';
import type { KernelFunctions } from '../kernels/binding';
import type { Sample } from '../kernels/matrix';
import type { Team } from '../team';
import type { Axis } from './axes';

/** What is searched. It is plain data on shared memory. */
export interface Subject extends Omit<Response, 'sample'> {
  axes: Axis[];
  /** For each class, what its rows' weights are multiplied by. */
  classWeights: number[];
  /** For each row of the table, the group of rows that it depends on, if any do. */
  groups: { codes: Int32Array; count: number } | null;
  /** The weights are not counts of cases. */
  sampled: boolean;
  /** Columns that get no curve and are in no rule. */
  barred: string[];
  seed: number;
}

export interface Workspace {
  team: Team;
  call: KernelFunctions;
  subject: Subject;
  learning: Sample;
  /** Where the judging rows start, and where they end. Both are padded with rows that have no weight. */
  learned: number;
  length: number;
  labels: Int32Array;
  weights: Float64Array;
  /** The address of each axis's bins. */
  bins: number[];
  /** A column of scores for each vector of coefficients. The slopes and bends are those of one vector at a time. */
  scores: Float32Array[];
  slopes: Float32Array;
  bends: Float32Array;
  /** For several classes: the exponential of each score, their sum in each row, and the vector that may have moved since, or null for any. */
  odds: { each: Float64Array[]; totals: Float64Array; moving: number | null };
  /** The address of each rule's shares. One more follows the last rule's, for trying a rule. */
  sharesOf(rule: number): number;
  bytes: Uint8Array;
  /** Room for the kernels' inputs and outputs. */
  histogram: Float64Array;
  /** The same room as four histograms, for the axes that rules may use. */
  quarters: Float64Array[];
  changes: Float32Array;
  table: Uint8Array;
  list: number;
}

/** The kernel that places a rule looks up no more. */
export const MOST_BINS = 256;

const padded = (count: number) => 16 * Math.ceil(count / 16);

function gather(from: Uint16Array | Int32Array, rows: Int32Array, to: Uint16Array | Int32Array, at: number): void {
  for (let i = 0; i < rows.length; i++) to[at + i] = from[rows[i]];
}

/** Takes over the kernels' memory. */
export function openWorkspace(
  team: Team,
  subject: Subject,
  [learning, judging]: [Sample, Sample | null],
  vectors: number,
  rules: number,
): Workspace {
  const { kernels } = team;
  const { axes, classWeights } = subject;
  const learned = padded(learning.rows.length);
  const length = learned + padded(judging?.rows.length ?? 0);
  const widest = axes.reduce((most, { size }) => Math.max(most, size), MOST_BINS);

  kernels.reset();
  const take = (bytes: number) => kernels.allocate(Math.ceil(bytes / 8));
  const bins = axes.map(() => take(2 * length));
  const columns = Array.from({ length: vectors + 2 }, () => take(4 * length));
  const [histogram, changes, table, list] = [64 * widest, 4 * widest, 256, 12 * learned].map(take);
  const shares = kernels.reserve(((rules + 1) * length) / 8);
  const { buffer } = kernels.call.memory;
  const [slopes, bends, ...scores] = columns.map((address) => new Float32Array(buffer, address, length));

  const [labels, weights] = [new Int32Array(length), new Float64Array(length)];
  const load = ({ rows, weights: own }: Sample, at: number) => {
    axes.forEach((axis, j) => gather(axis.bins, rows, new Uint16Array(buffer, bins[j], length), at));
    gather(subject.labels, rows, labels, at);
    for (let i = 0; i < rows.length; i++) weights[at + i] = (own ? own[i] : 1) * classWeights[labels[at + i]];
  };
  load(learning, 0);
  if (judging) load(judging, learned);

  return {
    team,
    call: kernels.call,
    subject,
    learning,
    learned,
    length,
    labels,
    weights,
    bins,
    scores,
    slopes,
    bends,
    odds: { each: [], totals: new Float64Array(learned), moving: null },
    sharesOf: (rule) => shares + rule * length,
    bytes: new Uint8Array(buffer),
    histogram: new Float64Array(buffer, histogram, 8 * widest),
    quarters: [0, 1, 2, 3].map((i) => new Float64Array(buffer, histogram + 16 * MOST_BINS * i, 2 * MOST_BINS)),
    changes: new Float32Array(buffer, changes, widest),
    table: new Uint8Array(buffer, table, 256),
    list,
  };
}

/** Fills the histogram from all the rows that are learned from. */
export function sumByBin({ call, bins, slopes, bends, learned, histogram, subject }: Workspace, axis: number): void {
  call.sumByBin(
    bins[axis],
    slopes.byteOffset,
    bends.byteOffset,
    learned,
    subject.axes[axis].size,
    histogram.byteOffset,
  );
}

/** Adds `changes`, which has a number for each of the axis's bins, to a vector's scores. */
export function moveByBin(work: Workspace, axis: number, vector: number): void {
  const { call, bins, changes, scores, slopes, bends, length } = work;
  call.moveByBin(
    bins[axis],
    changes.byteOffset,
    scores[vector].byteOffset,
    slopes.byteOffset,
    bends.byteOffset,
    length,
  );
}
