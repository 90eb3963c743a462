// The search's later stages: rules, added in rounds with a sweep after each.
import { random } from '../math/random';
import { growRules, usableAxes, type Growth } from './grow';
import { importances } from './importance';
import { pull } from './likelihood';
import { binOf } from './number-bins';
import { sweep, sweeps, type OpenDraft } from './sweep';

/** A round adds this many rules, or this share of those that there are. */
const ROUND = { least: 12, share: 0.2 };
/** Every axis counts for this share of the most important one, since some tell nothing until they are paired. */
const LEAST_IMPORTANCE = 0.01;

/** Adds rules in rounds, until there are `count` or no more are found. `only` lists the columns that they may use. */
export function addRules(open: OpenDraft, count: number, only?: Set<string>): void {
  const { work, draft } = open;
  const usable = usableAxes(work, only);
  const vectors = work.scores.length;
  const next = random(work.subject.seed + 1000 * count);
  const importance = importances(work.subject, draft);
  const floor = LEAST_IMPORTANCE * Math.max(1e-9, ...usable.map((axis) => importance[axis]));
  let total = 0;
  const reach = Float64Array.from(usable, (axis) => (total += Math.sqrt(importance[axis] + floor)));
  const growth: Growth = { work, draft, usable, next, drawAxis: () => usable[binOf(reach, next() * total)] };
  while (draft.rules.length < count && usable.length > 0) {
    const before = draft.rules.length;
    const each = Math.ceil(Math.max(ROUND.least, ROUND.share * before) / vectors);
    for (let turn = 0; turn < vectors && draft.rules.length < count; turn++) {
      const vector = (before + turn) % vectors;
      work.team.checkpoint();
      pull(work, draft, vector);
      growRules(growth, vector, Math.min(each, count - draft.rules.length));
    }
    sweep(open, false);
    if (draft.rules.length === before) break;
  }
  sweeps(open, 2);
}
