/** An array, or a typed one. */
interface Filterable<List> {
  length: number;
  filter(keep: (item: unknown, at: number) => boolean): List;
}

/** At most `most` of the items, at equal steps from the first. */
export function evenSpread<List extends Filterable<List>>(items: List, most: number): List {
  const step = Math.ceil(items.length / most);
  return items.filter((_, at) => at % step === 0);
}
