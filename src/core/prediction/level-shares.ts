// How common each level was in training, told from a model alone: the mean of a level's term is that level's share.
import { termsByOutput } from '../design/term-layout';
import { sum } from '../math/vector';
import type { Model } from '../results/model';

/** For each input, its levels' shares. The levels that have no term, such as the reference, share the rest equally. */
export function levelShares(model: Model): Float64Array[] {
  const { inputs, features } = model.recipe;
  const means = new Map(inputs.map(({ name }) => [name, new Map<string | null, number>()]));
  for (const { feature, level, mean } of termsByOutput(model)[0]) {
    const own = feature === null ? null : features[feature];
    if (own?.kind === 'column' || own?.kind === 'levels') means.get(own.column)!.set(level, mean);
  }
  return inputs.map((input) => {
    if (input.kind === 'number') return new Float64Array();
    const known = input.levels.map((level) => means.get(input.name)!.get(level));
    const given = known.filter((share) => share !== undefined);
    const rest = (1 - sum(given)) / (known.length - given.length);
    return Float64Array.from(known, (share) => share ?? rest);
  });
}
