/** Finds the first item that has most of some words, without a look at those that lack them. */
export class WordIndex<T> {
  /** For each word, the items that have it, in order. */
  private readonly holders = new Map<string, Set<T>>();
  private readonly positions = new Map<T, number>();

  constructor(
    items: T[],
    private readonly wordsOf: (item: T) => string[],
  ) {
    for (const [position, item] of items.entries()) {
      this.positions.set(item, position);
      for (const word of wordsOf(item)) this.holders.set(word, (this.holders.get(word) ?? new Set<T>()).add(item));
    }
  }

  remove(item: T): void {
    if (this.positions.delete(item)) for (const word of this.wordsOf(item)) this.holders.get(word)?.delete(item);
  }

  /** The first item that `fits`, which must be false for any that lacks more than `mostLacking` of `words`. */
  find(words: string[], mostLacking: number, fits: (item: T) => boolean): T | undefined {
    // Such an item has at least one of any `mostLacking + 1` of the words, so the rarest will do.
    const byRarity = words.map((word) => this.holders.get(word) ?? new Set<T>()).sort((a, b) => a.size - b.size);
    const searched = words.length > mostLacking ? new Set(byRarity.slice(0, mostLacking + 1)) : [this.positions.keys()];
    let first: { item: T; position: number } | undefined;
    for (const items of searched) {
      for (const item of items) {
        const position = this.positions.get(item) ?? 0;
        if (first && position >= first.position) break;
        if (fits(item)) first = { item, position };
      }
    }
    return first?.item;
  }
}
