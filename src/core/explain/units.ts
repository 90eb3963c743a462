// The increase in a number column that its odds ratio is given for.
import { withThousands } from '../format';
import type { Term } from '../results/model';
import type { NumberInput } from '../results/recipe';
import type { TableRow, Units } from './descriptions';
import type { ModelIndex } from './model-index';
import { valueText } from './words';

/** In log-odds. */
const TOO_STEEP = Math.log(1e6);
const READABLE = Math.log(100);

/** Only a column with nothing between its ends has so great a variance. `term` is the column as it stands. */
export const isTwoValued = ({ minimum, maximum }: NumberInput, { mean, deviation }: Term): boolean =>
  deviation ** 2 > (1 - 1e-6) * (mean - minimum) * (maximum - mean);

export const ROUND_UNITS: Units = { rule: 'round', chosen: [] };

/** A difference in a number column that a reader can picture, and the words for it. */
export interface Step {
  size: number;
  /** "each increase of 1,000 in income", or "smoke = 1 rather than 0". */
  text: string;
  /** "per 1,000", or "1 vs 0". */
  short: string;
  /** Null for a column with two values, which has no other step. */
  unit: TableRow['unit'];
}

/**
 * The power of ten between a fifth of the column's standard deviation and twice that deviation. If that has an odds
 * ratio beyond a million, as beside a near copy of the column, it is the largest that has one within a hundred.
 */
function roundUnit({ model, byColumn, termsOf }: ModelIndex, column: string, deviation: number): number {
  const plain = byColumn.get(column)!.filter((feature) => model.recipe.features[feature].kind === 'column');
  const slope = Math.max(0, ...plain.flatMap(termsOf).map(({ estimate }) => Math.abs(estimate)));
  const powerBelow = (size: number) => Number(`1e${Math.floor(Math.log10(size))}`);
  const usual = powerBelow(2 * deviation);
  return model.converged && slope * usual > TOO_STEEP ? powerBelow(READABLE / slope) : usual;
}

export function stepOf(index: ModelIndex, input: NumberInput, term: Term | undefined, { rule, chosen }: Units): Step {
  const { name, minimum, maximum, typical } = input;
  if (term && isTwoValued(input, term)) {
    const [to, from] = [maximum, minimum].map((value) => valueText(value, input));
    return {
      size: maximum - minimum,
      text: `${name} = ${to} rather than ${from}`,
      short: `${to} vs ${from}`,
      unit: null,
    };
  }
  const deviation = term?.deviation || (maximum - minimum) / 5 || 1;
  const whole = [minimum, maximum, typical].every(Number.isInteger) && maximum - minimum > 1;
  const round = Math.max(whole ? 1 : 0, roundUnit(index, name, deviation));
  const byRule = { round, one: 1, deviation: Number(deviation.toPrecision(3)) }[rule];
  const size = chosen.find(({ column }) => column === name)?.size ?? byRule;
  const amount = withThousands(String(size)) + (input.unit ? ` ${input.unit}` : '');
  const short = `per ${amount}`;
  return { size, text: `each increase of ${amount} in ${name}`, short, unit: { column: name, size, text: short } };
}
