// Controls that take their name, hint, choices and bounds from the options' descriptions.
import { descriptionOf, type OptionName } from '../../src/core/options/descriptions';
import { applies } from '../../src/core/options/in-effect';
import type { Options } from '../../src/core/options/options';
import { allowsNumber, describeValues, type Values } from '../../src/core/options/values';
import { Checkbox, choicesOf, NumberField, Select, type Choice } from '../controls/fields';
import { set } from '../host';

interface Described {
  label: string;
  hint?: string;
  values: Values;
}

/** The props that name a control. */
export const naming = ({ label, hint }: Described) => ({ label, hint });

/** The props that name a number field and bound it. */
export const bounded = (described: Described) => ({
  ...naming(described),
  rule: { allows: (value: number) => allowsNumber(described.values, value), text: describeValues(described.values) },
});

interface Props {
  name: OptionName;
  options: Options;
  /** What the last run took while the option had no value. */
  found?: string;
}

/** The whole control of an option that is a choice, a switch or a number. It is shown only while the option applies. */
export function OptionControl({ name, options, found }: Props) {
  const description = descriptionOf(name);
  const { values, label, hint, optional } = description;
  const value = options[name];
  const setTo = (chosen: unknown) => set({ [name]: chosen });
  if (!applies(name, options)) return null;
  if (values.kind === 'boolean') {
    return (
      <Checkbox hint={hint} checked={value === true} onChange={setTo}>
        {label}
      </Checkbox>
    );
  }
  if (values.kind !== 'choice') {
    return <NumberField {...bounded(description)} value={value as number | undefined} onChange={setTo} />;
  }
  return (
    <Select
      {...naming(description)}
      value={(value as string | undefined) ?? ''}
      choices={optional ? withAuto(values.words, value === undefined ? found : undefined) : choicesOf(values.words)}
      onChange={(chosen) => setTo(chosen || null)}
    />
  );
}

/** The choices, after one that leaves the matter to Logit Lab and says what it found. */
export function withAuto(words: Record<string, string>, found: string | undefined): Choice<string>[] {
  return [['', found === undefined ? 'Auto' : `Auto (${words[found].toLowerCase()})`], ...choicesOf(words)];
}
