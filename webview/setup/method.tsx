import type { Options } from '../../src/core/options/options';
import { solversFor, takesRate } from '../../src/core/options/solver-rules';
import type { ModelView } from '../../src/protocol';
import { Checkbox, choicesOf, FRACTION, NumberField, POSITIVE, Select, whole, type Rule } from '../controls/fields';
import { set } from '../host';
import { SOLVERS } from '../wording';

const PENALTIES: Record<Options['penalty'], string> = {
  auto: 'Auto',
  none: 'None',
  l2: 'Ridge (L2)',
  l1: 'Lasso (L1)',
  elasticnet: 'Elastic net',
  firth: 'Firth',
};

const STRENGTHS = { cv: 'Cross-validated', '1se': 'One standard error', fixed: 'Fixed' };
const FIRST_FIXED_STRENGTH = 0.01;

const FOLDS: Rule = {
  allows: (value) => value === 0 || whole(2, 100).allows(value),
  text: '0 to skip validation, or 2 to 100',
};

function Strength({ options: { lambda, penalty, l1Ratio }, fitted }: { options: Options; fitted: number | null }) {
  const start = Number((fitted ?? FIRST_FIXED_STRENGTH).toPrecision(3));
  return (
    <>
      <Select
        label="Strength"
        hint="Cross-validation takes the lowest held-out loss, or the strongest penalty within one standard error of it"
        value={typeof lambda === 'number' ? 'fixed' : lambda}
        choices={choicesOf(STRENGTHS)}
        onChange={(choice) => set({ lambda: choice === 'fixed' ? start : choice })}
      />
      {typeof lambda === 'number' && (
        <NumberField label="λ" value={lambda} rule={POSITIVE} onChange={(lambda) => set({ lambda })} />
      )}
      {penalty === 'elasticnet' && (
        <NumberField
          label="L1 ratio"
          hint="0 is ridge, and 1 is the lasso"
          value={l1Ratio}
          rule={FRACTION}
          onChange={(l1Ratio) => set({ l1Ratio })}
        />
      )}
    </>
  );
}

export function Method({ options, model }: { options: Options; model: ModelView | null }) {
  const { penalty, solver } = options;
  const fitted = model?.lambda ?? null;
  const hasStrength = penalty === 'auto' ? fitted !== null : penalty !== 'none' && penalty !== 'firth';
  return (
    <>
      <Select
        label="Penalty"
        hint="Auto uses none, unless the data are separated or too wide"
        value={penalty}
        choices={choicesOf(PENALTIES)}
        onChange={(penalty) => set({ penalty, solver: solversFor(penalty).includes(solver) ? solver : 'auto' })}
      />
      {hasStrength && <Strength options={options} fitted={fitted} />}
      <Select
        label="Solver"
        value={solver}
        choices={solversFor(penalty).map((name) => [name, SOLVERS[name]])}
        onChange={(solver) => set({ solver })}
      />
      {takesRate(solver) && (
        <NumberField
          label="Learning rate"
          value={options.learningRate}
          rule={POSITIVE}
          onChange={(learningRate) => set({ learningRate })}
        />
      )}
      <NumberField
        label="Iteration limit"
        value={options.maxIterations}
        rule={whole(1)}
        onChange={(maxIterations) => set({ maxIterations })}
      />
      <NumberField
        label="Tolerance"
        value={options.tolerance}
        rule={POSITIVE}
        onChange={(tolerance) => set({ tolerance })}
      />
    </>
  );
}

export function Validation({ options }: { options: Options }) {
  return (
    <>
      <NumberField
        label="Folds"
        hint="0 skips validation"
        value={options.folds}
        rule={FOLDS}
        onChange={(folds) => set({ folds })}
      />
      <NumberField
        label="Seed"
        hint="Decides the folds and every other random choice"
        value={options.seed}
        rule={{ allows: Number.isSafeInteger, text: 'a whole number' }}
        onChange={(seed) => set({ seed })}
      />
      <Select
        label="Intervals"
        hint="Auto gives profile intervals for Firth's method, and Wald's otherwise"
        value={options.intervals ?? 'auto'}
        choices={choicesOf({ auto: 'Auto', wald: 'Wald', profile: 'Profile likelihood' })}
        onChange={(choice) => set({ intervals: choice === 'auto' ? null : choice })}
      />
      <Checkbox
        hint="Slower, but the held-out scores are then not optimistic"
        checked={options.nested}
        onChange={(nested) => set({ nested })}
      >
        Nested: choose λ inside each fold
      </Checkbox>
    </>
  );
}
