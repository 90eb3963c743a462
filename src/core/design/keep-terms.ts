import { keepTerms } from '../kernels/matrix';
import type { Design } from './design';

/** The design of only the `kept` terms, which rise from 0. Its recipe stays whole. */
export function keepDesignTerms(design: Design, kept: number[]): Design {
  return { ...design, terms: kept.map((term) => design.terms[term]), matrix: keepTerms(design.matrix, kept) };
}
