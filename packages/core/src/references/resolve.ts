import { importedPaths } from "../selection/imported.js";
import type { Resource } from "../selection/types.js";
import { unique } from "../util/collections.js";
import { folderOf, foldersOf, resolvePath } from "../util/paths.js";
import type { FilesOnDisk } from "./checkout.js";
import { referencesIn, type WrittenReference } from "./scan.js";

/**
 * What a reference leads to. `file`: a file or folder that every teammate has. `instructions`: an imported file that a
 * runtime loads by itself, such as AGENTS.md. `personal`: an imported file that git ignores, or that lies outside the
 * project. `unknown`: nothing that can be told from the sources.
 */
export type Reference = WrittenReference &
  ({ leadsTo: "file" | "instructions" | "personal"; to: string } | { leadsTo: "unknown"; to?: undefined });

/** What is known of the project's files. */
export interface ProjectFiles {
  checkout: FilesOnDisk;
  /** A file or folder that the sources stand for counts as there, whichever blueprint is applied. */
  knownAs(path: string): "file" | "folder" | undefined;
  /** Whether a target loads instructions from a path. Such a file is never read, since xcaf may have written it. */
  isInstructions(path: string): boolean;
  /** From the sources if they give the file, and otherwise from the checkout. */
  textOf(path: string): string | undefined;
}

/** Outputs come and go with the blueprint, so no output may depend on whether a file in such a folder is on disk. */
const OUTPUT_FOLDER = /(^|\/)\.[\w-]+\/(agents?|commands?|skills?|rules|hooks|instructions|prompts)\//;
const HAS_EXTENSION = /\.[a-z]\w{0,7}$/i;

export const takesImports = ({ kind }: Resource): boolean => kind === "context" || kind === "rule";

const isOutside = (path: string) => /^(\.\.(\/|$)|~|\/)/.test(path);

function kindOf(path: string, { checkout, knownAs, isInstructions }: ProjectFiles) {
  if (isOutside(path)) return "missing";
  return (
    knownAs(path) ??
    (OUTPUT_FOLDER.test(path) || path === "xcaf.sum" || isInstructions(path) ? "missing" : checkout.kindOf(path))
  );
}

/** The places that a path may mean, the likeliest first. One that climbs the wrong number of folders means the root. */
const placesOf = (path: string, bases: string[]) =>
  unique([
    ...bases.map((base) => resolvePath(base, path)),
    ...(path.startsWith("../") ? [resolvePath("", path.replace(/^(\.\.\/)+/, ""))] : []),
  ]);

function resolveLink(link: WrittenReference, bases: string[], files: ProjectFiles): Reference {
  const to = placesOf(link.path, bases).find((place) => ["file", "folder"].includes(kindOf(place, files)));
  return to === undefined ? { ...link, leadsTo: "unknown" } : { ...link, leadsTo: "file", to };
}

function resolveImport(written: WrittenReference, bases: string[], files: ProjectFiles): Reference {
  const { path } = written;
  if (/^~?\//.test(path)) {
    return HAS_EXTENSION.test(path)
      ? { ...written, leadsTo: "personal", to: path }
      : { ...written, leadsTo: "unknown" };
  }
  const places = placesOf(path, bases);
  const found = places.find((place) => kindOf(place, files) === "file");
  const instructions = (found === undefined ? places : [found]).find(files.isInstructions);
  if (instructions) return { ...written, leadsTo: "instructions", to: files.checkout.realPath(instructions) };
  if (found !== undefined) return { ...written, leadsTo: "file", to: found };
  const [first = ""] = places;
  const isPersonal = HAS_EXTENSION.test(path) && (isOutside(first) || kindOf(first, files) === "ignored");
  return isPersonal ? { ...written, leadsTo: "personal", to: first } : { ...written, leadsTo: "unknown" };
}

const resolve = (written: WrittenReference, bases: string[], files: ProjectFiles): Reference =>
  written.kind === "link"
    ? resolveLink(written, bases, files)
    : resolveImport(written, bases.length > 0 ? bases : [""], files);

/** The references of a text whose paths start at `folder`. */
export const resolveText = (text: string, folder: string, withImports: boolean, files: ProjectFiles): Reference[] =>
  referencesIn(text, withImports).map((written) => resolve(written, [folder], files));

/** The folders that a resource's relative paths start at: those of the files that it was imported from. */
export function basesOf(resource: Resource, { checkout }: ProjectFiles): string[] {
  const files = [...importedPaths(resource), ...(resource.output ? [resource.output] : [])];
  const folders = files.flatMap((path) => [checkout.realPath(path), path]).map(folderOf);
  const { folder = [] } = resource.origin;
  return unique([folders, folder, ...(resource.kind === "context" ? [resource.path ?? "", ""] : [])].flat());
}

/**
 * Returns a test for the links that need no change: a skill's own files go wherever it goes, and so do the skills
 * beside it.
 */
function validityTest({ kind, assets }: Resource): (reference: WrittenReference) => boolean {
  if (kind !== "skill") return () => false;
  const own = new Set(assets.flatMap(({ path }) => [path, ...foldersOf(path)]));
  return ({ path }) => {
    const inside = resolvePath("", path);
    return own.has(inside) || /^(SKILL\.md$|\.\.\/[^.])/.test(inside);
  };
}

export function resolveResource(resource: Resource, files: ProjectFiles): Reference[] {
  const written = referencesIn(resource.body, takesImports(resource));
  if (written.length === 0) return [];
  const [bases, staysValid] = [basesOf(resource, files), validityTest(resource)];
  return written.map((each) => (staysValid(each) ? { ...each, leadsTo: "unknown" } : resolve(each, bases, files)));
}
