// A run is named by what differs from the one before it, in the words of the options' descriptions.
import { counted, list, significant } from '../format';
import { shortFormula } from '../formulas/words';
import { groupBy } from '../math/group-by';
import { DERIVED } from '../options/derived';
import { columnsOf } from '../options/derived-rules';
import { DESCRIPTIONS, type Description } from '../options/descriptions';
import { applies, inEffect } from '../options/in-effect';
import type { Computed, Derived, Options } from '../options/options';
import { ruleName } from '../options/rule-names';
import { stepKey } from '../options/searched';

export interface RunInputs {
  options: Options;
  hash: string;
}

/** One difference. The subject takes the place of the `%` in the wording. */
interface Phrase {
  wording: string;
  subject: string;
}

const LONGEST_FORMULA = 48;

function derivedName(feature: Derived): string {
  if (feature.kind === 'cross') return feature.columns.join(' × ');
  if (feature.kind === 'products') return `products(${feature.columns.join(', ')}, ${feature.degree})`;
  if (feature.kind === 'bins') {
    const cuts = feature.edges ? ` at ${feature.edges.join(', ')}` : `, ${feature.count}`;
    return `bins(${feature.column}${cuts}${feature.right === false ? ', from each edge' : ''})`;
  }
  if (feature.kind === 'rules') {
    const [first, ...others] = feature.rules;
    if (others.length > 0) return `${feature.rules.length} rules of ${list(columnsOf(feature), 3)}`;
    return ruleName(first);
  }
  return `${feature.kind}(${[feature.column, ...settingsOf(feature)].join(', ')})`;
}

function settingsOf(feature: Derived): (string | number)[] {
  if (feature.kind === 'polynomial') return [feature.degree];
  if (feature.kind === 'spline') return [feature.degreesOfFreedom];
  if (feature.kind === 'levels') return shortened(feature.levels) as string[];
  if (feature.kind === 'ramps')
    return feature.knots
      ? [`at ${shortened(feature.knots).join(', ')}`]
      : [feature.count ?? DERIVED.ramps.size.default];
  return [
    ...('from' in feature && feature.from !== undefined ? [`from ${feature.from}`] : []),
    ...('to' in feature && feature.to !== undefined ? [`to ${feature.to}`] : []),
  ];
}

function itemText(item: unknown): string {
  if (typeof item !== 'object' || item === null) return String(item);
  if ('formula' in item) return shortFormula(Object.values(item).join(' = '), LONGEST_FORMULA);
  if (!('kind' in item)) return Object.values(item).join(' = ');
  const { strength, searched } = item as Derived;
  return derivedName(item as Derived) + (strength && !searched ? ` at strength ${valueText(strength)}` : '');
}

const shortened = (items: unknown[]) => (items.length > 4 ? [items[0], '…', items.at(-1)] : items);

function valueText(value: unknown): string {
  // A list of classes that is named whole is an order.
  if (Array.isArray(value)) return shortened(value).join(' < ');
  if (typeof value === 'number' && !Number.isInteger(value)) return significant(value).replace(/(\.\d*[1-9])0+$/, '$1');
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return fields.map(([name, field]) => `${name} ${valueText(field)}`).join(' ');
}

/** "Gradient descent" becomes "gradient descent", while "L-BFGS" and "SAGA" stay. */
const midSentence = (words: string) => words.replace(/^(?!Newton)[A-Z][a-z]/, (start) => start.toLowerCase());

const isSearched = (item: unknown) => (item as Partial<Derived>).searched === true;

function listPhrases({ inRunName = {} }: Description, before: unknown[], after: unknown[]): Phrase[] {
  function onlyIn(items: unknown[], others: unknown[], wording: string | undefined): Phrase[] {
    const known = new Set(others.map((item) => JSON.stringify(item)));
    const own = items.filter((item) => !known.has(JSON.stringify(item)));
    // What a search chose is counted, unless it is one feature, as when the user removes a step.
    const searched = own.filter(isSearched);
    const subjects =
      searched.length > 1
        ? [counted(searched.length, 'searched feature'), ...own.filter((item) => !isSearched(item)).map(itemText)]
        : own.map(itemText);
    return wording ? subjects.map((subject) => ({ wording, subject })) : [];
  }
  return [...onlyIn(before, after, inRunName.unset), ...onlyIn(after, before, inRunName.set)];
}

function valuePhrase({ label, values, inRunName = {} }: Description, value: unknown): Phrase {
  const usual = `${midSentence(label)} %`;
  if (value === undefined) return { wording: inRunName.unset ?? usual, subject: 'auto' };
  const text = valueText(value);
  return {
    wording: inRunName.byValue?.[text] ?? inRunName.set ?? usual,
    subject: values.kind === 'choice' ? midSentence(values.words[text]) : text,
  };
}

/** An option that has no effect on the later run goes unsaid, as its control is not shown. */
function differences(earlier: Options, later: Options): Phrase[] {
  // A new search changes many options at once, and goes by one word.
  const found = ({ search }: Options) =>
    JSON.stringify([search?.simplest, search?.dropped, search?.steps.map(stepKey).sort()]);
  if (later.search && found(earlier) !== found(later))
    return [{ wording: later.search.simplest ? 'improved, simplest' : 'improved', subject: '' }];
  if (earlier.search && !later.search) return [{ wording: 'not improved', subject: '' }];

  const effective = inEffect(earlier);
  return DESCRIPTIONS.flatMap(([name, description]) => {
    const [before, after] = [effective[name], later[name]];
    if (
      name === 'search' ||
      description.afterFit ||
      !applies(name, later) ||
      JSON.stringify(before) === JSON.stringify(after)
    )
      return [];
    if (name === 'where' && later.where) return [valuePhrase(description, shortFormula(later.where, LONGEST_FORMULA))];
    // A formula that was edited is named once, as it is now.
    if (name === 'computed') {
      const isEdited = (old: Computed) =>
        later.computed.some((now) => now.name === old.name && now.formula !== old.formula);
      return listPhrases(
        description,
        effective.computed.filter((old) => !isEdited(old)),
        later.computed,
      );
    }
    // Numbers in a list are one value, whose order matters.
    const { values } = description;
    if (values.kind === 'list' && values.of.kind === 'number')
      return [valuePhrase(description, after && shortened(after as number[]).join(', '))];
    return values.kind === 'list'
      ? listPhrases(description, (before ?? []) as unknown[], (after ?? []) as unknown[])
      : [valuePhrase(description, after)];
  });
}

export function runName(before: RunInputs | undefined, after: RunInputs): string {
  if (!before) return 'First run';
  const { target } = after.options;
  if (target !== before.options.target) return `Target ${target}`;
  const edited = before.hash === after.hash ? [] : [{ wording: 'edited data', subject: '' }];
  const phrases = [...edited, ...differences(before.options, after.options)];
  // The capital goes on the wording, so a name that begins with a column keeps that column's own letter case.
  const parts = [...groupBy(phrases, ({ wording }) => wording)].map(([wording, alike], position) => {
    const subjects = list([...new Set(alike.map(({ subject }) => subject))], 2);
    const cased = position === 0 ? wording.replace(/^[a-z]/, (letter) => letter.toUpperCase()) : wording;
    return cased.replace('%', () => subjects).trim();
  });
  return parts.join(', ') || 'Same settings';
}
