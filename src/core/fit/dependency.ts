// Whether a suspect term is an exact combination of earlier ones: the equation has to hold on every row.
import type { Design, DesignTerm } from '../design/design';
import { valueAt } from '../kernels/factors';
import { keepTerms, type Sample } from '../kernels/matrix';
import { productsWith } from '../kernels/moments';
import { scoreRows } from '../kernels/rows';
import { solveLower, solveUpper, type Factor } from '../math/cholesky';
import { addScaled, rescale } from '../math/vector';
import type { Team } from '../team';
import { inOriginalTerms, type Rebased } from './rebasing';
import { inFileUnits, unitsOf } from './units';

/** In the file's units: term = constant + Σ weight × part. */
export interface Dependency {
  term: DesignTerm;
  constant: number;
  parts: { term: DesignTerm; weight: number }[];
}

/** The terms as the solver would get them, with the factor of their mean products. */
export interface SolverTerms extends Rebased {
  factor: Factor;
}

export interface Verdict {
  term: number;
  /** Of the term's least-squares fit on the earlier ones, as the solver has them. */
  weights: Float64Array;
  /** The design's terms times these leave its residual. The term's own entry is 1. */
  equation: Float64Array;
  exact: boolean;
}

/** What rounding may leave of an equation, as a share of its parts' distances from their centres. R allows the same. */
const ROUNDING = 1e-11;
/** And as a share of the centres themselves: a number in a file has about 15 digits. */
const FILE_ROUNDING = 1e-14;

export function judgeTerm(team: Team, design: Design, sample: Sample, terms: SolverTerms, term: number): Verdict {
  const { matrix, rebasing, factor } = terms;
  const { size } = matrix;
  const weights = new Float64Array(size);
  weights.set(solveUpper(factor, factor.lower.slice(term * size, term * size + term)));
  const difference = () => rescale(weights.slice(), -1).with(term, 1);

  /** Parts smaller than `negligible` are taken to be rounding. */
  function attempt(negligible: number): Verdict {
    const whole = inOriginalTerms(rebasing, difference());
    const equation = whole.map((value) => (Math.abs(value / whole[term]) > negligible ? value / whole[term] : 0));
    return { term, weights, equation, exact: holdsOnEveryRow(team, design, sample, equation) };
  }

  // Most dependencies have a few large parts, and the factor gives those well enough.
  const first = attempt(1e-7);
  if (first.exact) return first;
  // Fitting the residuals again, from the rows themselves, wins back the digits that XᵀX lost.
  for (let round = 0; round < 2; round++) {
    const pulls = productsWith(team, matrix, sample, difference());
    addScaled(weights.subarray(0, term), 1, solveUpper(factor, solveLower(factor, pulls).subarray(0, term)));
  }
  const simple = attempt(1e-7);
  return simple.exact ? simple : attempt(ROUNDING / 10);
}

function holdsOnEveryRow(team: Team, design: Design, { rows }: Sample, equation: Float64Array): boolean {
  team.checkpoint();
  const used = [...equation.keys()].filter((term) => term === 0 || equation[term] !== 0);
  const matrix = keepTerms(design.matrix, used);
  const weights = Float64Array.from(used, (term) => equation[term]);
  const residuals = scoreRows(team, matrix, rows, weights);

  let allowed = ROUNDING * weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
  for (const { term, centre, scale } of matrix.numbers)
    allowed += FILE_ROUNDING * Math.abs((weights[term] * centre) / scale);
  /** A far-out row has more rounding. */
  const more = (row: number) =>
    matrix.numbers.reduce(
      (sum, { term, values, centre, scale }) =>
        sum + Math.abs((weights[term] * (valueAt(values, row) - centre)) / scale),
      0,
    );
  for (let i = 0; i < rows.length; i++) {
    const size = Math.abs(residuals[i]);
    if (size > allowed && size > allowed + ROUNDING * more(rows[i])) return false;
  }
  return true;
}

export function dependencyOf({ matrix, terms }: Design, { term, equation }: Verdict): Dependency {
  const units = unitsOf(matrix);
  const inFile = rescale(inFileUnits(units, equation), -units.scales[term]);
  // The constant is what is left of the centres, so it has no digits below their rounding.
  const centres = inFile.reduce(
    (sum, weight, j) => sum + Math.abs(weight) * (j && Math.abs(units.centres[j]) + units.scales[j]),
    0,
  );
  const digits = Math.floor(Math.log10(Math.abs(inFile[0]) / (ROUNDING * centres)));
  return {
    term: terms[term],
    constant: digits >= 1 ? Number(inFile[0].toPrecision(Math.min(digits, 15))) : 0,
    parts: terms.flatMap((part, j) =>
      j > 0 && j !== term && inFile[j] ? [{ term: part, weight: Number(inFile[j].toPrecision(10)) }] : [],
    ),
  };
}
