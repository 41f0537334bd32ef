import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { packProblems } from "../diagnostics/packs.js";
import { type Asset, describe, type Manifest, type ResourceKind } from "../model/kinds.js";
import { copyFolderOf } from "../model/pack.js";
import { unique } from "../util/collections.js";
import { isAtOrBelow } from "../util/paths.js";
import type { Pack } from "./pack.js";
import { copiedFilesIn, risksOf } from "./risks.js";

type Resource = Manifest<ResourceKind>;

const NAMED_PARTS = 4;

function listOf(parts: string[]): string {
  const more = parts.length - NAMED_PARTS;
  return more > 1 ? `${parts.slice(0, NAMED_PARTS).join(", ")} and ${more} more` : parts.join(", ");
}

/** What may be written of a pack's resources. */
export function consentedResources(pack: Pack, resources: Resource[], report: Diagnostic[]): Resource[] {
  if (pack.isAllowed) return resources;
  const judged = resources.map((resource) => ({ resource, ...risksOf(resource) }));
  const risky = judged.filter(({ risks }) => risks.length > 0);
  // Hooks, settings and servers come first, since the list is cut.
  const rank = ({ resource, harmless }: (typeof risky)[number]) => (harmless ? 2 : resource.body ? 1 : 0);
  const parts = unique([
    ...risky
      .sort((a, b) => rank(a) - rank(b))
      .map(({ resource, harmless }) => `${harmless ? "part of " : ""}the ${describe(resource)}`),
    ...pack.otherRisks.map((risk) => `the ${describe(risk)}`),
  ]);
  const problem = pack.entry.allow ? packProblems.PACK_CONSENT_LAPSED : packProblems.PACK_NOT_ALLOWED;
  if (parts.length > 0) report.push(problem(pack.at(["source"]), pack.name, listOf(parts)));
  return judged.flatMap(({ harmless }) => harmless ?? []);
}

/** The copy of a pack, with paths from the project's root, if it is allowed and one of `resources` uses it. */
export function copyOf({ name, prefix, isAllowed, copies = [] }: Pack, resources: Resource[]): Asset[] {
  const folder = copyFolderOf(name);
  const isInCopy = (path: string) => isAtOrBelow(path, folder) || path === `${folder}.`;
  if (!isAllowed || copies.length === 0 || !resources.some((each) => copiedFilesIn(each).some(isInCopy))) return [];
  return copies.map(({ path, content, executable = false }) => ({
    path: `${folder}/${path}`,
    content,
    executable,
    source: prefix + path,
  }));
}
