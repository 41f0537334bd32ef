import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { referenceProblems } from "../diagnostics/references.js";
import { describe } from "../model/kinds.js";
import type { Resource } from "../selection/types.js";
import { uniqueBy } from "../util/collections.js";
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

/** The links and imports of a resource that lead nowhere. `paths` are its outputs, and `isOutput` knows all outputs. */
export function brokenReferences(
  resource: Resource,
  paths: string[],
  isOutput: (path: string) => boolean,
  references: References,
): Diagnostic[] {
  const { files } = references;
  const suspects = references.of(resource).filter((each) => each.leadsTo === "unknown" && looksLikeFile(each));
  if (!files || suspects.length === 0) return [];
  // A model also finds a path that starts at the project's root.
  const folders = [...basesOf(resource, files), ...paths.map(folderOf), ""];
  const isThere = (path: string) =>
    isOutput(path) ||
    files.knownAs(path) !== undefined ||
    (!path.startsWith("..") && files.checkout.kindOf(path) !== "missing");
  // What lies above the project, as in a monorepo, is not xcaf's to judge.
  const leavesProject = (path: string) => resolvePath(folders[0] ?? "", path).startsWith("..");
  const broken = suspects.filter(
    ({ path }) => !leavesProject(path) && !folders.some((folder) => isThere(resolvePath(folder, path))),
  );
  return uniqueBy(broken, ({ path }) => path)
    .slice(0, limits.reportedFaults)
    .map(({ kind, path, start, end }) => {
      const at = resource.origin.inBody?.(resource.body.slice(start - 1, end)) ?? resource.origin.at(["name"]);
      return referenceProblems.REFERENCE_BROKEN(at, kind, path, describe(resource));
    });
}
