// Which terms are printed: by the command line, in a report and as CSV.
import { referenceOf } from '../design/features';
import { familyFor } from '../family/response';
import { count } from '../format';
import type { Model, Term } from '../results/model';
import { coefficientTable } from './coefficient-table';
import { coefficientNotes } from './collection';
import type { CoefficientTable, Units } from './descriptions';
import { indexModel } from './model-index';
import { strongestTerms } from './term-groups';
import { ROUND_UNITS } from './units';

export const LISTED_TERMS = 200;

export interface ListedTable {
  table: CoefficientTable;
  /** Sentences to stand under it. */
  notes: string[];
}

/** Unfolded. Of very many terms it has the intercepts, and the `most` largest for a standard deviation. */
export function listedTable(
  model: Model,
  whereAllAre: string,
  units: Units = ROUND_UNITS,
  most = LISTED_TERMS,
): ListedTable {
  const slopes = model.terms.filter(({ feature }) => feature !== null);
  const listed = new Set(strongestTerms(slopes, most));
  const only = (term: Term) => term.feature === null || listed.has(term);
  const table = coefficientTable(indexModel(model))({ open: 'all', units, only });
  const rows = table.groups.flatMap((group) => group.rows);
  const notes = [
    listed.size < slopes.length && `These are the largest of ${count(model.terms.length)} terms. ${whereAllAre}`,
    rows.some(({ term, effect }) => term && effect && effect.estimate !== term.estimate) &&
      'An estimate is for an increase of 1, and an odds ratio for the comparison beside it.',
    rows.some(({ test }) => test) && "Over several terms, p is that of Wald's test of them all.",
    model.intervals === 'profile' && rows.some(({ kind }) => kind === 'subgroup') && "A subgroup's interval is Wald's.",
  ];
  return { table, notes: [...notes.filter((note) => note !== false), ...coefficientNotes(model)] };
}

/** For a program: each term with what it is measured against, and its odds ratio and that interval's ends for an increase of 1. */
export function termRecords({ recipe, terms, target }: Model) {
  const { sharesSlopes } = familyFor(target);
  const references = new Map<number | null, string | null>();
  return terms.map((term) => {
    if (!references.has(term.feature)) references.set(term.feature, referenceOf(recipe, term));
    const isCut = sharesSlopes && term.feature === null;
    const ratios = [term.estimate, ...(term.interval ?? [null, null])].map((logOdds) =>
      isCut || logOdds === null || Math.exp(logOdds) === Infinity ? null : Math.exp(logOdds),
    );
    return { term, reference: references.get(term.feature)!, ratios };
  });
}
