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
