import { basename } from "node:path";
import type { FoundFile, Resource } from "@xcaf/core";
import { groupBy, type ImportItem, manifestText, OWN_ONLY, resourcesIn, uniqueBy } from "@xcaf/core/internal";
import { isScalar, isSeq } from "yaml";
import type { CompiledTarget } from "../build/compile-target.js";
import type { Workspace } from "../sources/open.js";
import { appendTo, appendToHeaders } from "./append.js";
import { isInStep } from "./edits.js";
import { addGlobalTargets } from "./global.js";
import type { SourceChanges } from "./sources.js";

/** Lists these targets in the project's manifest, which is made if there is none. */
export function addTargets(workspace: Workspace, targets: string[], changes: SourceChanges): void {
  const { project, root, scope } = workspace;
  if (scope === "global") {
    addGlobalTargets(workspace, targets, changes);
    return;
  }
  const at = project.manifest.origin?.at(["targets"]);
  const names = targets.map((id) => (project.ownOnly.includes(id) ? id + OWN_ONLY : id));
  const editHeaderAt = changes.headerEditor();
  if (at) editHeaderAt(at, (document) => appendTo(document, "targets", names));
  else
    changes.add({
      path: "project.xcaf",
      content: manifestText({ kind: "project", version: "1.0", name: basename(root), targets }, undefined),
    });
}

/** Turns a listed target into `NAME:own`. */
export function markOwnOnly({ project }: Workspace, id: string, changes: SourceChanges): void {
  const editHeaderAt = changes.headerEditor();
  editHeaderAt(project.manifest.origin?.at(["targets"]) ?? { file: "project.xcaf" }, (document) => {
    const list = document.get("targets", true);
    for (const item of isSeq(list) ? list.items : []) {
      if (isScalar(item) && item.value === id) item.value = id + OWN_ONLY;
    }
  });
}

/**
 * Whether a target has only instruction files, beside runtimes that have more. Listed plainly, it would need an `except`
 * in every other source.
 */
export function hasOnlyInstructions(id: string, items: ImportItem[], existing: Resource[]): boolean {
  const own = items.filter(({ target }) => target === id);
  const folders = new Set(own.map(({ fields }) => fields.path));
  const isCovered = (kind: string, folder: unknown) => kind === "context" && folders.has(folder);
  const lacksSome =
    items.some(({ kind, fields }) => !isCovered(kind, fields.path)) ||
    existing.some(
      (resource) =>
        resource["imported-from"] && !isCovered(resource.kind, "path" in resource ? resource.path : undefined),
    );
  return lacksSome && own.every(({ kind }) => kind === "context");
}

/**
 * Keeps each existing resource from a newly imported target, unless it has that resource's files already. Those are
 * recorded as imported. With `isOwnOnly`, an imported resource needs no `except`.
 */
export function keepFromTarget(
  { adapter: { id }, build, selection }: CompiledTarget,
  found: { files: Map<string, FoundFile>; items: ImportItem[] },
  isOwnOnly: boolean,
  changes: SourceChanges,
): void {
  const ownContexts = found.items.filter(({ target, kind }) => target === id && kind === "context");
  const contextsByText = groupBy(ownContexts, ({ body }) => `${body}`);
  const outputsBySource = groupBy(
    build.files.flatMap((built) =>
      built.targets.includes(id) ? built.sources.map((source) => ({ source, built })) : [],
    ),
    ({ source }) => source,
  );

  /** The file in which the target has this resource, as the sources would give it. */
  function fileOf(resource: Resource): string | undefined {
    // Until other texts are kept from the target, the build joins them with this one.
    const sameText = contextsByText
      .get(resource.body)
      ?.find(
        ({ fields, body }) => resource.kind === "context" && fields.path === resource.path && body === resource.body,
      );
    if (sameText && resource["imported-from"]) return sameText.path;
    const outputs = outputsBySource.get(resource.origin.files[0] ?? "")?.map(({ built }) => built) ?? [];
    const isThere = outputs.every((built) => {
      const file = found.files.get(built.path);
      return file && isInStep(built, file);
    });
    return isThere ? (outputs.find(({ path }) => path.endsWith("/SKILL.md")) ?? outputs[0])?.path : undefined;
  }
  const resources = resourcesIn(selection).filter(({ kind }) => kind !== "policy" && kind !== "memory");
  const editHeaderAt = changes.headerEditor();
  for (const resource of resources.filter((each) => each["imported-from"])) {
    const [path, at] = [fileOf(resource), resource.origin.at(["imported-from"])];
    if (path && changes.mayEdit(at.file)) editHeaderAt(at, (document) => document.setIn(["imported-from", id], path));
  }
  const places = resources
    .filter((resource) => !fileOf(resource) && !(isOwnOnly && resource["imported-from"]))
    .flatMap(({ origin }) => origin.files.map((file) => (file === origin.at().file ? origin.at() : { file, line: 1 })));
  // A resource whose manifest cannot be edited reaches the new target at the next apply, and is listed as pending.
  appendToHeaders(
    uniqueBy(places, (at) => `${at.file} ${at.line}`).map((at) => ({ at, key: "except", names: [id] })),
    editHeaderAt,
  );
}
