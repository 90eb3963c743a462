// A draft is the search's own model: a part for each axis, and some rules. It is plain data, so any thread can go on with it.
//
// Every coefficient has a normal prior, whose variance the search learns. That is a ridge penalty, so the draft comes
// near the ordinary fit of the features that it stands for. Coefficients are laid out vector by vector.

/** What one axis adds to the scores: a term for each level, or else a straight term and perhaps some ramps. */
export interface Part {
  axis: number;
  /** The straight term is the logarithm. */
  logarithm: boolean;
  /** The prior variance of the straight term or of each level, and that of each ramp, which is 0 until there are any. */
  variance: number;
  rampVariance: number;
  coefficients: Float64Array;
  /** How many coefficients' worth the rows have settled, of each of those two kinds. */
  freedom: number;
  rampFreedom: number;
  /** The log-likelihood that its curve had gained on a straight line, before there were any rules. */
  curveGain: number;
  /** For each bin, the sum of its rows' bends. */
  information: Float64Array;
  /** How many of its rows tell as much as one independent case. It is 1 without groups and sampling weights. */
  dependence: number;
}

/**
 * How far a condition holds in each bin of an axis. On numbers it is 0 at the bin `from`, 1 at the bin `to`, and straight
 * between: a step, if they are neighbours. On a category it is 1 in the bins listed, or with `except` in all others.
 */
export type Cut = { axis: number; from: number; to: number } | { axis: number; bins: number[]; except: boolean };

/** One term: the product of its cuts. */
export interface Rule {
  cuts: Cut[];
  coefficients: number[];
  /** The log-likelihood that it gained when it was added. */
  gain: number;
}

export interface Draft {
  intercepts: number[];
  /** For ordered classes, where each cut lies on the scale of the scores. */
  thresholds: number[];
  /** Of a finished draft: each vector's mean over the rows. */
  meanScores: number[];
  /** The parts of each kind share one variance, as suits many columns that each tell a little. Otherwise each has its own. */
  alike: boolean;
  parts: Part[];
  rules: Rule[];
}

export const copyOf = (draft: Draft): Draft => ({
  ...draft,
  intercepts: [...draft.intercepts],
  thresholds: [...draft.thresholds],
  parts: draft.parts.map((part) => ({
    ...part,
    coefficients: part.coefficients.slice(),
    information: part.information.slice(),
  })),
  rules: draft.rules.map((rule) => ({ ...rule, coefficients: [...rule.coefficients] })),
});

export const opposite = (cut: Cut): Cut =>
  'bins' in cut ? { ...cut, except: !cut.except } : { axis: cut.axis, from: cut.to, to: cut.from };

/** 0 at `from`, 1 at `to`, and flat beyond. */
export const ramp = (value: number, from: number, to: number) => Math.min(1, Math.max(0, (value - from) / (to - from)));
