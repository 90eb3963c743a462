import { sigmoid } from '../../src/core/math/logistic';
import { random } from '../../src/core/math/random';
import { normalOf } from './simulated';

/** Every kind of feature that a search gives, for fixtures/design/train.csv. pieces.R beside it fits the same terms. */
export const PIECES = {
  features: ['age', 'spend', 'visits', 'plan', 'zone', 'score', 'channel'],
  missing: 'fill',
  newLevels: 'no-effect',
  derived: [
    { kind: 'line', column: 'age', from: 25, to: 70, strength: 0.5 },
    { kind: 'ramps', column: 'age', knots: [30, 45, 60], strength: 3 },
    { kind: 'log', column: 'spend', from: 0.5, strength: 2 },
    { kind: 'line', column: 'visits', strength: 0.1 },
    { kind: 'levels', column: 'plan', levels: ['pro', 'basic'], strength: 4 },
    { kind: 'line', column: 'score' },
    { kind: 'missing', column: 'score', strength: 6 },
    {
      kind: 'rules',
      rules: [
        [{ column: 'visits', above: 2 }],
        [
          { column: 'visits', atMost: 2 },
          { column: 'age', from: 60, to: 30 },
        ],
      ],
      strength: 0.2,
    },
    {
      kind: 'rules',
      rules: [
        [
          { column: 'zone', levels: ['east', 'west'] },
          { column: 'channel', except: ['(missing)'] },
          { column: 'score', missing: false },
          { column: 'spend', from: 100, to: 400 },
        ],
      ],
      strength: 0.7,
    },
    {
      kind: 'rules',
      rules: [
        [
          { column: 'score', missing: true },
          { column: 'channel', levels: ['web'] },
        ],
      ],
    },
  ].map((feature) => ({ ...feature, searched: true })),
};

/** A table of 20 numbers with some gaps and 5 categories, and a searched model's options for it. */
export function searchedCase(rows, { ramps, rules }) {
  const next = random(rows);
  const normal = normalOf(next);
  const pick = (count) => Math.floor(next() * count);
  const numbers = Array.from({ length: 20 }, (_, at) => `x${at}`);
  const categories = Array.from({ length: 5 }, (_, at) => `c${at}`);
  const levels = 'a b c d e f g h'.split(' ');
  const lines = [[...numbers, ...categories, 'y'].join()];
  for (let row = 0; row < rows; row++) {
    const x = numbers.map(() => Math.round(20 * normal()) / 10);
    const c = categories.map(() => levels[pick(levels.length)]);
    const score = Math.sin(x[0]) + 0.3 * x[1] * Math.sign(x[2]) + +(c[0] < 'c') * x[3] - 0.5;
    const cells = [...x, ...c].map((cell, at) => (at % 7 === 0 && next() < 0.05 ? '' : cell));
    lines.push([...cells, +(next() < sigmoid(score))].join());
  }

  function conditionOn(column) {
    const threshold = (pick(61) - 30) / 10;
    const some = levels.filter((_, at) => at === 1 || next() < 0.4);
    if (categories.includes(column)) return next() < 0.5 ? { column, levels: some } : { column, except: some };
    if (column === 'x7' && next() < 0.5) return { column, missing: next() < 0.5 };
    const soft = { from: threshold, to: threshold + pick(4) - 1.5 };
    return { column, ...[{ above: threshold }, { atMost: threshold }, soft][pick(3)] };
  }
  const each = ramps / numbers.length;
  const knots = Array.from({ length: each + 1 }, (_, at) => (8 * at) / each - 4);
  const all = [...numbers, ...categories];
  const derived = [
    ...numbers.flatMap((column, at) => [
      [
        { kind: 'line', column, from: -5, to: 5 },
        { kind: 'line', column },
        { kind: 'log', column, from: -4 },
      ][at % 3],
      { kind: 'ramps', column, knots },
    ]),
    ...categories.map((column) => ({ kind: 'levels', column, levels: levels.slice(2) })),
    ...Array.from({ length: rules / 2 }, () => {
      const columns = Array.from({ length: 1 + pick(3) }, () => all[pick(all.length)]);
      return { kind: 'rules', rules: [columns.map(conditionOn), columns.map(conditionOn)] };
    }),
  ].map((feature) => ({ ...feature, strength: 1 + pick(4), searched: true }));
  const options = { target: 'y', missing: 'fill', newLevels: 'no-effect', penalty: 'l2', lambda: 10 / rows, derived };
  return { text: `${lines.join('\n')}\n`, options };
}
