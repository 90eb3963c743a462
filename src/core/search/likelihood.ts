// The slopes, bends and loss of a workspace's rows, for each kind of row loss. The search moves one vector of scores at
// a time, so it needs no derivative across vectors.
import { classTotals, familyOf } from '../family/response';
import { sigmoid } from '../math/logistic';
import { sum } from '../math/vector';
import type { Draft } from './draft';
import type { Workspace } from './workspace';

/** Keeps a step finite where the draft is sure of every row. */
const LEAST_BEND = 1e-7;
/** Beyond it, one class's odds would take all the digits of a row's total. */
const LARGEST_SCORE = 25;
const LEAST_GAP = 1e-3;

function pullLogistic({ scores: [scores], labels, weights, slopes, bends, learned }: Workspace): void {
  for (let i = 0; i < learned; i++) {
    const probability = 1 / (1 + Math.exp(-scores[i]));
    slopes[i] = weights[i] * (labels[i] - probability);
    bends[i] = weights[i] * (probability * (1 - probability) + LEAST_BEND);
  }
}

/** Brings one class's odds, and each row's total, up to date with its scores. */
function updateOdds({ scores, odds, learned }: Workspace, vector: number): void {
  const [own, each, totals] = [scores[vector], odds.each[vector], odds.totals];
  for (let i = 0; i < learned; i++) {
    const now = Math.exp(Math.max(-LARGEST_SCORE, Math.min(LARGEST_SCORE, own[i])));
    totals[i] += now - each[i];
    each[i] = now;
  }
}

/** Only the vector that was pulled last can have moved since, so the others' odds still hold. */
function pullSoftmax(work: Workspace, vector: number): void {
  const { scores, odds, labels, weights, slopes, bends, learned } = work;
  if (odds.each.length === 0) odds.each = scores.map(() => new Float64Array(learned));
  if (odds.moving === null) scores.forEach((_, other) => updateOdds(work, other));
  else updateOdds(work, odds.moving);
  odds.moving = vector;
  const [own, totals] = [odds.each[vector], odds.totals];
  for (let i = 0; i < learned; i++) {
    const probability = own[i] / Math.max(own[i], totals[i]);
    slopes[i] = weights[i] * (+(labels[i] === vector) - probability);
    bends[i] = weights[i] * (probability * (1 - probability) + LEAST_BEND);
  }
}

/** One Newton step towards the thresholds at which the draft expects as many rows above each as there are. */
function moveThresholds({ scores: [scores], labels, weights, learned }: Workspace, thresholds: number[]): void {
  thresholds.forEach((threshold, k) => {
    let [excess, bend] = [0, 1];
    for (let i = 0; i < learned; i++) {
      const above = sigmoid(scores[i] - threshold);
      excess += weights[i] * (above - +(labels[i] > k));
      bend += weights[i] * above * (1 - above);
    }
    const moved = threshold + Math.max(-1, Math.min(1, excess / bend));
    thresholds[k] = k > 0 ? Math.max(moved, thresholds[k - 1] + LEAST_GAP) : moved;
  });
}

/** By family/ordinal.ts, a row's loss is two logistic losses: of lying above its lower threshold, and below its upper. */
function pullOrdered(work: Workspace, thresholds: number[]): void {
  const { scores, labels, weights, slopes, bends, learned } = work;
  moveThresholds(work, thresholds);
  const ends = [-Infinity, ...thresholds, Infinity];
  for (let i = 0; i < learned; i++) {
    const below = sigmoid(ends[labels[i]] - scores[0][i]);
    const above = sigmoid(scores[0][i] - ends[labels[i] + 1]);
    slopes[i] = weights[i] * (below - above);
    bends[i] = weights[i] * (below * (1 - below) + above * (1 - above) + LEAST_BEND);
  }
}

/** Works out the slopes and bends of one vector's scores afresh. */
export function pull(work: Workspace, { thresholds }: Draft, vector: number): void {
  const { kind } = familyOf(work.subject).rowLoss(work.labels);
  if (kind === 'softmax') pullSoftmax(work, vector);
  else if (kind === 'neighbours') pullOrdered(work, thresholds);
  else pullLogistic(work);
}

/** The intercepts and thresholds that fit best by themselves. */
export function nullDraft({ subject, learning, scores }: Workspace): Draft {
  const totals = [...classTotals({ ...subject, sample: learning })].map(
    (total, k) => (total + 0.5) * subject.classWeights[k],
  );

  const belowEach = totals.slice(1).map((_, k) => Math.log(sum(totals.slice(0, k + 1)) / sum(totals.slice(k + 1))));
  const { sharesSlopes } = familyOf(subject);
  const logOdds = totals.map((total) => Math.log(total / totals[0])).slice(-scores.length);
  return {
    intercepts: sharesSlopes ? [0] : logOdds,
    thresholds: sharesSlopes ? belowEach : [],
    meanScores: [],
    alike: false,
    parts: [],
    rules: [],
  };
}

/** The mean loss of the judging rows, or NaN without any. */
export function judgedLoss(
  { subject, scores, labels, weights, learned, length }: Workspace,
  { thresholds }: Draft,
): number {
  const family = familyOf(subject);
  const baseline = scores.length > family.outputs;
  const row = { scores: new Float64Array(family.outputs), rows: 1 };
  let [loss, total] = [0, 0];
  for (let i = learned; i < length; i++) {
    for (let k = 0; k < family.outputs; k++) {
      row.scores[k] = baseline ? scores[k + 1][i] - scores[0][i] : scores[0][i] - (thresholds[k] ?? 0);
    }
    loss += weights[i] * family.loss(row, 0, labels[i]);
    total += weights[i];
  }
  return loss / total;
}
