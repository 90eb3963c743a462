// The coefficient table: what a summary lists of it, and all of it as CSV, with every digit.
import { referenceOf } from '../design/features';
import { eventOf, familyFor } from '../family/response';
import type { Model, Term } from '../results/model';
import { writeCsv, type Cell } from '../table/write';

const HEADER = ['class', 'term', 'reference', 'estimate', 'standard_error', 'p_value', 'lower_95', 'upper_95'];
const ODDS_HEADER = ['odds_ratio', 'odds_ratio_lower_95', 'odds_ratio_upper_95'];

const LISTED_TERMS = 200;

/** All of them, or the intercepts and those with the largest effect for a standard deviation. */
export function listedTerms(terms: Term[]): Term[] {
  if (terms.length <= LISTED_TERMS) return terms;
  const size = (term: Term) => (term.feature === null ? Number.MAX_VALUE : Math.abs(term.estimate) * term.deviation);
  const largest = new Set(terms.toSorted((a, b) => size(b) - size(a)).slice(0, LISTED_TERMS));
  return terms.filter((term) => largest.has(term));
}

/** Finds what a term is measured against. It is the same for all the terms of a feature. */
export function referenceFinder({ recipe }: Model): (term: Term) => string | null {
  const found = new Map<number | null, string | null>();
  return (term) => {
    if (!found.has(term.feature)) found.set(term.feature, referenceOf(recipe, term));
    return found.get(term.feature)!;
  };
}

export function writeCoefficients(model: Model): string {
  const reference = referenceFinder(model);
  const odds = (logOdds: number | null) =>
    logOdds !== null && Math.exp(logOdds) < Infinity ? Math.exp(logOdds) : null;
  const { sharesSlopes } = familyFor(model.target);
  const rows = model.terms.map((term): Cell[] => {
    const { name, estimate, standardError, pValue } = term;
    const [lower, upper] = term.interval ?? [null, null];
    const isCut = sharesSlopes && term.feature === null;
    const ratios = [estimate, lower, upper].map((logOdds) => (isCut ? null : odds(logOdds)));
    const figures = [estimate, standardError, pValue, lower, upper, ...ratios];
    return [term.class ?? eventOf(model.target), name, reference(term), ...figures];
  });
  return writeCsv([[...HEADER, ...ODDS_HEADER], ...rows]);
}
