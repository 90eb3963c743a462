import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inconsistencyOf } from '../../../src/core/design/consistency';
import { explainTerm } from '../../../src/core/explain/explain';
import { Refusal } from '../../../src/core/results/finding';
import { modelSchema } from '../../../src/core/results/model';
import { scoredBy } from '../../support/scoring';
import { fitOn } from '../../support/trained';

const row = fc.tuple(
  fc.constantFrom(0, 0, 0, 1, 2.5, -3, 400, ''),
  fc.constantFrom(0, 1, 1, ''),
  fc.constantFrom('p', 'q', 'q', '__proto__', '(missing)', ''),
  fc.constantFrom('u', 'u', 'u', 'v'),
  fc.constantFrom(1, 1, 3, 0.25, 0),
  fc.constantFrom('no', 'yes'),
);
const curves = ['log', 'polynomial', 'bins', 'spline'].flatMap((kind) =>
  ['a', 'b'].map((column) => ({ kind, column })),
);
const crosses = ['ab', 'ag', 'hb', 'gh'].map((pair) => ({ kind: 'cross', columns: pair.split('') }));
const options = fc.record(
  {
    derived: fc.subarray([...curves, ...crosses], { maxLength: 3 }),
    missing: fc.constant('fill'),
    weights: fc.constant('n'),
    kernel: fc.constant({ centres: 6 }),
    folds: fc.constant(3),
  },
  { requiredKeys: ['derived'] },
);

test('a small, gappy table gives a refusal or a model that replays its own fit', () => {
  let fitted = 0;
  const property = fc.property(fc.array(row, { minLength: 2, maxLength: 60, size: 'max' }), options, (rows, given) => {
    const text = `a,b,g,h,n,y\n${rows.map((cells) => `${cells.join()}\n`).join('')}`;
    let trained;
    try {
      trained = fitOn(text, { target: 'y', lambda: 0.05, penalty: 'l2', ...given });
    } catch (error) {
      if (error instanceof Refusal) return;
      throw error;
    }
    fitted++;
    const model = modelSchema.parse(JSON.parse(JSON.stringify(trained.model)));
    expect(inconsistencyOf(model)).toBeNull();
    const { scores } = scoredBy(model, text);
    const own = fitOn(text, { ...model.options, folds: 0 }).predictions;
    own.rows.forEach((row, i) => expect(scores[row]).toBeCloseTo(own.scores[i], 8));
    for (const term of model.terms) expect(explainTerm(model, term).join(' ')).not.toMatch(/NaN|undefined|null|n\/a/);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(fitted).toBeGreaterThan(50);
});
