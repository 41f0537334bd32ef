/** An item of a chain. Of two links the earlier has the lower `rank`, though ranks change as links are added. */
export interface Link<T> {
  value: T;
  rank: number;
  previous?: Link<T>;
  next?: Link<T>;
}

const RANK_STEP = 2 ** 20;

/** Ranks a new link. Where ranks are crowded, it spreads out as few of the following ones as will leave room. */
function rankAfter(previous: Link<unknown>): void {
  let [count, end] = [1, previous.next];
  while (end && end.rank - previous.rank <= count * count) [count, end] = [count + 1, end.next];
  const step = end ? (end.rank - previous.rank) / count : RANK_STEP;
  for (let link = previous; link.next && link.next !== end; link = link.next) link.next.rank = link.rank + step;
}

/** A linked list that can tell at once which of two items comes first. Its first link always stays. */
export class Chain<T> {
  readonly first: Link<T>;
  last: Link<T>;

  constructor(firstValue: T) {
    this.first = { value: firstValue, rank: 0 };
    this.last = this.first;
  }

  addAfter(previous: Link<T>, value: T): Link<T> {
    const link = { value, rank: previous.rank, previous, next: previous.next };
    previous.next = link;
    if (link.next) link.next.previous = link;
    else this.last = link;
    rankAfter(previous);
    return link;
  }

  remove(link: Link<T>): void {
    const previous = before(link);
    previous.next = link.next;
    if (link.next) link.next.previous = previous;
    else this.last = previous;
  }
}

/** These two are for a link that is known to have such a neighbour. */
export const before = <T>(link: Link<T>) => link.previous as Link<T>;
export const after = <T>(link: Link<T>) => link.next as Link<T>;

/** Some items of a chain, in the chain's order. */
export class Subset<T> {
  readonly items: T[] = [];

  constructor(private readonly rankOf: (item: T) => number) {}

  /** How many items have a lower rank. */
  countBefore(rank: number): number {
    let [low, high] = [0, this.items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.rankOf(this.items[middle] as T) < rank) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  add(item: T): void {
    this.items.splice(this.countBefore(this.rankOf(item)), 0, item);
  }

  /** To be called while the item is still in the chain. */
  remove(item: T): void {
    const index = this.countBefore(this.rankOf(item));
    if (this.items[index] === item) this.items.splice(index, 1);
  }
}
