// The derived features that the option `derived` may list. Like descriptions.ts, this is plain data.
import { LIMITS } from '../limits';
import { edgesFault, knotsFault, levelsFault, lineFault, productsFault, rampFault, rulesFault } from './derived-rules';
import {
  BOOLEAN,
  checked,
  COLUMN,
  either,
  exactly,
  listOf,
  pairOf,
  POSITIVE,
  record,
  TEXT,
  whole,
  type Field,
} from './values';

/** Each kind of derived feature, with the one number that sets its size. */
export const DERIVED = {
  spline: { label: 'Natural spline', size: { label: 'Degrees of freedom', values: whole(2, 12), default: 4 } },
  polynomial: { label: 'Polynomial', size: { label: 'Degree', values: whole(2, 6), default: 2 } },
  log: { label: 'Logarithm', size: null },
  line: { label: 'Capped line', size: null },
  ramps: { label: 'Ramps', size: { label: 'Ramps', values: whole(1, LIMITS.ramps), default: 12 } },
  bins: { label: 'Bins', size: { label: 'Bins', values: whole(2, LIMITS.bins), default: 5 } },
  cross: { label: 'Cross of two columns', size: null },
  products: { label: 'All products of columns', size: { label: 'Degree', values: whole(2, 6), default: 2 } },
  rules: { label: 'Step or rule', size: null },
  levels: { label: 'Chosen levels', size: null },
  missing: { label: 'Having been missing', size: null },
};

const column = { values: COLUMN };
const number = { values: { kind: 'number' } } as const;
const optionalNumber = { ...number, optional: true } as const;
const levels = { values: checked(listOf(TEXT), levelsFault) };

/** One factor of a rule. design/conditions.ts has each one's arithmetic. */
export const CONDITION = either(
  record({ column, above: number }),
  record({ column, atMost: number }),
  checked(record({ column, from: number, to: number }), rampFault),
  record({ column, levels }),
  record({ column, except: levels }),
  record({ column, missing: { values: BOOLEAN } }),
);

export const RULES = checked(listOf(listOf(CONDITION)), rulesFault);

const feature = <const Kind extends keyof typeof DERIVED, const Fields extends Record<string, Field>>(
  kind: Kind,
  fields: Fields,
) =>
  record({
    kind: { values: exactly(kind) },
    ...fields,
    /** Its terms get so many times the penalty. */
    strength: { values: POSITIVE, optional: true },
    /** A search chose it, and not the user. */
    searched: { values: exactly(true), optional: true },
  });

export const DERIVED_FEATURE = either(
  feature('log', { column, from: optionalNumber }),
  feature('polynomial', { column, degree: DERIVED.polynomial.size }),
  feature('bins', {
    column,
    count: DERIVED.bins.size,
    /** They take the place of `count` quantiles. */
    edges: { values: checked(listOf(number.values), edgesFault), optional: true },
    /** As in R's cut: with false, a bin holds its lower edge and not its upper. */
    right: { values: BOOLEAN, optional: true },
  }),
  feature('spline', { column, degreesOfFreedom: DERIVED.spline.size }),
  feature('cross', { columns: { values: pairOf(COLUMN) } }),
  checked(feature('products', { columns: { values: listOf(COLUMN) }, degree: DERIVED.products.size }), productsFault),
  checked(feature('line', { column, from: optionalNumber, to: optionalNumber }), lineFault),
  feature('ramps', {
    column,
    count: { values: DERIVED.ramps.size.values, optional: true },
    /** They take the place of the ends of `count` ramps between quantiles. */
    knots: { values: checked(listOf(number.values), knotsFault), optional: true },
  }),
  feature('levels', { column, levels }),
  feature('missing', { column }),
  feature('rules', { rules: { values: RULES } }),
);
