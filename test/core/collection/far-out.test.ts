import { expect, test } from 'vitest';
import { sigmoid } from '../../../src/core/math/logistic';
import { random } from '../../../src/core/math/random';
import { applyChange } from '../../../src/core/options/change';
import { findingsOf, normalOf, tableFrom } from '../../support/simulated';
import { trainOn } from '../../support/trained';

function dosed(far, effect = 1) {
  const next = random(12);
  return tableFrom(600, (row) => {
    const [dose, other] = [normalOf(next)(), normalOf(next)()];
    return {
      dose: dose.toFixed(2),
      other: other.toFixed(2),
      y: Number(next() < sigmoid(effect * dose + other / 2)),
      ...(row === 40 && far),
    };
  });
}

test.each([250, 4321.5, 3e8])(
  'a cell of %d that erases an effect is marked, and either fix brings the effect back',
  (dose) => {
    const text = dosed({ dose, y: 0 });
    const trained = trainOn(text);
    expect(trained.model.terms[1].estimate).toBeLessThan(0.3);
    const [{ places, fixes }] = findingsOf(trained, 'far-out');
    expect(places).toEqual([{ line: 41, field: 0 }]);
    for (const { change } of fixes) {
      const mended = trainOn(text, applyChange(trained.model.options, change));
      expect([mended.model.data.rowsUsed, findingsOf(mended, 'far-out')]).toEqual([599, []]);
      expect(mended.model.terms[1].estimate).toBeGreaterThan(0.8);
    }
  },
);

test.each([
  ['agrees with the pattern', dosed({ dose: 250, y: 1 })],
  ['is in a column with no effect', dosed({ dose: 250, y: 0 }, 0)],
])('a far cell that %s is no finding', (_, text) => expect(findingsOf(trainOn(text), 'far-out')).toEqual([]));
