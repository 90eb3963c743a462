// A table of counts has one row for each combination of a few categories, and a column that says how many there were.
import { hasTarget } from '../../fit/plan';
import { setting } from '../../options/fixes';
import type { Finding } from '../../results/finding';
import { wordsOf } from '../../selection/names';
import type { InputColumn, Selection } from '../../selection/selection';
import type { Team } from '../../team';
import type { Evidence } from '../evidence';
import { onHeaders } from '../marks';
import { equalRows } from './equal-rows';

const COUNT_NAME = /^(freq|frequency|counts?|n|num|number|total|cases|weights?|wt)$/i;
/** These are seldom the name of a measurement. */
const PLAIN_COUNT_NAME = /^(freq|counts?)$/i;
const MOST_ROWS = 100_000;

function isGrouped(team: Team, { sample: { rows }, target: { column } }: Selection, others: InputColumn[]): boolean {
  if (column.kind === 'text' || rows.length > MOST_ROWS) return false;
  // Most combinations come once for each class, and none twice for the same class.
  if (equalRows(team, others, rows).repeats.length < rows.length / 3) return false;
  return equalRows(team, [...others, column], rows).repeats.length === 0;
}

export function likelyWeights({ team, selection }: Evidence): Finding[] {
  if (!hasTarget(selection)) return [];

  const { table, inputs, weights } = selection;
  if (weights || selection.trials || inputs.length < 2) return [];
  const numbers = inputs.filter((column) => column.kind === 'number');
  const counts = numbers.filter(({ integers, minimum, maximum }) => integers && minimum >= 0 && maximum > 1);
  const column = counts.find(({ name }) => COUNT_NAME.test(name)) ?? (numbers.length === 1 ? counts[0] : undefined);
  if (!column) return [];
  const { name } = column;
  const grouped = isGrouped(
    team,
    selection,
    inputs.filter((other) => other !== column),
  );
  if (!grouped && !PLAIN_COUNT_NAME.test(name)) return [];
  return [
    {
      code: 'weights',
      severity: grouped ? 'warning' : 'info',
      message: `${name} looks like a count of the cases that each row stands for, but it is being used as a predictor.`,
      ...onHeaders(table, [name]),
      fixes: [setting(`Use ${name} as frequency weights`, { weights: name })],
    },
  ];
}

const SURVEY_WEIGHT_NAME = /^(sampl(e|ing)|survey|design|final|person|p|pop(ulation)?) ?(weight|wt|wgt)s?$|^wgt$/;
const WEIGHT_NAME = /^(weights?|wt)$/;
/** People's and things' own weights seldom differ by this factor. */
const WIDE_RANGE = 20;

export function likelySamplingWeights({ selection: { table, inputs, weights, trials }, options }: Evidence): Finding[] {
  const numbers = weights || trials || inputs.length < 2 ? [] : inputs.filter((column) => column.kind === 'number');
  const column = numbers.find(({ name, integers, minimum, maximum }) => {
    if (integers || minimum <= 0 || options.features?.includes(name)) return false;
    const words = wordsOf(name);
    const standsAlone = numbers.length === 1 && maximum >= WIDE_RANGE * minimum;
    return SURVEY_WEIGHT_NAME.test(words) || (standsAlone && WEIGHT_NAME.test(words));
  });
  if (!column) return [];
  const { name } = column;
  return [
    {
      code: 'weights',
      severity: 'info',
      message: `${name} is being used as a predictor. If it says how many people each row stands for, use it as sampling weights.`,
      ...onHeaders(table, [name]),
      fixes: [setting(`Use ${name} as sampling weights`, { weights: name })],
    },
  ];
}

/** Said only where no option chose it. */
export function samplingWeights({ selection: { table, weights, weightKind }, options }: Evidence): Finding[] {
  if (!weights || weightKind !== 'sampling' || options.weightKind !== undefined) return [];
  return [
    {
      code: 'weights',
      severity: 'info',
      message: `${weights.name} is not all whole numbers, so it was taken for sampling weights: their scale changes nothing, and the standard errors allow for their spread.`,
      ...onHeaders(table, [weights.name]),
      fixes: [setting(`Take ${weights.name} for counts of equal rows`, { weightKind: 'frequency' })],
    },
  ];
}
