import { hasIndependentRows } from '../../src/core/explain/collection';
import { OPTIONS } from '../../src/core/options/descriptions';
import { applies } from '../../src/core/options/in-effect';
import type { Options } from '../../src/core/options/options';
import { solversFor } from '../../src/core/options/solver-rules';
import type { ModelView } from '../../src/protocol';
import { choicesOf, NumberField, NumbersField, Select } from '../controls/fields';
import { set } from '../host';
import { bounded, naming, OptionControl } from './option-control';

const [FIXED_STRENGTH, CHOSEN_STRENGTH] = OPTIONS.lambda.values.of;
const FIRST_FIXED_STRENGTH = 0.01;

function Strength({ lambda, fitted }: { lambda: Options['lambda']; fitted: number | null }) {
  const start = Number((fitted ?? FIRST_FIXED_STRENGTH).toPrecision(3));
  return (
    <>
      <Select
        {...naming(OPTIONS.lambda)}
        value={typeof lambda === 'number' ? 'fixed' : lambda}
        choices={choicesOf({ ...CHOSEN_STRENGTH.words, fixed: 'Fixed' })}
        onChange={(choice) => set({ lambda: choice === 'fixed' ? start : choice })}
      />
      {typeof lambda === 'number' && (
        <NumberField
          {...bounded({ label: 'λ', values: FIXED_STRENGTH })}
          value={lambda}
          onChange={(lambda) => set({ lambda })}
        />
      )}
    </>
  );
}

interface Props {
  options: Options;
  model: ModelView | null;
}

export function Method({ options, model, hasEvent }: Props & { hasEvent: boolean }) {
  const { penalty, solver } = options;
  const fitted = model?.lambda ?? null;
  // Auto has a strength only where it has fallen back on a penalty.
  const hasStrength = applies('lambda', options) && (penalty !== 'auto' || fitted !== null);
  return (
    <>
      <Select
        {...naming(OPTIONS.penalty)}
        value={penalty}
        choices={choicesOf(OPTIONS.penalty.values.words).filter(
          ([name]) => name !== 'firth' || hasEvent || name === penalty,
        )}
        onChange={(penalty) => set({ penalty, solver: solversFor(penalty).includes(solver) ? solver : 'auto' })}
      />
      {hasStrength && <Strength lambda={options.lambda} fitted={fitted} />}
      <OptionControl name="l1Ratio" options={options} />
      <Select
        {...naming(OPTIONS.solver)}
        value={solver}
        choices={solversFor(penalty).map((name) => [name, OPTIONS.solver.values.words[name]])}
        onChange={(solver) => set({ solver })}
      />
      <OptionControl name="learningRate" options={options} />
      {applies('scaling', options) && (
        <Select
          {...naming(OPTIONS.scaling)}
          value={options.scaling ?? 'standard'}
          choices={choicesOf(OPTIONS.scaling.values.words)}
          onChange={(scaling) => set({ scaling: scaling === 'none' ? scaling : null })}
        />
      )}
      {applies('start', options) && (
        <NumbersField
          {...naming(OPTIONS.start)}
          placeholder="0"
          value={options.start}
          onChange={(start) => set({ start })}
        />
      )}
      <OptionControl name="maxIterations" options={options} />
      <OptionControl name="tolerance" options={options} />
    </>
  );
}

export function Validation({ options, model }: Props) {
  const onlyWald = model !== null && !hasIndependentRows(model) && options.intervals === undefined;
  return (
    <>
      <OptionControl name="folds" options={options} />
      <OptionControl name="seed" options={options} />
      {!onlyWald && <OptionControl name="intervals" options={options} />}
      <OptionControl name="nested" options={options} />
    </>
  );
}
