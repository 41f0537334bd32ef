// xcaf rewrites a text's links and imports for each file. An edit has to go back without that.
import type { BuiltFile, Resource } from "@xcaf/core";
import { type TargetBuild, undoChanges } from "@xcaf/core/internal";
import type { CompiledRequest } from "../build/compile-request.js";
import { resourcesFrom } from "./build-index.js";
import { EditRefused } from "./patch.js";

/** Returns a function that turns a version of a resource's text in the file at `path` into the source's words. */
export function wayBack(
  resource: Resource,
  path: string,
  { wordingIn, references }: TargetBuild,
): (text: string) => string {
  const { text: written, changes } = wordingIn(resource, path);
  return (text) => {
    const copy = changes.find(({ inlined, written: block }) => inlined && !text.includes(block.trim()));
    if (copy)
      throw new EditRefused(
        `the edited part is a copy of ${copy.inlined} (edit that file, then \`xcaf apply --force\`)`,
      );
    return undoChanges(references.rebaseNew(resource, path, written, text), changes);
  };
}

/**
 * A version of an output with its links and imports as their sources have them. An edit that adds an import is rendered
 * otherwise than it was typed, and the two are the same in this form.
 */
export function withoutRewording(
  text: string,
  { path, targets, sources }: BuiltFile,
  compiled: CompiledRequest,
): string {
  const changes = targets.flatMap((id) =>
    resourcesFrom(sources, id, compiled).flatMap(
      (resource) => compiled.targets.get(id)?.wordingIn(resource, path).changes ?? [],
    ),
  );
  return undoChanges(text, changes);
}
