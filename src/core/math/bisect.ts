// Binary search.

/** The first position at which `holds`, which stays true from there on, or `length`. */
export function firstWhere(length: number, holds: (i: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
