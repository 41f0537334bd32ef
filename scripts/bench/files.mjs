// Small pieces from which the benchmark's projects are written.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const upTo = (length) => Array.from({ length }, (_, index) => index);

/** About 2 kB. */
export const textOf = (name) => `## ${name}\n\n${`Whoever works on ${name} writes the test first.\n`.repeat(40)}`;

/** `keys` are lines of YAML. */
export function manifest(kind, name, keys, body) {
  const header = [`kind: ${kind}`, 'version: "1.0"', `name: ${name}`, ...keys, ""].join("\n");
  return body ? `---\n${header}---\n${body}` : header;
}

export function writeFile(root, path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** `files` are pairs of a path and a text. */
export function writeFiles(root, files) {
  for (const [path, text] of files) writeFile(root, path, text);
}
