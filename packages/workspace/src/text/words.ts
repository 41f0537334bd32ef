// How alike two texts are, going by their words in any order.

/** Two texts with fewer words may match by chance, so one is not taken for a copy of the other. */
export const LEAST_WORDS = 2;

export const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The items of `items` that `others` has no copy left for. */
export function missingFrom(items: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const item of others) left.set(item, (left.get(item) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

/** How many words of `before` are not in `after`. */
export const wordsLost = (before: string, after: string): number => missingFrom(wordsIn(before), wordsIn(after)).length;

export const wordDistance = (a: string, b: string): number => wordsLost(a, b) + wordsLost(b, a);

/** The share of `before`'s words that `after` still has, from 0 to 1. */
export const shareKept = (before: string, after: string): number =>
  1 - wordsLost(before, after) / Math.max(1, wordsIn(before).length);
