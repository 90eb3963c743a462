// How far each column is explained by the others, by which, and what that does to its coefficient.
import type { Design } from '../design/design';
import { isMissingTerm } from '../design/features';
import { familyOf } from '../family/response';
import type { Dependency } from '../fit/dependency';
import type { Fit } from '../fit/fit';
import { isPenalised, type Checked, type Outline } from '../fit/plan';
import { independentOnAllRows } from '../fit/regressors';
import { COLLINEAR } from '../limits';
import type { Collinearity } from '../results/report';
import { countCases } from '../selection/cases';
import type { Team } from '../team';
import { ownEffects, type OwnEffect } from './effects';
import { equation } from './equations';
import { association, correlate, logInflation, partnersOf, type Correlations } from './matrix';
import { checkableDesign, termsByColumn } from './terms';

/** Two columns move together when each explains half of the other. */
const TOGETHER = Math.SQRT1_2;
const MOST_MAPPED = 40;
const MOST_EQUATIONS = 100;

export interface Inflation {
  name: string;
  /** The raw generalised VIF. It can overflow for a column of many levels. */
  vif: number;
  degreesOfFreedom: number;
  /** VIF^(1/df), which compares columns with different numbers of terms. */
  perTerm: number;
  /** Strongest first. Empty unless it is collinear. */
  partners: string[];
  /** Its terms whose sign in the fit is opposite to that of their effect alone. */
  flipped: string[];
}

export interface CollinearityStudy {
  columns: Inflation[];
  /** Too large to check. */
  skipped: string[];
  redundant: Dependency[];
  view: Collinearity | null;
}

/** Each leader, best first, takes the columns that move with it, so that no group is a chain of strangers. */
function formGroups(correlations: Correlations, leaders: number[], collinear: Set<number>): number[][] {
  const free = new Set(leaders);
  return leaders.flatMap((leader) => {
    if (!free.has(leader)) return [];
    const group = Array.from(free).filter((h) => Math.abs(association(correlations, leader, h)) >= TOGETHER);
    if (group.length < 2 || !group.some((g) => collinear.has(g))) return [];
    for (const g of group) free.delete(g);
    return [[leader, ...group.filter((g) => g !== leader)]];
  });
}

function flippedTerms(design: Design, terms: number[], own: OwnEffect, slopes: Map<number, number>): string[] {
  const features = new Set(terms.map((term) => design.terms[term].feature));
  // The terms of a curve mean nothing one by one, and an effect that could be chance has no sign to flip.
  if (features.size > 1 || (terms.length > 1 && design.terms[terms[0]].level === null)) return [];
  return terms
    .map((term) => design.terms[term])
    .filter(({ index }, i) => Math.abs(own.scores[i]) >= 2 && own.scores[i] * (slopes.get(index) ?? 0) < 0)
    .map(({ name }) => name);
}

/** A cross changes what its columns' own coefficients mean, so they are given no sign. */
function fittedSlopes({ regressors, coefficients, outcome, problem }: Fit): Map<number, number> {
  const { terms, recipe } = regressors.design;
  if (familyOf(problem).event === null || outcome !== 'converged') return new Map();
  const crossed = new Set(recipe.features.flatMap((feature) => ('columns' in feature ? feature.columns : [])));
  const plain = recipe.features.map((feature) => 'column' in feature && !crossed.has(feature.column));
  return new Map(
    terms.map(({ index, feature }, i) => [index, feature !== null && plain[feature] ? coefficients[i] : 0]),
  );
}

export function studyCollinearity(
  team: Team,
  { sample, target }: Checked,
  outline: Outline,
  fit?: Fit,
): CollinearityStudy {
  const { regressors } = outline;
  const { design: checkable, skipped } = checkableDesign(regressors.design, countCases(sample), isPenalised(outline));
  // Columns that are missing on the same rows are ordinary, and the finding on filled cells names them.
  const dropped = regressors.redundant.filter(({ term }) => !isMissingTerm(checkable.recipe, term));
  if (checkable.terms.length === 1) return { columns: [], skipped, redundant: dropped, view: null };

  const known = checkable === regressors.design && regressors.moments !== null;
  const independent = known ? regressors : independentOnAllRows(team, checkable, sample);
  const { design } = independent;
  const redundant = known ? dropped : dropped.concat(independent.redundant);
  const blocks = Array.from(termsByColumn(design));
  const correlations = correlate(
    team,
    independent,
    blocks.map(([, terms]) => terms),
  );

  const columns = blocks.map(([name, terms], g): Inflation => {
    team.checkpoint();
    const log = Math.max(0, logInflation(correlations, g));
    const perTerm = Math.exp(log / terms.length);
    const partners = perTerm >= COLLINEAR ? partnersOf(correlations, g).map((h) => blocks[h][0]) : [];
    return { name, vif: Math.exp(log), degreesOfFreedom: terms.length, perTerm, partners, flipped: [] };
  });
  const all = Array.from(columns.keys());
  const collinear = all.filter((g) => columns[g].partners.length);
  const involved = all.filter((h) => collinear.some((g) => Math.abs(association(correlations, g, h)) >= TOGETHER));

  if (target && involved.length) {
    const effects = ownEffects(team, design, sample, target, correlations, involved);
    const slopes = fit ? fittedSlopes(fit) : new Map<number, number>();
    for (const g of collinear) columns[g].flipped = flippedTerms(design, blocks[g][1], effects.get(g)!, slopes);
    involved.sort((g, h) => effects.get(h)!.strength - effects.get(g)!.strength);
  }

  const mapped = all
    .toSorted((g, h) => columns[h].perTerm - columns[g].perTerm)
    .slice(0, MOST_MAPPED)
    .sort((g, h) => g - h);
  const nameOf = (g: number) => columns[g].name;
  const lower = mapped.map((g, i) => mapped.slice(0, i + 1).map((h) => association(correlations, g, h)));
  const view: Collinearity = {
    names: mapped.map(nameOf),
    correlations: mapped.map((_, i) => mapped.map((_, j) => lower[Math.max(i, j)][Math.min(i, j)])),
    groups: formGroups(correlations, involved, new Set(collinear)).map((group) => ({
      columns: group.map(nameOf),
      representative: nameOf(group[0]),
    })),
    flipped: columns.flatMap(({ flipped, partners }) => flipped.map((term) => ({ term, partners }))),
    equations: redundant.slice(0, MOST_EQUATIONS).map(equation),
  };
  return { columns, skipped, redundant, view };
}
