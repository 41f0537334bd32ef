import type { Output } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { referenceProblems } from "../diagnostics/references.js";
import { describe } from "../model/kinds.js";
import type { Selection } from "../selection/types.js";
import { groupBy, uniqueBy } from "../util/collections.js";
import { limits } from "../util/limits.js";
import { folderOf, resolvePath } from "../util/paths.js";
import type { References } from "./references.js";
import { basesOf, type Reference } from "./resolve.js";

/** `[text](url)` in a template is no path, and `@scope/package` or `@name` is no import. */
const looksLikeFile = ({ kind, path }: Reference) =>
  /^\.\.?\/\w|^\.\.\/\./.test(path) ||
  (kind === "link"
    ? /\.[a-z]\w{0,7}$/i.test(path) && !/^www\./.test(path)
    : /\.(mdx?|mdc|txt|json|ya?ml|toml)$/.test(path));

/** An instructions file may not be written at all, since the set of targets decides where each text goes. */
const isSuspect = (reference: Reference) =>
  reference.leadsTo === "instructions" || (reference.leadsTo === "unknown" && looksLikeFile(reference));

/** Links and imports that lead nowhere. They are the same fault for every target, so each is reported once. */
export function checkReferences(selections: Selection[], outputs: Output[], references: References): Diagnostic[] {
  const { files } = references;
  const suspects = selections
    .flatMap(({ contexts, rules, agents, skills, commands }) => [
      ...contexts,
      ...rules,
      ...agents,
      ...skills,
      ...commands,
    ])
    .filter((resource) => references.of(resource).some(isSuspect));
  if (!files || suspects.length === 0) return [];
  const written = new Set(outputs.map(({ path }) => path));
  const isThere = (path: string) =>
    written.has(path) || files.knownAs(path) || files.checkout.kindOf(path) !== "missing";
  const uses = outputs.flatMap(({ from, path }) => from.map((resource) => ({ id: describe(resource), path })));
  const outputsOf = groupBy(uses, ({ id }) => id);

  return uniqueBy(suspects, (resource) => describe(resource) + resource.body).flatMap((resource) => {
    const { origin, body } = resource;
    const ownFolders = (outputsOf.get(describe(resource)) ?? []).map(({ path }) => folderOf(path));
    // A model also finds a path that starts at the project's root.
    const folders = [...basesOf(resource, files), ...ownFolders, ""];
    return uniqueBy(references.of(resource).filter(isSuspect), ({ path }) => path)
      .filter(({ path }) => !folders.some((folder) => isThere(resolvePath(folder, path))))
      .slice(0, limits.reportedFaults)
      .map(({ kind, path, start, end }) => {
        const at = origin.inBody?.(body.slice(start - 1, end)) ?? origin.at(["name"]);
        return referenceProblems.REFERENCE_BROKEN(at, kind, path, describe(resource));
      });
  });
}
