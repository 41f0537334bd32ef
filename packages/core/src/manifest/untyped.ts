import { isRecord, mapValues } from "../util/collections.js";

/**
 * A value whose type depends on its field: `1.10` is text in a string field, and a number in a free-form one. A user's
 * map cannot pass for one, because the parser wraps every `true` that the user writes.
 */
export interface Untyped {
  untyped: true;
  text: string;
  value: unknown;
}

export const untyped = (text: string, value: unknown): Untyped => ({ untyped: true, text, value });

export const isUntyped = (tree: unknown): tree is Untyped => (tree as Untyped | null | undefined)?.untyped === true;

export const isYamlMap = (tree: unknown): tree is Record<string, unknown> => isRecord(tree) && !isUntyped(tree);

export const textIn = (tree: unknown): string | undefined =>
  isUntyped(tree) ? tree.text : typeof tree === "string" ? tree : undefined;

/** The value that YAML alone would give. */
export function plainValue(tree: unknown): unknown {
  if (isUntyped(tree)) return plainValue(tree.value);
  if (Array.isArray(tree)) return tree.map(plainValue);
  return isRecord(tree) ? mapValues(tree, plainValue) : tree;
}
