// Whether probabilities hold on new rows, by a logistic regression of the outcome on their log-odds z (Cox, 1958).
// The intercept is a in logit P = a + z, and 0 if they are right on average. The slope is b in logit P = c + b z, and
// below 1 if they are too extreme. Of three or more classes, each is taken against the rest.
import { familyOf } from '../family/response';
import { dot } from '../math/vector';
import { totalWeight, type Predictions } from '../metrics/predictions';
import type { Model } from '../results/model';
import type { Calibration, Estimate } from '../results/on-request';
import type { Groups } from '../selection/selection';
import type { Team } from '../team';

/** What the independent cases are, and how many. */
export type Cases = { count: number } &
  /** A weight of k is k cases. */
  (
    | { kind: 'weights' }
    /** Each row is one case, or `copies` equal ones, whatever it weighs. */
    | { kind: 'rows'; copies: Float64Array | null }
    /** `of` has each row's group, from 0. */
    | { kind: 'groups'; of: Int32Array }
  );

/** `own` are the file's predictions, before any weighing of the classes. */
export function casesOf({ collection }: Model, own: Predictions, groups: Groups | null, reweighed: boolean): Cases {
  if (groups) return { kind: 'groups', of: own.rows.map((row) => groups.codes[row]), count: groups.count };
  if (collection?.samplingWeights && own.weights) return { kind: 'rows', copies: null, count: own.rows.length };
  const count = totalWeight(own);
  return reweighed ? { kind: 'rows', copies: own.weights, count } : { kind: 'weights', count };
}

interface Outcomes {
  logits: Float64Array;
  events: Uint8Array;
  weights: Float64Array | null;
}

/** logit P = level + slope × (z − centre). Centring keeps the digits of log-odds that hardly vary. */
interface Line {
  level: number;
  slope: number;
  centre: number;
}

const MOST_STEPS = 100;
/** A step that promises less than this share of the loss is the last. What it leaves is about the square of that. */
const TOLERANCE = 1e-10;

/** The loss, its gradient (less the sign) and its curvature. `visit` gets each row's weighted residual and its x. */
function evaluateLine(
  { logits, events, weights }: Outcomes,
  line: Line,
  visit?: (row: number, residual: number, x: number) => void,
) {
  const { level, slope, centre } = line;
  let [loss, pull, pullX, curve, curveX, curveXX] = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < logits.length; i++) {
    const weight = weights ? weights[i] : 1;
    const x = logits[i] - centre;
    const sign = events[i] ? 1 : -1;
    const margin = sign * (level + slope * x);
    const odds = Math.exp(-Math.abs(margin));
    const residual = (weight * sign * (margin >= 0 ? odds : 1)) / (1 + odds);
    const variance = (weight * odds) / (1 + odds) ** 2;
    loss += weight * (Math.max(-margin, 0) + Math.log1p(odds));
    pull += residual;
    pullX += residual * x;
    curve += variance;
    curveX += variance * x;
    curveXX += variance * x * x;
    visit?.(i, residual, x);
  }
  return { line, loss, pull, pullX, curve, curveX, curveXX };
}

type Evaluated = ReturnType<typeof evaluateLine>;

/** The inverse of the curvature, as [level², level × slope, slope²]. A slope that is held fixed has no part in it. */
function inverseOf({ curve, curveX, curveXX }: Evaluated, sloped: boolean): number[] {
  const determinant = curve * curveXX - curveX ** 2;
  return sloped ? [curveXX, -curveX, curve].map((entry) => entry / determinant) : [1 / curve, 0, 0];
}

