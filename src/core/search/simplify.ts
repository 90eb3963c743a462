// Takes out of a draft the columns that it can do without.
import { copyOf } from './draft';
import { importances } from './importance';
import { judgedLoss } from './likelihood';
import { rescore, sweep, type OpenDraft } from './sweep';

/** The columns that the draft uses, the most important first. */
export function rankColumns({ work: { subject }, draft }: OpenDraft): string[] {
  const gains = new Map<string, number>();
  const used = new Set([...draft.parts, ...draft.rules.flatMap(({ cuts }) => cuts)].map(({ axis }) => axis));
  importances(subject, draft).forEach((gain, axis) => {
    const { column, feature } = subject.axes[axis];
    // The user's own features stay.
    if (used.has(axis)) gains.set(column, (gains.get(column) ?? 0) + (feature === undefined ? gain : Infinity));
  });
  return [...gains.keys()].sort((a, b) => gains.get(b)! - gains.get(a)! || 0);
}

/** Keeps the `count` most important columns, and fits what is left. */
export function keepColumns(open: OpenDraft, count: number): Set<string> {
  const { axes } = open.work.subject;
  const kept = new Set(rankColumns(open).slice(0, count));
  const stays = ({ axis }: { axis: number }) => kept.has(axes[axis].column) || axes[axis].feature !== undefined;
  const { draft } = open;
  draft.parts = draft.parts.filter(stays);
  draft.rules = draft.rules.filter(({ cuts }) => cuts.every(stays));
  rescore(open);
  for (let i = 0; i < 3; i++) sweep(open, false);
  return kept;
}

/** How few columns keep the judged loss under `limit`. It drops a quarter at a time, and fewer once that fails. */
export function fewestColumns(open: OpenDraft, limit: number): number {
  let count = rankColumns(open).length;
  for (let step = Math.ceil(count / 4); step > 0 && count > 1;) {
    const before = copyOf(open.draft);
    keepColumns(open, count - step);
    if (judgedLoss(open.work, open.draft) <= limit) {
      count -= step;
      step = Math.min(step, Math.ceil(count / 4));
    } else {
      open.draft = before;
      step >>= 1;
    }
  }
  return count;
}
