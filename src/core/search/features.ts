// Writes a draft as ordinary options: derived features, each with the strength that its prior variance stands for.
import { featureColumns } from '../design/features';
import { columnsOf, keyOf } from '../options/derived-rules';
import type { Derived, Options } from '../options/options';
import type { Feature, Recipe } from '../results/recipe';
import type { Axis } from './axes';
import type { Draft } from './draft';
import { featuresOfPart, isTelling, type StrengthOf, type Drafted } from './part-features';
import { featuresOfRules } from './rule-features';

export const twoDigits = (value: number) => Number(value.toPrecision(2));

/** What a search stands on: its axes, and the recipe and options that they were made from. */
export interface Ground {
  axes: Axis[];
  recipe: Recipe;
  options: Options;
}

const kindAndColumns = (feature: Feature | Derived) => keyOf({ kind: feature.kind, columns: featureColumns(feature) });

/** The user's own features, each with the strength of its freest term. */
function ownFeatures({ axes, recipe, options }: Ground, { parts }: Draft, strengthOf: StrengthOf): Drafted[] {
  const variances = new Map<string, number>();
  for (const { axis, variance, dependence } of parts) {
    const feature = recipe.features[axes[axis].feature ?? -1];
    const key = feature && kindAndColumns(feature);
    if (key) variances.set(key, Math.max(variances.get(key) ?? 0, variance / dependence));
  }
  return options.derived.map((own) => {
    const variance = variances.get(kindAndColumns(own));
    return { feature: variance === undefined ? own : { ...own, strength: strengthOf(variance) }, slopes: [] };
  });
}

/** For a fit whose λ times its total weight is `unit`. `dropped` are the columns that no feature uses. */
export function featuresOf(ground: Ground, draft: Draft, unit: number): { drafted: Drafted[]; dropped: string[] } {
  const { axes, recipe } = ground;
  const strengthOf = (variance: number) => twoDigits(1 / (unit * variance));
  const parts = draft.parts.filter(({ axis }) => axes[axis].feature === undefined);
  // A model needs one column at least, and a term for having been missing needs its column.
  const most = parts.reduce((freest, { freedom }) => Math.max(freest, freedom), 0);
  const telling = new Set(
    parts.filter((part) => isTelling(part) || part.freedom === most).map(({ axis }) => axes[axis].column),
  );
  const singles = parts.flatMap((part) => {
    const axis = axes[part.axis];
    return axis.kind === 'missing' || telling.has(axis.column)
      ? featuresOfPart(part, axis, draft.intercepts.length, strengthOf)
      : [];
  });

  const all = [
    ...ownFeatures(ground, draft, strengthOf),
    ...singles,
    ...featuresOfRules(draft.rules, axes, strengthOf),
  ];
  const used = new Set(all.flatMap(({ feature }) => (feature.kind === 'missing' ? [] : columnsOf(feature))));
  return {
    drafted: all.filter(({ feature }) => feature.kind !== 'missing' || used.has(feature.column)),
    dropped: recipe.inputs.map(({ name }) => name).filter((name) => !used.has(name)),
  };
}
