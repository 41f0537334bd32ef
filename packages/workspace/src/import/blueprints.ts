// What import says of outputs that belong to another blueprint than the applied one.
import type { Build, FoundFile, LeftAlone } from "@xcaf/core";
import { groupBy, type ImportItem } from "@xcaf/core/internal";
import type { VariationBuild } from "../build/all-builds.js";
import type { Disk } from "../disk/disk.js";
import { identify } from "../plan/identify.js";
import type { Ownership } from "../records/formats.js";

const belongsTo = ({ blueprint }: Build) =>
  blueprint
    ? `it is the blueprint ${blueprint}'s, and \`xcaf apply --blueprint ${blueprint}\` takes it over`
    : "it is the baseline's, and `xcaf apply` takes it over";

/** The files and servers that were recognised as another blueprint's, and hold no edit. */
export function filesOfOthers(recognized: { of: VariationBuild; outputs: Ownership }[], disk: Disk): LeftAlone[] {
  return recognized.flatMap(({ of, outputs }) => {
    const files = Object.entries(outputs.files).filter(([path, record]) =>
      identify(path, disk.inspect(path).bytes ?? Buffer.of(), [record]),
    );
    const servers = Object.entries(outputs.sharedFiles).flatMap(([path, { claims }]) =>
      claims.flatMap(({ key, surface }) => (surface === "mcp" ? `${path}#${key.join(".")}` : [])),
    );
    return [...files.map(([path]) => path), ...servers].map((path) => ({ path, why: belongsTo(of.build) }));
  });
}

/**
 * The hand-written files that stand where another blueprint writes. Importing one would give that path two sources that
 * clash. A context is the exception, since contexts are joined.
 */
export function rivalsOfOthers(others: VariationBuild[], files: FoundFile[]): LeftAlone[] {
  const writers = groupBy(
    others.flatMap(({ build }) => build.files),
    ({ path }) => path,
  );
  return files.flatMap(({ path }) => {
    const sources = writers.get(path)?.find(({ surface }) => surface !== "context")?.sources;
    const why = `it differs from ${sources?.join(", ")}, which another blueprint writes there. Rename it, or take it as an edit with --into ${sources?.[0]}`;
    return sources ? { path, why } : [];
  });
}

/** The same, for a server in a shared file. */
export function serverOfOthers(
  others: VariationBuild[],
  { kind, name, path, part }: ImportItem,
): LeftAlone | undefined {
  const hasIt = ({ build }: VariationBuild) =>
    build.sharedFiles.some(
      (file) => file.path === path && file.claims.some(({ key, surface }) => surface === kind && key[1] === name),
    );
  const other = kind === "mcp" ? others.find(hasIt) : undefined;
  return other && { path: `${path}#${part?.key.join(".")}`, why: belongsTo(other.build) };
}
