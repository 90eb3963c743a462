// What an effect chart shows, and how to read it, in plain sentences.
import { count, list, percent } from '../format';
import type { Input, NumberInput } from '../results/recipe';
import { labelOf, rangeOf, typicalValue } from './column-values';
import type { ChartLine, ChartPoint, EffectChart } from './descriptions';
import type { ModelIndex } from './model-index';
import { roughText, valueText } from './words';

type Drawn = Omit<EffectChart, 'summary' | 'notes'>;

/** More columns than this are not named one by one. */
const MOST_NAMED = 3;

function extremes({ points }: ChartLine): [ChartPoint, ChartPoint] {
  const sorted = points.toSorted((a, b) => a.probability - b.probability);
  return [sorted[0], sorted.at(-1)!];
}

function swing(line: ChartLine): number {
  const [lowest, highest] = extremes(line);
  return highest.probability - lowest.probability;
}

/** Of the line that moves most. */
export function chartSummary({ inputs, model, family }: ModelIndex, { column, levels, by, panels }: Drawn): string {
  const lines = panels.flatMap(({ title, lines }) => lines.map((line) => ({ title, line })));
  const { title, line } = lines.reduce((most, next) => (swing(next.line) > swing(most.line) ? next : most));
  const subject =
    by !== null
      ? `Where ${line.label}, the p${title.slice(1)}`
      : family.event === null
        ? `The probability that ${model.target.column} = ${line.label}`
        : `The p${title.slice(1)}`;
  const [lowest, highest] = extremes(line);
  if (swing(line) < 1e-9) return `${subject} is ${percent(lowest.probability)} at every value of ${column}.`;
  if (levels) {
    const at = ({ x, probability }: ChartPoint) => `${percent(probability)} for ${column} = ${levels[x]}`;
    return `${subject} goes from ${at(lowest)} to ${at(highest)}.`;
  }
  const [first, last] = [line.points[0], line.points.at(-1)!];
  const value = (x: number) => roughText(x, inputs.get(column) as NumberInput, [first.x, last.x]);
  const at = ({ x, probability }: ChartPoint) => `${percent(probability)} at ${value(x)}`;
  const isInside = ({ probability }: ChartPoint) =>
    [first, last].every((end) => Math.abs(end.probability - probability) > swing(line) / 10);
  const turns = [lowest, highest].filter(isInside).sort((a, b) => a.x - b.x);
  const stops = [first, ...turns, last];
  const moves = stops.slice(1).map((stop, i) => {
    const way = stop.probability > stops[i].probability ? 'rises' : 'falls';
    return `${way}${i === 0 ? ` from ${percent(first.probability)} at ${column} = ${value(first.x)}` : ''} to ${at(stop)}`;
  });
  return `${subject} ${moves.join(', then ')}.`;
}

function heldText({ inputs }: ModelIndex, { by }: Drawn, held: string[]): string | false {
  const averaged = inputs.size > held.length + (by === null ? 1 : 2);
  const named = held.map((name) => `${name} = ${labelOf(inputs.get(name)!, typicalValue(inputs.get(name)!))}`);
  if (held.length === 0) return averaged && 'The other columns are held at their averages.';
  if (held.length <= MOST_NAMED)
    return `It is for ${list(named)}${averaged ? ', with the other columns at their averages' : ''}.`;
  return averaged
    ? 'The columns that act together with it are held at typical values, and the others at their averages.'
    : 'The other columns are held at typical values.';
}

export function farOutNote(index: ModelIndex, input: Input): string | false {
  if (input.kind !== 'number') return false;
  const [low, high] = rangeOf(index, input);
  return (
    (low > input.minimum || high < input.maximum) &&
    `A few far-out rows are not drawn: ${input.name} runs from ${valueText(input.minimum, input)} to ${valueText(input.maximum, input)}.`
  );
}

/** `held` are the columns at their typical values, and `classes` counts those that are drawn. */
export function chartNotes(index: ModelIndex, chart: Drawn, held: string[], classes: number): string[] {
  const { model, inputs, family } = index;
  const { column, levels, by, rows, panels } = chart;
  const input = inputs.get(column)!;
  const hasRates = panels.some(
    ({ observed, lines }) => observed.length > 0 || lines.some((line) => line.observed.length > 0),
  );
  const someLevels = (name: string | null, shown: number) => {
    const own = name === null ? undefined : inputs.get(name)!;
    return (
      own?.kind === 'category' &&
      shown < own.levels.length &&
      `${name} has ${count(own.levels.length)} levels, of which ${shown} are drawn.`
    );
  };
  const notes = [
    heldText(index, chart, held),
    model.covariance &&
      `${levels ? 'Whiskers show' : 'Shading shows'} ${model.intervals === 'profile' ? "Wald's" : 'the'} 95% interval.`,
    model.intervals && !model.covariance && 'A model of so many terms keeps no covariance, so there are no intervals.',
    hasRates && 'Rings are the rates observed in the training rows.',
    hasRates &&
      inputs.size > 1 &&
      'Their other columns vary, so compare each ring with its small dot, the prediction for those same rows.',
    rows.length > 0 && 'The bars below show where the rows lie.',
    rows.length === 0 && 'This model does not record the rates observed along this column.',
    farOutNote(index, input),
    someLevels(column, levels?.length ?? 0),
    someLevels(by, panels[0].lines.length),
    classes < family.reported.length &&
      `Of ${count(family.reported.length)} classes, the ${classes} commonest are drawn.`,
    model.options.classWeights === 'balanced' &&
      'Classes are balanced by weights, so the probabilities are not meant to match the observed rates.',
    !model.converged && 'The fit did not converge: do not rely on this.',
  ];
  return notes.filter((note) => typeof note === 'string');
}
