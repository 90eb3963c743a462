// How a model's list of terms stands to its coefficients, which are a vector for each output.
// Ordered classes list their cuts and then each slope once. A cut is its output's intercept with the other sign.
import type { Family } from '../family/family';
import { familyFor } from '../family/response';
import type { Model, Term } from '../results/model';

/** Where a term's estimate is found: at [output × size + term], times `sign`. */
export interface Slot {
  output: number;
  term: number;
  sign: 1 | -1;
}

export function slotsOf({ outputs, sharesSlopes }: Family, size: number): Slot[] {
  const range = (length: number) => Array.from({ length }, (_, i) => i);
  const slopesOf = (output: number) => range(size - 1).map((j): Slot => ({ output, term: j + 1, sign: 1 }));
  if (sharesSlopes) return [...range(outputs).map((output): Slot => ({ output, term: 0, sign: -1 })), ...slopesOf(0)];
  return range(outputs).flatMap((output): Slot[] => [{ output, term: 0, sign: 1 }, ...slopesOf(output)]);
}

/** For each output, the terms that add up to its score, the intercept first. */
export function termsByOutput({ terms, target }: Pick<Model, 'terms' | 'target'>): Term[][] {
  const { outputs, sharesSlopes } = familyFor(target);
  if (sharesSlopes)
    return terms.slice(0, outputs).map((cut) => [{ ...cut, estimate: -cut.estimate }, ...terms.slice(outputs)]);
  const size = terms.length / outputs;
  return Array.from({ length: outputs }, (_, output) => terms.slice(output * size, (output + 1) * size));
}
