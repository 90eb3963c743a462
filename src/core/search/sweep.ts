// A draft at work on some rows, and the pass that fits it.
import { familyOf } from '../family/response';
import type { Sample } from '../kernels/matrix';
import type { Team } from '../team';
import { copyOf, type Draft } from './draft';
import { nullDraft, pull } from './likelihood';
import { coefficientsOf, effectOf, stepPart, termsOf, type Terms } from './parts';
import { moveByRule, placeRule, stepRule, totalBendOf } from './rules';
import { learnVariances } from './variances';
import { moveByBin, openWorkspace, type Subject, type Workspace } from './workspace';

export interface OpenDraft {
  work: Workspace;
  draft: Draft;
  /** For each of the draft's parts. */
  terms: Terms[];
}

/** The slopes follow a step only to first order, so they are worked out afresh once a score may have moved this far. */
const MOVE_BETWEEN_PULLS = 3;

/** Works out every score from the draft. Call it after any change to the draft but a step. */
export function rescore(open: OpenDraft): void {
  const { work, draft } = open;
  work.odds.moving = null;
  open.terms = draft.parts.map((part) => termsOf(work, part));
  draft.rules.forEach(({ cuts }, rule) => placeRule(work, rule, cuts));
  work.scores.forEach((scores, vector) => {
    scores.fill(draft.intercepts[vector]);
    draft.parts.forEach((part, i) => {
      effectOf(open.terms[i], coefficientsOf(part, vector, work.scores.length), work.changes);
      moveByBin(work, part.axis, vector);
    });
    draft.rules.forEach(({ coefficients }, rule) => moveByRule(work, rule, vector, coefficients[vector]));
  });
}

/** Works on a copy of `from`, or on a draft of intercepts alone, with room for so many rules. */
export function openDraft(
  team: Team,
  subject: Subject,
  rows: [Sample, Sample | null],
  from: Draft | null,
  rules: number,
): OpenDraft {
  const work = openWorkspace(
    team,
    subject,
    rows,
    familyOf(subject).penalisedVectors,
    Math.max(rules, from?.rules.length ?? 0),
  );
  const open = { work, draft: from ? copyOf(from) : nullDraft(work), terms: [] };
  rescore(open);
  return open;
}

/** One step for every part and rule. With `learning`, the variances follow. */
export function sweep({ work, draft, terms }: OpenDraft, learning: boolean): void {
  for (const part of draft.parts) {
    part.freedom = part.rampFreedom = 0;
    part.information.fill(0);
  }
  for (let vector = 0; vector < work.scores.length; vector++) {
    work.team.checkpoint();
    pull(work, draft, vector);
    let moved = 0;
    draft.parts.forEach((part, i) => {
      moved += stepPart(work, draft, part, terms[i], vector, learning);
      if (moved < MOVE_BETWEEN_PULLS) return;
      pull(work, draft, vector);
      moved = 0;
    });
    const totalBend = totalBendOf(work);
    for (let rule = 0; rule < draft.rules.length; rule++) stepRule(work, draft, rule, vector, totalBend);
  }
  if (learning) learnVariances(draft, work.subject.axes);
}

export function sweeps(open: OpenDraft, count: number): void {
  for (let i = 0; i < count; i++) sweep(open, true);
}
