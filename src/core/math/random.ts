/** Seeded numbers, uniform on (0, 1): a Weyl sequence through an integer hash. */
export function random(seed: number): () => number {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

/** In place. */
export function shuffle<List extends { length: number; [position: number]: unknown }>(
  list: List,
  next: () => number,
): List {
  for (let i = list.length - 1; i > 0; i--) {
    const j = Math.floor(next() * (i + 1));
    const held = list[i];
    list[i] = list[j];
    list[j] = held;
  }
  return list;
}
