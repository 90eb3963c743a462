// What the Python and PySpark scripts share: both keep their terms by name, and their estimates in NumPy.
import { Refusal } from '../../results/finding';
import type { Penalty, ScriptFit } from './description';
import { CHECK, comment, literal, OTHER_ESTIMATES, type Lines } from './lines';
import type { Printer } from './printer';
import type { Terms } from './terms';
import type { Value } from './values';

export const pythonList = (items: string[]): string => `[${items.join(', ')}]`;

/** A test is a number once it is in the matrix of terms. */
export const asWritten = (value: Value): Value =>
  value.kind === 'call' && value.name === 'asNumber' ? value.parts[0] : value;

export const centresOf = (terms: Terms[], { list }: Printer): Lines =>
  terms.map(
    (own) =>
      own.kind === 'kernel' && ['centres = np.array([', own.centres.map((centre) => `    ${list(centre)},`), '])'],
  );

export const USE_R = 'Export it as an R script (r)';

/**
 * What to divide each term by, beside its deviation, so that one penalty for all gives each its own strength. Python's
 * and Spark's packages have no more than one.
 */
export function strengthLines({ strengths, l1Ratio }: Penalty, list: Printer['list'], library: string): Lines {
  if (!strengths) return null;
  if (l1Ratio > 0 && l1Ratio < 1)
    throw new Refusal(
      `${library} cannot give the terms of an elastic net strengths of their own. ${USE_R}, or train with a ridge or a lasso.`,
    );
  return [
    comment('A term that is scaled down needs a larger coefficient, and so is penalised more.'),
    `strength = np.array(${list(strengths)})`,
    `spread = spread * ${l1Ratio === 0 ? 'np.sqrt(strength)' : 'strength'}`,
  ];
}

export const unscaledLines = ({ unscaled }: Penalty, size: number, list: Printer['list']): Lines =>
  unscaled.length > 0 && [
    comment('The penalty takes these terms as they stand.'),
    `spread[${unscaled.length === size ? ':' : list(unscaled)}] = 1`,
  ];

/** From `b`, whose first row has the intercepts of the standardised terms, to the file's units. */
export const inFileUnits = ({ family, classes }: ScriptFit, names: string, centred: boolean): Lines => [
  'slopes = b[1:] / spread[:, None]',
  `estimates = pd.DataFrame(np.vstack([b[0]${centred ? ' - centre @ slopes' : ''}, slopes]), ["(Intercept)", *${names}], [${family.event === null ? classes.slice(1).map(literal).join(', ') : '"estimate"'}])`,
];

export const forPopulation = ({ prevalence }: ScriptFit, share: string): Lines =>
  prevalence !== undefined && [
    comment("The intercept for the population's share of events."),
    `share = ${share}`,
    `estimates.iloc[0] += np.log(${prevalence} / (1 - ${prevalence})) - np.log(share / (1 - share))`,
  ];

export const checkOfEstimates = ({ estimates, decimals }: ScriptFit, { list }: Printer): string[] => [
  CHECK,
  `logit_lab = np.array(${list(estimates)})`,
  `decimals = np.array(${list(decimals)})`,
  `assert all(abs(np.ravel(estimates, "F") - logit_lab) < 0.1**decimals), ${OTHER_ESTIMATES}`,
];
