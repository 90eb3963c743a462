// An edge of the user's own that leaves a bin without rows is not used, since that bin could have no coefficient.
import { inputOf } from '../../design/features';
import { list } from '../../format';
import type { Finding } from '../../results/finding';
import type { NumberInput } from '../../results/recipe';
import type { Evidence } from '../evidence';

export function emptyBins({ options: { derived }, outline }: Evidence): Finding[] {
  const { recipe } = outline.design;
  return recipe.features.flatMap((feature): Finding[] => {
    if (feature.kind !== 'bins') return [];
    const { column, edges } = feature;
    const asked = derived.filter((own) => own.kind === 'bins').findLast((own) => own.column.trim() === column)!;
    const unused = asked.edges?.filter((edge) => !edges.includes(edge)) ?? [];
    if (unused.length === 0) return [];
    const { minimum, maximum } = inputOf(recipe, column) as NumberInput;
    const subject = unused.length === 1 ? `The edge ${unused[0]} is` : `The edges ${list(unused.map(String), 6)} are`;
    return [
      {
        code: 'empty-bin',
        severity: 'info',
        message: `${subject} not used, as a bin of ${column} would have no rows. Its values run from ${minimum} to ${maximum}.`,
        columns: [column],
        places: [],
        fixes: [
          {
            title: 'Keep only the edges that are used',
            change: { kind: 'derive', feature: { ...asked, edges } },
          },
        ],
      },
    ];
  });
}
