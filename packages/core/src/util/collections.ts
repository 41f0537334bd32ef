/** Orders by code unit, so that no result depends on a locale. */
export const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const sortBy = <T>(items: Iterable<T>, key: (item: T) => string): T[] =>
  Array.from(items, (item) => ({ item, key: key(item) }))
    .sort((a, b) => compare(a.key, b.key))
    .map(({ item }) => item);

export const unique = <T>(items: Iterable<T>): T[] =>
  Array.isArray(items) && items.length < 2 ? items.slice() : [...new Set(items)];

export function groupBy<T>(items: Iterable<T>, key: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const name = key(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

export const uniqueBy = <T>(items: Iterable<T>, key: (item: T) => string): T[] =>
  [...groupBy(items, key).values()].map((group) => group[0]);

/** Returns a function that computes its value once for each object, such as an index of a list that never changes. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" &&
  value !== null &&
  (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype;

/** Looks up a key that the user chose, without finding an inherited one such as `constructor`. */
export const getOwn = <T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export const mapValues = <T, U>(record: Record<string, T>, map: (value: T, key: string) => U): Record<string, U> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));

export const withoutUndefined = <T extends object>(record: T): T =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;

/** The items with all that they depend on, each once and after its dependencies. A circle is cut where it closes. */
export function dependenciesFirst<T>(
  items: T[],
  dependenciesOf: (item: T) => T[],
  key: (item: T) => unknown = (item) => item,
): T[] {
  const seen = new Set<unknown>();
  const visit = (item: T): T[] => {
    if (seen.has(key(item))) return [];
    seen.add(key(item));
    return [...dependenciesOf(item).flatMap(visit), item];
  };
  return items.flatMap(visit);
}

export function memoize<T, Key = string>(compute: (key: Key) => T): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    let value = known.get(key) as T;
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

/** Builds a value when it is first needed. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** A copy in which every map has its keys in order. */
export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isRecord(value)) return value;
  const keys = Object.keys(value).sort();
  // An assignment to that key would set the copy's prototype. `fromEntries` is safe, but several times slower.
  if (Object.hasOwn(value, "__proto__"))
    return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
  const sorted: Record<string, unknown> = {};
  for (const key of keys) sorted[key] = withSortedKeys(value[key]);
  return sorted;
}

/** JSON with sorted keys: equal values give equal text. */
export const canonical = (value: unknown): string => JSON.stringify(withSortedKeys(value));
