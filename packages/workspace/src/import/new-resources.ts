import type { LeftAlone } from "@xcaf/core";
import { blueprintAdditions, type Imported, type ImportItem } from "@xcaf/core/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import { appendToHeaders } from "./append.js";
import { serverOfOthers } from "./blueprints.js";
import { fileIn } from "./build-index.js";
import { type ImportContext, isAskedFor } from "./context.js";
import type { Reconciled } from "./reconcile.js";
import type { Survey } from "./survey.js";

/** What is known by the time that new resources are chosen. */
export interface Findings extends Pick<Survey, "builds">, Pick<Reconciled, "reconciled" | "newParts"> {
  targets: string[];
  compiled: Map<string, CompiledTarget>;
}

export type ItemState =
  | { kind: "new"; item: ImportItem }
  | { kind: "has-source" }
  | { kind: "other-blueprint"; leftAlone: LeftAlone }
  | { kind: "not-asked-for" };

function hasSource(
  { target, path, kind, name, part }: ImportItem,
  { compiled, reconciled, newParts }: Findings,
): boolean {
  const built = compiled.get(target);
  if (!part) return built !== undefined && fileIn(built, path) !== undefined;
  if (reconciled.includes(`${path} ${target}`))
    return !newParts.includes(`${path} ${kind === "mcp" ? `mcp ${name}` : kind}`);
  // A server has a source even if it was written for another target that shares the file.
  const isRelevant = ({ targets }: { targets: string[] }) => kind === "mcp" || targets.includes(target);
  const claims = built?.build.sharedFiles.find((file) => file.path === path)?.claims.filter(isRelevant) ?? [];
  // A filtered import does not look for edits, and a target that has just been added can have none.
  return claims.some(({ key, surface, sources }) =>
    kind === "mcp" ? key[1] === name : surface === kind && sources.length > 0,
  );
}

export function classifyItem(item: ImportItem, findings: Findings, { options }: ImportContext): ItemState {
  if (!findings.targets.includes(item.target)) return { kind: "not-asked-for" };
  if (hasSource(item, findings)) return { kind: "has-source" };
  const leftAlone = serverOfOthers(findings.builds.slice(1), item);
  if (leftAlone) return { kind: "other-blueprint", leftAlone };
  return isAskedFor(options, item) ? { kind: "new", item } : { kind: "not-asked-for" };
}

/** Without this, no blueprint would select the new resources, and their files would stay in the way of an apply. */
export async function addToBlueprints(
  { resources }: Imported,
  { compiled }: Findings,
  { workspace, changes, reopen }: ImportContext,
) {
  const inForce = [
    workspace.project.manifest["default-blueprint"],
    ...[...compiled.values()].map(({ build }) => build.blueprint),
  ];
  if (resources.length === 0 || !inForce.some(Boolean)) return;
  const additions = blueprintAdditions((await reopen()).project, inForce, resources, changes.mayEdit);
  appendToHeaders(additions, changes.headerEditor());
}
