// Of exactly dependent terms, the later is dropped.
import { keepDesignTerms, type Design } from '../design/design';
import type { Sample } from '../kernels/matrix';
import { crossProducts } from '../kernels/moments';
import { thinSample } from '../kernels/sample';
import { cholesky, solveUpper } from '../math/cholesky';
import type { Team } from '../team';
import type { Dependency } from './fit';
import { inFileUnits, unitsOf } from './units';

/** A term is redundant when earlier ones leave less than this share of it. Rounding leaves about 1e-15. */
const UNEXPLAINED = 1e-12;
/** Terms that are this far from dependent on some rows are independent on all of them. */
const CLEARLY_INDEPENDENT = 1e-6;
/** A part that makes up less than this share of a term is rounding. */
const NEGLIGIBLE = 1e-6;

export function dropRedundant(team: Team, design: Design, sample: Sample): { design: Design; redundant: Dependency[] } {
  const { matrix } = design;
  const { size } = matrix;
  // Enough rows that a rare level is seldom missed.
  const some = 1024 + 2 * size + 20 * (size - matrix.numbers.length);
  if (sample.rows.length > 2 * some) {
    const products = crossProducts(team, matrix, thinSample(sample, some, 64));
    if (!cholesky(products, size, CLEARLY_INDEPENDENT).dropped.length) return { design, redundant: [] };
  }

  const products = crossProducts(team, matrix, sample);
  const factor = cholesky(products, size, UNEXPLAINED);
  if (!factor.dropped.length) return { design, redundant: [] };

  const units = unitsOf(matrix);
  const norm = (j: number) => Math.sqrt(products[j * size + j]);
  const redundant = factor.dropped.map((term): Dependency => {
    team.checkpoint();
    const weights = new Float64Array(size);
    weights.set(solveUpper(factor, factor.lower.slice(term * size, term * size + term)));
    for (let j = 1; j < term; j++) if (Math.abs(weights[j]) * norm(j) <= NEGLIGIBLE * norm(term)) weights[j] = 0;
    const inFile = inFileUnits(units, weights).map((weight) => weight * units.scales[term]);
    const constant = inFile[0] + units.centres[term];
    return {
      term: design.terms[term],
      constant: Math.abs(constant) > NEGLIGIBLE * norm(term) * units.scales[term] ? constant : 0,
      parts: design.terms.flatMap((part, j) => (j && inFile[j] ? [{ term: part, weight: inFile[j] }] : [])),
    };
  });
  const dropped = new Set(factor.dropped);
  const kept = [...design.terms.keys()].filter((term) => !dropped.has(term));
  return {
    design: keepDesignTerms(design, kept),
    redundant,
  };
}
