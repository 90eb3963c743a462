import { featureColumns } from './features';
import type { Recipe } from '../recipe';

/** For each input, in the recipe's order, the positions of the features that read it. */
export function featuresByColumn({ inputs, features }: Recipe): Map<string, number[]> {
  const byColumn = new Map(inputs.map(({ name }): [string, number[]] => [name, []]));
  features.forEach((feature, position) => {
    for (const name of new Set(featureColumns(feature))) byColumn.get(name)!.push(position);
  });
  return byColumn;
}
