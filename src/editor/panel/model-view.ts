// A model as the panel is sent it: one page of its terms, and none of its other large parts.
import { featureName, referenceOf } from '../../core/design/features';
import { explainTerm } from '../../core/explain/explain';
import { indexModel } from '../../core/explain/model-index';
import type { Model, Term } from '../../core/results/model';
import type { Input } from '../../core/results/recipe';
import type { ColumnReport } from '../../core/results/report';
import { LEVELS_SENT } from '../../panel-limits';
import { TERMS_PER_PAGE, type ModelView, type TermQuery } from '../../protocol';

export const FIRST_PAGE: TermQuery = { sort: 'effect', descending: true, filter: '', offset: 0 };

const collator = new Intl.Collator('en', { numeric: true });

/** Null comes last in either direction. */
function sortKey(term: Term, position: number, sort: Exclude<TermQuery['sort'], 'name'>): number | null {
  if (sort === 'effect') return term.feature === null ? null : Math.abs(term.estimate * term.deviation);
  return sort === 'file' ? position : term[sort];
}

/** At least the first `wanted` terms. A typed array's own sort finds which they are several times faster than a callback. */
function sorted(terms: Term[], { sort, descending }: TermQuery, wanted: number): Term[] {
  const sign = descending ? -1 : 1;
  if (sort === 'name') return terms.toSorted((a, b) => sign * collator.compare(a.name, b.name));
  const keys = new Float64Array(terms.length);
  terms.forEach((term, position) => (keys[position] = sign * (sortKey(term, position, sort) ?? sign * Infinity)));
  const last = keys.toSorted().at(wanted - 1) ?? Infinity;
  return terms
    .map((_, position) => position)
    .filter((position) => !(keys[position] > last))
    .sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0))
    .map((position) => terms[position]);
}

/** The typical level is always among those sent, since the what-if form starts from it. */
function shortened(input: Input): Input {
  if (input.kind === 'number' || input.levels.length <= LEVELS_SENT) return input;
  const levels = input.levels.slice(0, LEVELS_SENT);
  return { ...input, levels: levels.includes(input.typical) ? levels : levels.with(-1, input.typical) };
}

export function modelView(model: Model, columns: ColumnReport[], query: TermQuery): ModelView {
  const { recipe, terms, covariance: _covariance, ...rest } = model;
  const filter = query.filter.trim().toLowerCase();
  const matching = filter ? terms.filter((term) => term.name.toLowerCase().includes(filter)) : terms;
  const offset = query.offset < matching.length ? query.offset : 0;
  const reports = new Map(columns.map((column) => [column.name, column]));
  const index = indexModel(model);
  const rows = sorted(matching, query, offset + TERMS_PER_PAGE)
    .slice(offset, offset + TERMS_PER_PAGE)
    .map((term) => {
      const column = term.feature === null ? null : featureName(recipe.features[term.feature]);
      const explanation = explainTerm(model, term, column === null ? undefined : reports.get(column), index);
      return { ...term, column, reference: referenceOf(recipe, term), explanation };
    });
  return {
    ...rest,
    inputs: recipe.inputs.map(shortened),
    terms: {
      query: { ...query, offset },
      total: terms.length,
      matching: matching.length,
      pageSize: TERMS_PER_PAGE,
      rows,
    },
  };
}
