// Each kind of row of the coefficient table, with the sentences that explain it.
import { counted, list, pValue, significant } from '../format';
import { normalPValue } from '../math/distributions';
import type { Term } from '../results/model';
import type { LikelihoodRatio } from '../results/on-request';
import type { NumberInput } from '../results/recipe';
import type { ColumnReport } from '../results/report';
import type { Contrast, Curve, TableRow, Units } from './descriptions';
import { effectOf } from './effect';
import { caveats, explainTerm, interval, isShrunkAway } from './explain';
import type { ModelIndex } from './model-index';
import { contrastOf, readAt, valuesAlong } from './readings';
import type { Subgroup } from './subgroups';
import { jointTest, type TermGroup } from './term-groups';
import { change, oddsOf, roughText, valueText } from './words';

/** What every row is described by. */
export interface Reader {
  index: ModelIndex;
  units: Units;
  /** What the run found of a column, where there is a report. */
  reportOf: (column: string) => ColumnReport | undefined;
}

const CURVE_POINTS = 25;
const MOST_CURVES = 6;

const BLANK = {
  class: null,
  comparison: '',
  unit: null,
  effect: null,
  term: null,
  pValue: null,
  test: null,
  curve: null,
  reach: null,
};

const reportOn = ({ reportOf }: Reader, { columns }: TermGroup) =>
  columns.length === 1 ? reportOf(columns[0]) : undefined;

function classOf({ family, model }: ModelIndex, vector: number): string | null {
  const label = family.classOfOutput(vector);
  return label === null ? null : model.target.classes[label];
}

function scaled({ estimate, standardError, interval }: Term, step: number): Contrast {
  return {
    estimate: step * estimate,
    standardError: standardError && step * standardError,
    interval: interval && [step * interval[0], step * interval[1]],
  };
}

/** What is left of a term's name under its column's. */
function labelOf({ model }: ModelIndex, { name, level, feature }: Term): string {
  const own = feature === null ? null : model.recipe.features[feature];
  if (own?.kind === 'missing') return 'missing';
  return own?.kind === 'log' ? own.column : (level ?? name);
}

export function termRow(reader: Reader, group: TermGroup, term: Term): TableRow {
  const { index, units } = reader;
  const { model } = index;
  const row = {
    ...BLANK,
    kind: 'term' as const,
    name: term.name,
    label: labelOf(index, term),
    class: term.class,
    term,
    pValue: term.pValue,
    explanation: explainTerm(model, term, reportOn(reader, group), index, units),
  };
  if (term.feature === null) return row;
  const { step, comparison, unit = null } = effectOf(index, term, units);
  const effect = step === null ? null : scaled(term, step);
  if (isShrunkAway(model, term)) return { ...row, effect, comparison: 'shrunk to zero' };
  if (term.estimate === 0 && !model.converged) return { ...row, effect, comparison: 'not fitted' };
  return { ...row, effect, comparison, unit };
}

function testText(test: LikelihoodRatio | null, hypothesis: string): string[] {
  if (!test) return [];
  const p = pValue(test.pValue).replace(/^(<)?/, (_, less) => `${less ?? '='} `);
  const figures = `χ² = ${significant(test.chiSquared)} on ${counted(test.degreesOfFreedom, 'degree')} of freedom`;
  return [`Wald's test that ${hypothesis} gives p ${p} (${figures}).`];
}

/** `sentence` says what the group is, and `hypothesis` what it means that all the terms of `features` are zero. */
function leadRow(reader: Reader, group: TermGroup, features: number[], sentence: string, hypothesis: string): TableRow {
  const test = jointTest(reader.index, features);
  const explanation = [
    sentence,
    ...testText(test, hypothesis),
    ...caveats(reader.index.model, reportOn(reader, group)),
  ];
  const { name } = group;
  return { ...BLANK, kind: 'heading', name, label: name, pValue: test?.pValue ?? null, test, explanation };
}

function reachOf(logRatios: number[]): [number, number] {
  return [logRatios.reduce((a, b) => Math.min(a, b), 0), logRatios.reduce((a, b) => Math.max(a, b), 0)];
}

