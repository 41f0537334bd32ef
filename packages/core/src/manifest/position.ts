import type { KeyPath } from "../model/kinds.js";
import { getOwn } from "../util/collections.js";

/** Where a YAML node is written, as offsets from the start of its header. */
export interface Position {
  /** For a list item or the root, the same as `value`. */
  key: number;
  /** For a map, a list or a null, this is its key's offset: the key is what a message should point at. */
  value: number;
  /** By key or index. */
  children?: Record<string, Position>;
}

export interface ParsedYaml {
  tree: unknown;
  position: Position;
}

/** The node at `path` or, if that is not written, the nearest one above it. */
export function positionAt(root: Position, path: KeyPath): Position {
  let position = root;
  for (const step of path) {
    const child = getOwn(position.children, `${step}`);
    if (!child) return { ...position, children: undefined };
    position = child;
  }
  return position;
}
