import { isResourceKind, type Kind, type ResourceKind } from "../model/kinds.js";
import { KIND_OF_LIST } from "../model/project.js";
import { getOwn } from "../util/collections.js";
import { fileNameOf } from "../util/paths.js";

const KIND_OF_FOLDER: Record<string, Kind> = {
  ...KIND_OF_LIST,
  blueprints: "blueprint",
  briefs: "brief",
  context: "context",
  hooks: "hooks",
  settings: "settings",
  policy: "policy",
  template: "template",
};

export const isKindFolder = (name: string): boolean => Object.hasOwn(KIND_OF_FOLDER, name);

/** The kind and name that a manifest's path implies. */
export function inferFromPath(path: string): { kind?: Kind; name?: string } {
  if (path === "project.xcaf") return { kind: "project" };
  const segments = path.replace(/\.xcaf$/, "").split("/");
  if (!segments.includes("xcaf")) return {};
  const [folder = "", ...rest] = segments.slice(segments.indexOf("xcaf") + 1);
  const kind = getOwn(KIND_OF_FOLDER, folder);
  const stem = rest.pop();
  if (!kind || stem === undefined) return {};
  if (kind === "agent" && rest.length === 2 && rest[1] === "memory")
    return { kind: "memory", name: `${rest[0]}/${stem}` };
  if (kind === "hooks" || kind === "settings") return { kind };
  if (rest.length > 0 && (stem === kind || stem === rest.join("/"))) return { kind, name: rest.join("/") };
  return rest.length === 0 || kind === "rule" || kind === "command"
    ? { kind, name: [...rest, stem].join("/") }
    : { kind };
}

/** What a file named `<kind>.<target>.xcaf` overrides. */
export function overrideIn(path: string): { kind: ResourceKind; target: string } | undefined {
  const [, kind = "", target = ""] = /^([a-z]+)\.(.+)\.xcaf$/.exec(fileNameOf(path)) ?? [];
  return isResourceKind(kind) ? { kind, target } : undefined;
}
