// Separation of ordered classes, which share their slopes: a direction has to suit every cut at once.
import type { Response } from '../../family/response';
import { allValues } from '../../kernels/factors';
import type { Matrix } from '../../kernels/matrix';
import { cellsAt, sequence } from '../../math/shared';
import type { Problem } from '../problem';
import type { LevelCause, ThresholdCause } from './single';

/** What is left of a cause that would separate unordered classes. A number is left to the exact test. */
export function inOrder(cause: LevelCause | ThresholdCause, classes: number): LevelCause | null {
  if (cause.kind !== 'levels') return null;
  const isAtAnEnd = (absent: number[]) =>
    absent.length === classes - 1 && !(absent.includes(0) && absent.includes(classes - 1));
  const levels = cause.levels.filter(({ absent }) => isAtAnEnd(absent));
  return levels.length > 0 ? { ...cause, levels, complete: false } : null;
}

/** A two-class problem with a row for each row and each cut beside its class, and a last category for the cut. */
export function neighboursProblem({ sample: { rows }, labels, classes }: Response, matrix: Matrix): Problem {
  const [sources, cuts, above]: number[][] = [[], [], []];
  for (const row of rows) {
    for (const cut of [labels[row] - 1, labels[row]].filter((own) => own >= 0 && own < classes - 1)) {
      sources.push(row);
      cuts.push(cut);
      above.push(+(labels[row] > cut));
    }
  }
  const shared = (values: number[]) => cellsAt(Int32Array.from(values), sequence(values.length));
  const picked = Int32Array.from(sources);
  const cutTerms = Int32Array.from({ length: classes }, (_, slot) => (slot < 2 ? -1 : matrix.size + slot - 2));
  return {
    family: 'binary',
    classes: 2,
    labels: shared(above),
    sample: { rows: sequence(sources.length), weights: null, total: sources.length },
    matrix: {
      size: matrix.size + classes - 2,
      numbers: matrix.numbers.map((number) => ({ ...number, values: cellsAt(allValues(number.values), picked) })),
      categories: [
        ...matrix.categories.map(({ codes, terms }) => ({ codes: cellsAt(codes, picked), terms })),
        { codes: shared(cuts), terms: cutTerms },
      ],
    },
  };
}
