import { basename } from "node:path";
import type { FoundFile, Resource } from "@xcaf/core";
import { manifestText, resourcesIn, uniqueBy } from "@xcaf/core/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import type { Workspace } from "../sources/open.js";
import { appendTo, appendToHeaders } from "./append.js";
import { isInStep } from "./edits.js";
import { editHeader } from "./patch.js";
import type { SourceChanges } from "./sources.js";

/** Lists these targets in the project's manifest, which is made if there is none. */
export function addTargets({ project, root }: Workspace, targets: string[], changes: SourceChanges): void {
  const at = project.manifest.origin?.at(["targets"]);
  if (at)
    changes.edit(at.file, (text) =>
      editHeader(text, at.line ?? 1, (document) => appendTo(document, "targets", targets)),
    );
  else
    changes.add({
      path: "project.xcaf",
      content: manifestText({ kind: "project", version: "1.0", name: basename(root), targets }, undefined),
    });
}

/**
 * Adds a newly imported target to the `except` of each existing resource, unless it has that resource's files already.
 */
export function keepFromTarget(
  { adapter: { id }, build, selection }: CompiledTarget,
  files: Map<string, FoundFile>,
  changes: SourceChanges,
): void {
  const isOnDisk = ({ origin }: Resource) => {
    const outputs = build.files.filter(
      ({ targets, sources }) => targets.includes(id) && sources.includes(origin.files[0] ?? ""),
    );
    return (
      outputs.length > 0 &&
      outputs.every((built) => files.has(built.path) && isInStep(built, files.get(built.path) as FoundFile))
    );
  };
  const places = resourcesIn(selection)
    .filter((resource) => resource.kind !== "policy" && resource.kind !== "memory" && !isOnDisk(resource))
    .flatMap(({ origin }) => origin.files.map((file) => (file === origin.at().file ? origin.at() : { file, line: 1 })));
  // A resource whose manifest cannot be edited reaches the new target at the next apply, and is listed as pending.
  appendToHeaders(
    uniqueBy(places, (at) => `${at.file} ${at.line}`).map((at) => ({ at, key: "except", names: [id] })),
    changes,
  );
}