/** Over a column's levels or classes, or in place of the terms of several columns. */
export function headingRow(reader: Reader, group: TermGroup, terms: Term[]): TableRow {
  const { columns, name, features } = group;
  const { model, family } = reader.index;
  if (columns.length === 0) {
    const each = family.sharesSlopes ? 'cut parts two neighbouring classes' : 'class has an intercept of its own';
    return { ...leadRow(reader, group, [], '', ''), explanation: [`Each ${each}.`] };
  }
  const active = terms.filter((term) => !isShrunkAway(model, term)).length;
  const shrunk =
    active < terms.length ? `, of which the penalty shrank ${active > 0 ? terms.length - active : 'all'} to zero` : '';
  const through = `through ${counted(terms.length, 'term')}${shrunk}`;
  if (columns.length === 1) return leadRow(reader, group, features, `${name} acts ${through}.`, 'they are all zero');
  const row = leadRow(reader, group, features, `${list(columns)} act together, ${through}.`, 'they are all zero');
  if (active === 0) return { ...row, comparison: 'shrunk to zero' };
  const { step } = effectOf(reader.index, terms[0], reader.units);
  const isOfOneKind = features.length === 1 && step !== null;
  return { ...row, reach: isOfOneKind ? reachOf(terms.map(({ estimate }) => step * estimate)) : null };
}

/** Over the odds ratios of the first of `columns` in subgroups of the second. */
export function interactionRow(reader: Reader, group: TermGroup, [subject, partner]: string[]): TableRow {
  const sentence = `The effect of ${subject} may depend on ${partner}, so it has an odds ratio in each subgroup.`;
  const row = leadRow(reader, group, group.features, sentence, 'there is no such interaction');
  return { ...row, label: `${subject} by ${partner}`, comparison: 'interaction' };
}

export function subgroupRow(
  { index }: Reader,
  [subject]: string[],
  { label, move, vector, contrast }: Subgroup,
): TableRow {
  const { model } = index;
  const effect = contrast();
  const row = {
    ...BLANK,
    kind: 'subgroup' as const,
    name: `${subject} where ${label}`,
    label,
    class: classOf(index, vector),
  };
  const sentence = `Where ${label}, for ${move.text}, ${oddsOf(model, row)} are ${change(effect.estimate)}.`;
  return {
    ...row,
    comparison: move.short,
    unit: move.unit,
    effect,
    pValue: effect.standardError ? normalPValue(effect.estimate / effect.standardError) : null,
    explanation: [sentence, ...interval({ intervals: 'wald' }, effect, { step: 1 }), ...caveats(model)],
  };
}

function curveOf(index: ModelIndex, features: number[], input: NumberInput): Curve {
  const values = valuesAlong(index, input, features, CURVE_POINTS);
  const [typical, ...readings] = readAt(index, features, new Map([[input.name, [input.typical, ...values]]]));
  const lines = Array.from({ length: Math.min(MOST_CURVES, index.family.vectors) }, (_, vector) =>
    readings.map((reading) => contrastOf(index, vector, typical, reading)),
  );
  return { values, lines };
}

export function curveRow(reader: Reader, group: TermGroup): TableRow {
  const { index } = reader;
  const input = index.inputs.get(group.columns[0]) as NumberInput;
  const curve = curveOf(index, group.curve, input);
  const reaches = curve.lines.map((line) => reachOf(line.map(({ estimate }) => estimate)));
  const spans = reaches.map(([low, high]) => high - low);
  const widest = spans.indexOf(Math.max(...spans));
  const typical = valueText(input.typical, input);
  const ends = reaches[widest]
    .filter((end) => end !== 0)
    .map((end) => {
      const at = curve.values[curve.lines[widest].findIndex(({ estimate }) => estimate === end)];
      return `${change(end)} at ${roughText(at, input, [curve.values[0], curve.values.at(-1)!])}`;
    });
  const odds = oddsOf(index.model, { class: classOf(index, widest) });
  const sentence =
    ends.length > 0
      ? `${input.name} acts along a curve. Against ${input.name} = ${typical}, ${odds} are ${ends.join(', and ')}.`
      : `The curve of ${input.name} is flat.`;
  const row = leadRow(reader, group, group.curve, sentence, 'the curve is flat');
  return { ...row, kind: 'curve', comparison: `curve, vs ${typical}`, curve, reach: reachOf(reaches.flat()) };
}
