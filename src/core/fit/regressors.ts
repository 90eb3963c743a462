// Which of a design's terms are fitted. Without a penalty, of terms that depend exactly on each other the later is dropped.
//
// The factor of XᵀX shows which terms are suspect, but squaring has cost it half its digits. So the rows decide.
import { keepDesignTerms, type Design } from '../design/design';
import { asLoaded, keepTerms, type Matrix, type Sample } from '../kernels/matrix';
import { crossProducts } from '../kernels/moments';
import { scoreRows } from '../kernels/rows';
import { thinSample } from '../kernels/sample';
import { cholesky, type Factor } from '../math/cholesky';
import { dot, rescale, submatrix } from '../math/vector';
import type { Team } from '../team';
import { dependencyOf, judgeTerm, type Dependency, type SolverTerms, type Verdict } from './dependency';
import { withFarRowsApart } from './far-terms';
import { withResiduals, type Rebased } from './rebasing';

export interface Regressors extends Rebased {
  /** Without the redundant terms. */
  design: Design;
  redundant: Dependency[];
  /** Where they were made on every row: the mean of xxᵀ for the design, and its factor for `matrix`. */
  moments: { products: Float64Array; factor: Factor } | null;
}

/** A term is suspect when earlier ones leave less than this share of its square. */
const SUSPECT = 1e-9;
/** Terms that are this far from dependent on some rows are independent on all of them. */
const CLEARLY_INDEPENDENT = 1e-6;
/** Each round can uncover a term that depends on the residuals of the round before. */
const MOST_ROUNDS = 5;

export function allTerms(design: Design): Regressors {
  return { design, redundant: [], matrix: design.matrix, rebasing: [], moments: null };
}

/** Well more rows than terms, and enough that a rare level is seldom missed. */
export const rowsToShowIndependence = (matrix: Matrix): number =>
  Math.ceil(
    Math.max(1024 + matrix.size / 4, 256 + 1.25 * matrix.size) + 20 * (matrix.size - asLoaded(matrix).numbers.length),
  );

/** If they are, they are also independent on any rows that include these. */
export function areClearlyIndependent(team: Team, matrix: Matrix, sample: Sample): boolean {
  const products = crossProducts(team, matrix, thinSample(sample, rowsToShowIndependence(matrix), 64));
  return cholesky(team.kernels, products, matrix.size, CLEARLY_INDEPENDENT).dropped.length === 0;
}

/** A few of the rows are tried first if there are `plenty` times as many. */
export function independentTerms(team: Team, design: Design, sample: Sample, plenty = 2): Regressors {
  const fewRowsSuffice = (matrix: Matrix) =>
    sample.rows.length > plenty * rowsToShowIndependence(matrix) && areClearlyIndependent(team, matrix, sample);
  const found = fewRowsSuffice(design.matrix) ? allTerms(design) : independentOnAllRows(team, design, sample);

  const apart = withFarRowsApart(team, found.design.matrix, sample);
  if (apart.rebasing.length === 0) return found;
  if (fewRowsSuffice(apart.matrix)) return { ...found, ...apart, moments: null };
  // Terms that only looked close through a far-out row no longer do, so the close ones are found anew.
  const products = crossProducts(team, apart.matrix, sample);
  const { state, verdicts } = rebaseCloseTerms(team, found.design, sample, apart, products);
  return verdicts.length > 0 ? found : { ...found, matrix: state.matrix, rebasing: state.rebasing, moments: null };
}

/** How many of the terms are independent, to the precision of XᵀX. */
export function rankOf(team: Team, { matrix }: Design, sample: Sample): number {
  return matrix.size - cholesky(team.kernels, crossProducts(team, matrix, sample), matrix.size, 1e-12).dropped.length;
}

export function independentOnAllRows(team: Team, design: Design, sample: Sample): Regressors {
  const products = crossProducts(team, design.matrix, sample);
  const { state, verdicts } = rebaseCloseTerms(team, design, sample, allTerms(design), products);
  return withoutTerms(design, state, products, verdicts);
}

/** `products` are those of the `first` matrix. The verdicts are on the terms that still depend on earlier ones. */
function rebaseCloseTerms(team: Team, design: Design, sample: Sample, first: Rebased, products: Float64Array) {
  const factored = ({ matrix, rebasing }: Rebased, own = crossProducts(team, matrix, sample)): SolverTerms => ({
    matrix,
    rebasing,
    factor: cholesky(team.kernels, own, matrix.size, SUSPECT),
  });
  let state = factored(first, products);

  for (let round = 1; ; round++) {
    const verdicts = state.factor.dropped.map((term) => judgeTerm(team, design, sample, state, term));
    const close = round < MOST_ROUNDS ? verdicts.filter(({ exact }) => !exact) : [];
    if (close.length === 0) return { state, verdicts };

    let rebased: Rebased = state;
    for (const { term, weights } of close) {
      const residuals = scoreRows(team, state.matrix, sample.rows, rescale(weights.slice(), -1).with(term, 1));
      const scale = Math.sqrt(dot(residuals, residuals) / residuals.length);
      rebased = withResiduals(rebased, { term, weights, scale }, sample, residuals);
    }
    state = factored(rebased);
  }
}

function withoutTerms(design: Design, state: SolverTerms, products: Float64Array, verdicts: Verdict[]): Regressors {
  const { matrix, rebasing, factor } = state;
  if (verdicts.length === 0) return { design, redundant: [], matrix, rebasing, moments: { products, factor } };

  const dropped = new Set(factor.dropped);
  const kept = [...design.terms.keys()].filter((term) => !dropped.has(term));
  return {
    design: keepDesignTerms(design, kept),
    redundant: verdicts.filter(({ exact }) => exact).map((verdict) => dependencyOf(design, verdict)),
    matrix: keepTerms(matrix, kept),
    rebasing: rebasing
      .filter(({ term }) => !dropped.has(term))
      .map(({ term, weights, scale }) => ({
        term: kept.indexOf(term),
        weights: Float64Array.from(kept, (j) => weights[j]),
        scale,
      })),
    moments: {
      products: submatrix(products, matrix.size, kept),
      factor: { size: kept.length, lower: submatrix(factor.lower, matrix.size, kept), dropped: [] },
    },
  };
}