/** By Newton's method, with each step halved until it lowers the loss. Null if it does not arrive. */
function fitLine(team: Team, outcomes: Outcomes, start: Evaluated, sloped: boolean): Evaluated | null {
  let here = start;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { line, loss, pull, pullX } = here;
    const [a, b, c] = inverseOf(here, sloped);
    const [up, steeper] = [a * pull + b * pullX, b * pull + c * pullX];
    const promise = up * pull + steeper * pullX;
    if (!Number.isFinite(promise)) return null;
    // Rounding in a long sum must not pass for a rise.
    const allowed = loss * (1 + 1e-10);
    for (let size = 1; here.line === line || !(here.loss <= allowed); size /= 2) {
      team.checkpoint();
      here = evaluateLine(outcomes, { ...line, level: line.level + size * up, slope: line.slope + size * steeper });
    }
    if (promise <= TOLERANCE * loss) return here;
  }
  return null;
}

/** Of the slope if it was free, or else of the level. Unless weights count cases, it is the sandwich's, times G / (G − 1). */
function standardErrorOf(outcomes: Outcomes, fitted: Evaluated, sloped: boolean, cases: Cases): number {
  const [a, b, c] = inverseOf(fitted, sloped);
  if (cases.kind === 'weights') return Math.sqrt(sloped ? c : a);
  const influences = new Float64Array(cases.kind === 'groups' ? cases.count : outcomes.logits.length);
  evaluateLine(outcomes, fitted.line, (row, residual, x) => {
    const influence = residual * (sloped ? b + c * x : a);
    if (cases.kind === 'groups') influences[cases.of[row]] += influence;
    else influences[row] = influence / Math.sqrt(cases.copies?.[row] ?? 1);
  });
  return Math.sqrt((dot(influences, influences) * cases.count) / (cases.count - 1));
}

function calibrate(team: Team, outcomes: Outcomes, cases: Cases): Omit<Calibration, 'label'> {
  const { logits, events, weights } = outcomes;
  const totals = [0, 0];
  const [least, greatest] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  let logitSum = 0;
  for (let i = 0; i < logits.length; i++) {
    const weight = weights ? weights[i] : 1;
    totals[events[i]] += weight;
    logitSum += weight * logits[i];
    least[events[i]] = Math.min(least[events[i]], logits[i]);
    greatest[events[i]] = Math.max(greatest[events[i]], logits[i]);
  }
  const total = totals[0] + totals[1];
  const centre = logitSum / total;
  const observed = totals[1] / total;
  const asGiven = evaluateLine(outcomes, { level: centre, slope: 1, centre });

  function estimate(start: Evaluated, sloped: boolean): Estimate | null {
    const fitted = fitLine(team, outcomes, start, sloped);
    const standardError = fitted ? standardErrorOf(outcomes, fitted, sloped, cases) : NaN;
    if (!fitted || !Number.isFinite(standardError)) return null;
    return { estimate: sloped ? fitted.line.slope : fitted.line.level - centre, standardError };
  }
  // One outcome alone has no finite intercept, and outcomes that a cut in z tells apart have no finite slope.
  const overlap = least[0] < greatest[1] && least[1] < greatest[0];
  const level = Math.log(totals[1] / totals[0]);
  // The slope is sought from the probabilities as they are, unless a flat line does better.
  const flatLoss = -totals[1] * Math.log(observed) - totals[0] * Math.log(1 - observed);
  const start = asGiven.loss < flatLoss ? asGiven : evaluateLine(outcomes, { level, slope: 0, centre });
  return {
    observed,
    predicted: observed - asGiven.pull / total,
    intercept: Number.isFinite(level) ? estimate(asGiven, false) : null,
    slope: overlap ? estimate(start, true) : null,
  };
}

/** One for each reported class. */
export function calibrations(team: Team, predictions: Predictions, classes: string[], cases: Cases): Calibration[] {
  const family = familyOf(predictions);
  const { labels, weights } = predictions;
  const scores = { scores: predictions.scores, rows: labels.length };
  const [logits, events] = [new Float64Array(labels.length), new Uint8Array(labels.length)];
  const slopes = new Float64Array(family.outputs);
  return family.reported.map((label) => {
    for (let i = 0; i < labels.length; i++) {
      logits[i] = family.logit(scores, i, label, slopes);
      events[i] = +(labels[i] === label);
    }
    return { label: classes[label], ...calibrate(team, { logits, events, weights }, cases) };
  });
}
