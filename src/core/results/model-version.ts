// The versions of the model's format. Worker threads need them, so they are kept apart from the schemas.
import type { Feature, Input, Recipe } from './recipe';

/** It rises with any change that would make an earlier release predict wrongly. A new option alone is no such change. */
export const MODEL_VERSION = 2;

const FIRST_KINDS: Feature['kind'][] = ['column', 'log', 'polynomial', 'bins', 'spline', 'cross', 'kernel'];
const LATER_FIELDS = ['right', 'from', 'strength', 'searched'];

/** The lowest version that says all of a model. A reader of version 1 would skip these fields, and predict wrongly. */
export function versionOf({
  recipe,
  target,
}: {
  recipe: Recipe;
  target: { family?: string; missingCodes?: string[] };
}): 1 | 2 {
  const isNew = (input: Input) =>
    input.missingCodes ?? (input.kind === 'number' && (input.unit ?? input.minusLast ?? input.percent));
  const isNewFeature = (feature: Feature) =>
    !FIRST_KINDS.includes(feature.kind) || LATER_FIELDS.some((field) => field in feature);
  return recipe.formulas ||
    target.family ||
    target.missingCodes ||
    recipe.inputs.some(isNew) ||
    recipe.features.some(isNewFeature)
    ? 2
    : 1;
}
