// A level that one or two rows have would point to them, as an id or a name does. A report calls it by a number.
import { basesOf } from '../design/basis';
import type { TableRow } from '../explain/descriptions';
import { counted, list } from '../format';
import { sum } from '../math/vector';
import type { Condition } from '../options/options';
import { levelShares } from '../prediction/level-shares';
import type { Model } from '../results/model';
import type { Feature, Input } from '../results/recipe';
import { FEWEST_NAMED, type LoneModel, type Study } from '../results/study';
import type { Subject } from './blocks';

/** Of a column with more rare levels than this, their terms are not listed at all. */
const MOST_LISTED = 5;

/** For each column that has rare levels, what each is called. */
export type Aliases = Map<string, Map<string, string>>;

/** Without the data, a level's cases are told from the model. */
function likelyRare(model: Model): Study['rareLevels'] {
  const total = sum(model.target.counts);
  const shares = levelShares(model);
  return model.recipe.inputs.flatMap((input, position) => {
    if (input.kind !== 'category') return [];
    const levels = input.levels.filter((_, level) => Math.round(total * shares[position][level]) < FEWEST_NAMED);
    return levels.length > 0 ? { column: input.name, levels } : [];
  });
}

export function aliasesOf({ model, study }: Subject): Aliases {
  return new Map(
    (study?.rareLevels ?? likelyRare(model)).map(({ column, levels }) => [
      column,
      new Map(levels.map((level, at) => [level, levels.length > 1 ? `(rare level ${at + 1})` : '(rare level)'])),
    ]),
  );
}

/** The same model, with its rare levels renamed. */
export function withAliases<Fitted extends LoneModel>(model: Fitted, aliases: Aliases): Fitted {
  if (!model.recipe.inputs.some(({ name }) => aliases.has(name))) return model;
  const renamer = (column: string) => (level: string) => aliases.get(column)?.get(level) ?? level;
  function renameInput(input: Input): Input {
    if (input.kind !== 'category') return input;
    const rename = renamer(input.name);
    return {
      ...input,
      levels: input.levels.map(rename),
      typical: rename(input.typical),
      fill: input.fill && rename(input.fill),
    };
  }
  function renameCondition(condition: Condition): Condition {
    if ('levels' in condition) return { ...condition, levels: condition.levels.map(renamer(condition.column)) };
    return 'except' in condition
      ? { ...condition, except: condition.except.map(renamer(condition.column)) }
      : condition;
  }
  function renameFeature(feature: Feature): Feature {
    if (feature.kind === 'levels') return { ...feature, levels: feature.levels.map(renamer(feature.column)) };
    if (feature.kind === 'rules') return { ...feature, rules: feature.rules.map((rule) => rule.map(renameCondition)) };
    if (feature.kind !== 'kernel') return feature;
    return {
      ...feature,
      axes: feature.axes.map((axis) => ('level' in axis ? { ...axis, level: renamer(axis.column)(axis.level) } : axis)),
    };
  }
  const { inputs, features } = model.recipe;
  const recipe = { ...model.recipe, inputs: inputs.map(renameInput), features: features.map(renameFeature) };
  const bases = basesOf(recipe);
  const terms = model.terms.map((term) => {
    if (term.feature === null) return term;
    const basis = bases[term.feature];
    return {
      ...term,
      name: basis.name(term.index - basis.first),
      level: basis.level?.(term.index - basis.first) ?? null,
    };
  });
  return { ...model, recipe, terms };
}

/** A test of whether a row of the coefficient table, in a group of these columns, is worth listing. */
export function listingTest(aliases: Aliases): (columns: string[], row: TableRow) => boolean {
  const crowded = new Map(
    [...aliases].flatMap(([column, own]) => (own.size > MOST_LISTED ? [[column, new Set(own.values())]] : [])),
  );
  return (columns, { term }) => !term?.level || !columns.some((column) => crowded.get(column)?.has(term.level!));
}

export function rareLevelsNote(aliases: Aliases): string | false {
  const levels = sum([...aliases.values()].map(({ size }) => size));
  return (
    levels > 0 &&
    `Levels with fewer than ${FEWEST_NAMED} cases are not named: ${counted(levels, 'level')} of ${list([...aliases.keys()])}.`
  );
}
