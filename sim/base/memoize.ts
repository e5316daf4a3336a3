/** Computes once for each object, and keeps the result for as long as the object lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => cache.get(key) ?? (cache.has(key) ? cache : cache.set(key, compute(key))).get(key)!;
}
