/** Calls `make` once for each key. */
export function remembered<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}
