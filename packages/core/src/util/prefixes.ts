import { sortBy } from "./collections.js";

/** Returns a function that finds the items whose key starts with a prefix, in their order, without visiting the rest. */
export function prefixFinder<T>(items: T[], keyOf: (item: T) => string): (prefix: string) => T[] {
  const entries = items.map((item, position) => ({ item, position, key: keyOf(item) }));
  const sorted = sortBy(entries, ({ key }) => key);

  /** A binary search, for a test that fails for all keys up to some point and holds for the rest. */
  function firstWhere(holds: (key: string) => boolean): number {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(sorted[middle]?.key ?? "")) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  return (prefix) => {
    const start = firstWhere((key) => key >= prefix);
    const end = firstWhere((key) => key > prefix && !key.startsWith(prefix));
    return sorted
      .slice(start, end)
      .sort((a, b) => a.position - b.position)
      .map(({ item }) => item);
  };
}
