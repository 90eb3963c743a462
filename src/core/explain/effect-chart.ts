// A column's effect chart as plain data: the predicted probability along its values, beside what the training rows showed.
// As in Fox's effect displays (2003), every term that the chart does not set is held at its mean.
import { featureColumns } from '../design/features';
import { termsByOutput } from '../design/term-layout';
import { eventText, question } from '../format';
import { sigmoid } from '../math/logistic';
import { gradientIn, probabilityInterval } from '../prediction/interval';
import type { Rate } from '../results/observed';
import type { Input, NumberInput } from '../results/recipe';
import { chartNotes, chartSummary } from './chart-words';
import { inReadingOrder, labelOf, levelsOf, MOST_LEVELS, subgroupsOf } from './column-values';
import type { ChartLine, ChartPoint, EffectChart, ObservedRate } from './descriptions';
import type { ModelIndex } from './model-index';
import { readAt, valuesAlong, type Reading } from './readings';
import { varianceOf } from './term-groups';

const POINTS = 81;
/** Of more classes, a chart has the commonest. */
const MOST_CLASSES = 6;
const MOST_PARTNERS = 20;

const columnsOf = ({ model }: ModelIndex, feature: number) => featureColumns(model.recipe.features[feature]);

/** The columns that share a feature with this one, the most telling first. */
function partnersOf(index: ModelIndex, column: string): string[] {
  const weights = new Map<string, number>();
  for (const feature of index.byColumn.get(column)!) {
    const others = columnsOf(index, feature).filter((name) => name !== column);
    let variance = 0;
    for (let vector = 0; vector < index.family.vectors; vector++) variance += varianceOf(index, feature, vector);
    for (const name of others) weights.set(name, (weights.get(name) ?? 0) + variance / others.length);
  }
  return [...weights.keys()].sort((a, b) => weights.get(b)! - weights.get(a)!);
}

/** A column that acts together with a shown one is held at its typical value, in its own terms as well. */
function whatIsSet(index: ModelIndex, shown: string[]): { held: string[]; features: number[] } {
  const set = new Set([...shown, ...shown.flatMap((column) => partnersOf(index, column))]);
  const reading = new Set([...set].flatMap((column) => index.byColumn.get(column)!));
  return {
    held: [...set].filter((column) => !shown.includes(column)),
    features: [...reading].filter((feature) => columnsOf(index, feature).every((column) => set.has(column))),
  };
}

/** A function for one class's probability at a reading. Its band is Wald's, on the class's log-odds against the rest. */
function predictor({ model, family }: ModelIndex) {
  const { covariance, terms } = model;
  const averages = termsByOutput(model).map((own) => own.reduce((sum, { estimate, mean }) => sum + estimate * mean, 0));
  const gradientOf = covariance && gradientIn(family, terms.length);
  const slopes = new Float64Array(family.outputs);
  return ({ logOdds, offsets }: Reading, label: number): Omit<ChartPoint, 'x'> => {
    const scores = averages.map((average, output) => average + logOdds[family.sharesSlopes ? 0 : output]);
    const logit = family.logit({ scores, rows: 1 }, 0, label, slopes);
    const interval = covariance && probabilityInterval(covariance, logit, gradientOf!(offsets, slopes));
    return { probability: sigmoid(logit), interval };
  };
}

function shownClasses({ family, model }: ModelIndex): number[] {
  const { counts } = model.target;
  const commonest = family.reported.toSorted((a, b) => counts[b] - counts[a]).slice(0, MOST_CLASSES);
  return commonest.sort((a, b) => a - b);
}

/** Where a value of the column lies on the chart. Undefined for a level that is not shown. */
function placer(input: Input, levels: number[] | null): (value: number) => number | undefined {
  if (!levels) return (value) => value;
  if (input.kind === 'number') return (value) => +(value > (input.minimum + input.maximum) / 2);
  return (value) => (levels.includes(value) ? levels.indexOf(value) : undefined);
}

/**
 * `by` is the column whose levels or values each get a line, or null for one line. Without it, or if that column does not
 * act together with this one, it is the most telling one that does. Null for a column that is not in the model.
 */
export function effectChart(index: ModelIndex, column: string, by?: string | null): EffectChart | null {
  const { target } = index.model;
  const input = index.inputs.get(column);
  if (!input) return null;
  const partners = partnersOf(index, column).slice(0, MOST_PARTNERS);
  const partner = by === null ? undefined : index.inputs.get(partners.find((name) => name === by) ?? partners[0]);
  const subgroups = partner ? subgroupsOf(index, partner) : [NaN];
  const shown = levelsOf(index, input, MOST_LEVELS);
  const levels = shown && input.kind === 'category' ? inReadingOrder(shown, (level) => input.levels[level]) : shown;
  const values = levels ?? valuesAlong(index, input as NumberInput, index.byColumn.get(column)!, POINTS);
  const place = placer(input, levels);

  const places = new Map([[column, subgroups.flatMap(() => values)]]);
  if (partner)
    places.set(
      partner.name,
      subgroups.flatMap((subgroup) => values.map(() => subgroup)),
    );
  const { held, features } = whatIsSet(index, [...places.keys()]);
  const readings = readAt(index, features, places);
  const predict = predictor(index);

  const observed = index.observed.get(column);
  const within = observed?.within?.filter(({ name }) => name === partner?.name) ?? [];
  const ratesOf = (rates: Rate[] = [], label: number): ObservedRate[] =>
    rates.flatMap(({ at, share, classes, predicted }) => {
      const position = index.family.reported.indexOf(label);
      const [x, rate] = [place(at), classes.at(position)];
      if (x === undefined || rate === undefined) return [];
      return { x, rate, predicted: index.inputs.size > 1 ? (predicted.at(position) ?? null) : null, share };
    });

  const line = (label: number, subgroup: number): ChartLine => ({
    label: partner ? `${partner.name} = ${labelOf(partner, subgroups[subgroup])}` : target.classes[label],
    points: values.map((value, i) => ({ x: place(value)!, ...predict(readings[subgroup * values.length + i], label) })),
    observed: ratesOf(partner ? within.find(({ at }) => at === subgroups[subgroup])?.rates : observed?.rates, label),
  });
  const classes = shownClasses(index);
  const event = eventText(target);
  const panels: EffectChart['panels'] = partner
    ? classes.map((label) => ({
        title: `Probability that ${event ?? `${target.column} = ${target.classes[label]}`}`,
        lines: subgroups.map((_, subgroup) => line(label, subgroup)),
        observed: within.length > 0 ? [] : ratesOf(observed?.rates, label),
      }))
    : [{ title: question(target), lines: classes.map((label) => line(label, 0)), observed: [] }];

  const half = levels ? 0.25 : (observed?.width ?? 0) / 2;
  const chart = {
    column,
    levels: levels?.map((level) => labelOf(input, level)) ?? null,
    by: partner?.name ?? null,
    partners,
    rows: (observed?.bins ?? []).flatMap(([middle, share]) => {
      const x = place(middle);
      return x === undefined ? [] : { from: x - half, to: x + half, share };
    }),
    panels,
  };
  return { ...chart, summary: chartSummary(index, chart), notes: chartNotes(index, chart, held, classes.length) };
}
