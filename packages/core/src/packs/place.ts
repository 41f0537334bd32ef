// Moves a pack's resource into the project.
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import type { Manifest, Origin, ResourceKind } from "../model/kinds.js";
import { copyFolderOf } from "../model/pack.js";
import { unique } from "../util/collections.js";
import { globBelow, joinPath } from "../util/paths.js";
import { type Pack, shownPath } from "./pack.js";

type Resource = Manifest<ResourceKind>;

export function originIn(pack: Pack, origin: Origin): Origin {
  const placed = { ...origin, pack: pack.name, folder: pack.folder || undefined };
  const files = unique(origin.files.map((file) => shownPath(pack, file)));
  // The lines of a source that was made in memory would mislead.
  const isMade = files[0] !== origin.files[0];
  return isMade ? { ...placed, files, at: () => ({ file: files[0] ?? "" }), inBody: undefined } : placed;
}

/** An always-on text becomes one for the folder, and globs start there. */
function scopedTo(folder: string, resource: Resource): Resource {
  const below = (globs: string[]) => globs.map((glob) => globBelow(folder, glob === "always" ? "**" : glob));
  switch (resource.kind) {
    case "context":
      return { ...resource, path: joinPath(folder, resource.path ?? "") };
    case "skill":
      return { ...resource, paths: resource.paths && below(resource.paths) };
    case "workflow":
      return { ...resource, activation: resource.activation && below(resource.activation) };
    case "rule": {
      const { activation = resource["always-apply"] === false ? "manual-mention" : "always", paths = [] } = resource;
      if (activation !== "always" && activation !== "path-glob") return resource;
      return { ...resource, activation: "path-glob", paths: below(paths.length > 0 ? paths : ["**"]) };
    }
    default:
      return resource;
  }
}

/** A hook may run a script where it lies among the sources. A pack's sources are not in the project, but its copy is. */
function withCopiedScripts(resource: Resource, { name }: Pack): Resource {
  const key = resource.kind === "hooks" ? "events" : "hooks";
  const events: unknown = Reflect.get(resource, key);
  if (!events) return resource;
  const moved = JSON.stringify(events).replace(/(?<=[\s"'/])xcaf\/hooks\//g, (path) => `${copyFolderOf(name)}/${path}`);
  return { ...resource, [key]: JSON.parse(moved) };
}

/** A pack chooses neither where its files go nor which context leads. */
export function placeResource(written: Resource, pack: Pack, report: Diagnostic[]): Resource {
  const { output, "imported-from": _importedFrom, ...keys } = written;
  const origin = originIn(pack, written.origin);
  if (output) report.push(packProblems.PACK_KEY_IGNORED(origin.at(["output"]), pack.name, "output"));
  const assets = written.assets.map((asset) => ({ ...asset, source: shownPath(pack, asset.source) }));
  const resource = withCopiedScripts({ ...keys, origin, assets } as Resource, pack);
  if (resource.kind === "context" && resource.default) resource.default = undefined;
  return pack.folder ? scopedTo(pack.folder, resource) : resource;
}
