// The order of the keys in a map whose last matching key wins. Two keys may match one text if one is a wildcard whose
// literal start is also how the other starts. Thousands can overlap each other, so keys are compared group by group.
import { before, Chain, type Link, Subset } from "../splice/chain.js";

export interface OrderedKey {
  name: string;
  /** The strength of its value or, for a map, of the weakest inside. */
  weakest: number;
  /** No key has to stand before it. */
  isDefault: boolean;
}

interface Placed extends OrderedKey {
  link: Link<string>;
  /** The groups that it is in, and those whose keys it overlaps. */
  own: Subset<Placed>[];
  rivals: Group[];
}

/** Some keys, parted by `weakest`. */
type Group = Map<number, Subset<Placed>>;

const literalStart = (wildcard: string) => wildcard.replace(/ ?[*?].*/s, "");
const isWildcard = (name: string) => /[*?]/.test(name);
const rankOf = ({ link }: Placed) => link.rank;

function subsetIn(group: Group, weakest: number): Subset<Placed> {
  const subset = group.get(weakest) ?? new Subset(rankOf);
  group.set(weakest, subset);
  return subset;
}

export class KeyOrder {
  private readonly chain = new Chain("");
  private readonly keys = new Map<string, Placed>();

  constructor(keys: OrderedKey[]) {
    // For each literal start of a wildcard: the wildcards that have just that start, and all keys that start so.
    const starts = new Map<string, { wildcards: Group; covered: Group }>();
    for (const { name } of keys)
      if (isWildcard(name)) starts.set(literalStart(name), { wildcards: new Map(), covered: new Map() });
    const lengths = [...new Set([...starts.keys()].map(({ length }) => length))];

    for (const key of keys) {
      const start = literalStart(key.name);
      const covering = lengths.flatMap(
        (length) => (length <= start.length && starts.get(start.slice(0, length))) || [],
      );
      const asWildcard = (isWildcard(key.name) && starts.get(start)) || undefined;
      const groups = [...covering.map(({ covered }) => covered), ...(asWildcard ? [asWildcard.wildcards] : [])];
      const placed = {
        ...key,
        link: this.chain.addAfter(this.chain.last, key.name),
        own: groups.map((group) => subsetIn(group, key.weakest)),
        rivals: [...covering.map(({ wildcards }) => wildcards), ...(asWildcard ? [asWildcard.covered] : [])],
      };
      for (const subset of placed.own) subset.add(placed);
      this.keys.set(key.name, placed);
    }
  }

  /**
   * Moves a key after the weaker keys that it overlaps, and before the stronger ones. Returns the key that it now stands
   * before, with undefined for the end. Nothing if it stood well.
   */
  settle(name: string, strength: number): { before?: string } | undefined {
    const key = this.keys.get(name);
    if (!key) return undefined;
    const rivals = key.rivals.flatMap((group) => [...group]);
    const [firstStronger] = rivals
      .filter(([weakest]) => weakest > strength)
      .flatMap(([, { items }]) => items.find((other) => other !== key && !other.isDefault) ?? [])
      .sort((a, b) => rankOf(a) - rankOf(b));
    const limit = firstStronger ? rankOf(firstStronger) : Number.POSITIVE_INFINITY;
    if (firstStronger && rankOf(key) > limit) return this.move(key, before(firstStronger.link));

    const [lastWeaker] = rivals
      .filter(([weakest]) => weakest < strength)
      .flatMap(([, subset]) => subset.items[subset.countBefore(limit) - 1] ?? [])
      .sort((a, b) => rankOf(b) - rankOf(a));
    return lastWeaker && rankOf(lastWeaker) > rankOf(key) ? this.move(key, lastWeaker.link) : undefined;
  }

  private move(key: Placed, previous: Link<string>): { before?: string } {
    for (const subset of key.own) subset.remove(key);
    this.chain.remove(key.link);
    key.link = this.chain.addAfter(previous, key.name);
    for (const subset of key.own) subset.add(key);
    return { before: key.link.next?.value };
  }
}
