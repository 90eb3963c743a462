// The search's first stage: a straight term or its levels for each axis, and the strength of each.
import { dependenceOf } from './dependence';
import { copyOf } from './draft';
import { judgedLoss, pull } from './likelihood';
import { hasLevels } from './shapes';
import { rescore, sweep, sweeps, type OpenDraft } from './sweep';
import { FIRST_VARIANCES, kindOf } from './variances';

/** With this many parts it is worth trying one variance for them all. */
const MANY_PARTS = 20;
/** Variances of their own drop columns, and so win a near tie. */
const CLEARLY_BETTER = 0.01;

/** The draft must have only intercepts. */
export function addStraightParts(open: OpenDraft): void {
  const { work, draft } = open;
  pull(work, draft, 0);
  work.subject.axes.forEach((own, axis) => {
    if (own.replaced) return;
    draft.parts.push({
      axis,
      logarithm: false,
      variance: FIRST_VARIANCES[kindOf(own)],
      rampVariance: 0,
      coefficients: new Float64Array(work.scores.length * (hasLevels(own) ? own.size : 1)),
      freedom: 0,
      rampFreedom: 0,
      curveGain: 0,
      information: new Float64Array(own.size),
      dependence: dependenceOf(work, axis),
    });
  });
  rescore(open);
  sweep(open, false);
  sweeps(open, 6);

  // The judging rows say whether a few columns matter, or many a little.
  if (draft.parts.length < MANY_PARTS) return;
  const apart = { draft: copyOf(draft), loss: judgedLoss(work, draft) };
  draft.alike = true;
  sweeps(open, 5);
  if (judgedLoss(work, draft) < (1 - CLEARLY_BETTER) * apart.loss) return;
  open.draft = apart.draft;
  rescore(open);
}
