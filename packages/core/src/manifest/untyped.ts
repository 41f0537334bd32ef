import { isRecord, mapValues } from "../collections.js";

/** A value whose type the field decides: `1.10` is text in a string field and a number in a free-form one. */
export class Untyped {
  constructor(
    readonly text: string,
    readonly value: unknown,
  ) {}
}

export const textIn = (tree: unknown): string | undefined =>
  tree instanceof Untyped ? tree.text : typeof tree === "string" ? tree : undefined;

/** The value that YAML alone would give. */
export function plainValue(tree: unknown): unknown {
  if (tree instanceof Untyped) return plainValue(tree.value);
  if (Array.isArray(tree)) return tree.map(plainValue);
  return isRecord(tree) ? mapValues(tree, plainValue) : tree;
}
