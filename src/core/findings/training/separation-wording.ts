// A cause of separation in words that can be checked against the file.
import type { Design } from '../../design/design';
import { featureName, referenceOf } from '../../design/features';
import type { Cause } from '../../fit/separation/separation';
import type { LevelCause, Side, ThresholdCause } from '../../fit/separation/single';
import { count, counted, list } from '../../format';
import { groupBy } from '../../math/group-by';
import { sum } from '../../math/vector';
import { alternatives } from '../../options/values';
import type { Target } from '../../selection/selection';
import { MOST_NAMES, outcomeText } from '../marks';

export const MOST_LEVELS = 5;
const MOST_OUTCOMES = 3;

function either(names: string[], most: number): string {
  const parts = names.length > most + 1 ? [...names.slice(0, most), `${count(names.length - most)} others`] : names;
  return alternatives(parts);
}

const outcome = (target: Target, labels: number[]) =>
  outcomeText(
    target,
    either(
      labels.map((label) => target.classes[label]),
      MOST_OUTCOMES,
    ),
  );

function allHave(rows: number, condition: string, result: string): string {
  if (rows === 1) return `the only row with ${condition} has ${result}`;
  return `${rows === 2 ? 'both' : `all ${count(rows)}`} rows with ${condition} have ${result}`;
}

function byThreshold(target: Target, name: string, { below, above }: ThresholdCause): string {
  const tidy = (value: number) => Number(value.toPrecision(14));
  const describe = ({ rows, classes, least, greatest }: Side, bound: string) =>
    rows ? [allHave(rows, `${name} ${least === greatest ? `= ${tidy(least)}` : bound}`, outcome(target, classes))] : [];
  return [...describe(below, `≤ ${tidy(below.greatest)}`), ...describe(above, `≥ ${tidy(above.least)}`)].join(', and ');
}

function byLevels(target: Target, { recipe, terms }: Design, cause: LevelCause): string {
  const first = terms[cause.terms[0]];
  const feature = recipe.features[first.feature!];
  const subject = `${featureName(feature)} ${feature.kind === 'bins' ? 'at' : '='}`;
  const groups = Array.from(groupBy(cause.levels, ({ absent }) => absent.join()).values());
  const parts = groups.slice(0, MOST_OUTCOMES).map((levels) => {
    const [{ absent }] = levels;
    const labels = levels.map(({ term }) => (term === null ? referenceOf(recipe, first)! : terms[term].level!));
    const condition = `${subject} ${either(labels, MOST_LEVELS)}`;
    const present = Array.from(target.classes.keys()).filter((label) => !absent.includes(label));
    if (present.length > absent.length) return `no row with ${condition} has ${outcome(target, absent)}`;
    return allHave(sum(levels.map(({ rows }) => rows)), condition, outcome(target, present));
  });
  return parts.join('; ') + (groups.length > MOST_OUTCOMES ? '; and so on' : '');
}

export function describeCause(target: Target, design: Design, cause: Cause, columns: string[]): string {
  const verb = `${cause.complete ? '' : 'partly '}${columns.length === 1 ? 'separates' : 'separate'}`;
  // A list that cannot be whole may as well be short.
  const lead = `${list(columns, columns.length > MOST_NAMES + 1 ? 3 : MOST_NAMES)} ${columns.length === 1 ? '' : 'together '}${verb} the classes`;
  if (cause.kind === 'threshold') return `${lead}: ${byThreshold(target, design.terms[cause.terms[0]].name, cause)}.`;
  if (cause.kind === 'levels') return `${lead}: ${byLevels(target, design, cause)}.`;
  const levels = cause.terms
    .map((term) => design.terms[term])
    .flatMap(({ name, level }) => (level === null ? [] : name));
  const through = levels.length && levels.length <= MOST_LEVELS ? `, through ${list(levels)}` : '';
  if (cause.complete) return `${lead} completely${through}.`;
  return `${lead}${through}: they rule out a class for ${counted(cause.rows, 'row')} without error.`;
}
