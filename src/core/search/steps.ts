// What helped, and by how much. Held-out rows show what the curves gained together, and what the rules did. Within each,
// the gain is shared out by what each feature gained in training.
import type { Derived } from '../options/options';
import { stepKey, stepOf, type Step } from '../options/searched';
import type { Draft } from './draft';
import { twoDigits } from './features';
import { columnsOfCuts } from './rule-features';
import { hasLevels } from './shapes';
import { CURVES } from './stages';
import type { Subject } from './workspace';

/** By step, the log-likelihood gained in training. */
function trainingGains(subject: Subject, { parts, rules }: Draft): Map<string, number> {
  const gains = new Map<string, number>();
  const add = (key: string, gain: number) => gains.set(key, (gains.get(key) ?? 0) + Math.max(0, gain));
  for (const part of parts.filter(({ curveGain }) => curveGain > 0)) {
    const columns = [subject.axes[part.axis].column];
    add(stepKey({ kind: 'curve', columns }), part.curveGain);
  }
  for (const { cuts, gain } of rules) add(stepKey({ kind: 'rules', columns: columnsOfCuts(cuts, subject.axes) }), gain);
  return gains;
}

/** A category of two levels is written as one chosen level, which is just its plain term. */
const poolsNothing = (feature: Derived, { axes }: Subject) =>
  feature.kind === 'levels' && !axes.some((axis) => axis.column === feature.column && hasLevels(axis));

/** `total` is the held-out gain on the plain model, and `losses` has the judged loss of each stage that was taken. */
export function stepsOf(subject: Subject, draft: Draft, derived: Derived[], losses: number[], total: number): Step[] {
  const gains = trainingGains(subject, draft);
  const keys = derived.flatMap((feature) => (poolsNothing(feature, subject) ? [] : (stepOf(feature) ?? [])));
  const steps = [...new Map(keys.map((step) => [stepKey(step), step])).values()];
  const inTraining = (kind: Step['kind']) =>
    steps.reduce((all, step) => all + (step.kind === kind ? (gains.get(stepKey(step)) ?? 0) : 0), 0);
  const trained = { curve: inTraining('curve'), rules: inTraining('rules') };

  const curved = losses[Math.min(CURVES, losses.length - 1)];
  const ofRules = Math.min(total, Math.max(0, curved - losses.at(-1)!));
  const ofCurves = Math.min(total - ofRules, Math.max(0, losses[0] - curved));
  const held = { curve: trained.curve > 0 ? ofCurves : 0, rules: trained.rules > 0 ? ofRules : 0 };

  const shared = steps.map(({ kind, columns }): Step => {
    if (kind !== 'curve' && kind !== 'rules') return { kind, columns };
    return {
      kind,
      columns,
      gain: twoDigits((held[kind] * (gains.get(stepKey({ kind, columns })) ?? 0)) / (trained[kind] || 1)),
    };
  });
  const penalty: Step = { kind: 'penalty', columns: [], gain: twoDigits(total - held.curve - held.rules) };
  return [penalty, ...shared].sort((a, b) => (b.gain ?? -1) - (a.gain ?? -1));
}
