// The names of columns, wherever the options hold them.
import { DESCRIPTIONS } from './descriptions';
import type { Options } from './options';
import { namesIn, type Values } from './values';

export const computedNames = ({ computed = [] }: Partial<Options>): string[] => computed.map(({ name }) => name);

/** The value, with each column that it names given another name. */
function renamed(values: Values, value: unknown, rename: (name: string) => string): unknown {
  if (value === undefined) return value;
  switch (values.kind) {
    case 'text':
      return values.names === 'column' && typeof value === 'string' ? rename(value) : value;
    case 'list':
    case 'pair':
      return (value as unknown[]).map((item) => renamed(values.of, item, rename));
    case 'record': {
      const parts = Object.entries(value as object).map(([name, part]) => [
        name,
        name in values.fields ? renamed(values.fields[name].values, part, rename) : part,
      ]);
      return Object.fromEntries(parts);
    }
    case 'either': {
      const form = values.of.find((one) => namesIn(one, value, 'column').length > 0);
      return form ? renamed(form, value, rename) : value;
    }
    default:
      return value;
  }
}

/** The text of a formula is left as it is. */
export function withColumnsRenamed<Given extends Partial<Options>>(
  options: Given,
  rename: (name: string) => string,
): Given {
  const given = DESCRIPTIONS.filter(([option]) => options[option] !== undefined);
  const edits = given.map(([option, { values }]) => [option, renamed(values, options[option], rename)]);
  return { ...options, ...Object.fromEntries(edits) };
}
