import type { Build, FoundFile, LeftAlone } from "@xcaf/core";
import { groupBy, type ImportItem } from "@xcaf/core/internal";
import { compileApplied } from "../build/compile-target.js";
import { Stop } from "../diagnostics/problems.js";
import type { OpenOptions, Workspace } from "../sources/open.js";
import { isInStep } from "./edits.js";

/** The build of each blueprint that compiles. */
export async function buildsOfBlueprints(workspace: Workspace, target: string, options: OpenOptions): Promise<Build[]> {
  const builds: Build[] = [];
  for (const blueprint of workspace.project.blueprints.keys()) {
    try {
      builds.push((await compileApplied(workspace, target, { ...options, blueprint })).build);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
    }
  }
  return builds;
}

const belongsTo = ({ blueprint }: Build) =>
  `it is the blueprint ${blueprint}'s, and \`xcaf apply --blueprint ${blueprint}\` takes it over`;

/**
 * The unrecorded files that belong to another blueprint, as they do after someone commits while switched. Importing one
 * would give it two sources that clash. A context with other text is the exception, since contexts are joined.
 */
export function filesOfOthers(others: Build[], files: FoundFile[]): LeftAlone[] {
  const writers = groupBy(
    others.flatMap((build) => build.files.map((built) => ({ build, built }))),
    ({ built }) => built.path,
  );
  return files.flatMap((file) => {
    const { path } = file;
    const same = writers.get(path)?.find(({ built }) => isInStep(built, file));
    if (same) return { path, why: belongsTo(same.build) };
    const rival = writers.get(path)?.find(({ built }) => built.surface !== "context")?.built;
    return rival
      ? { path, why: `it differs from ${rival.sources.join(", ")}, which another blueprint writes there` }
      : [];
  });
}

/** The same, for a server in a shared file. */
export function serverOfOthers(others: Build[], { kind, name, path, part }: ImportItem): LeftAlone | undefined {
  const hasIt = ({ sharedFiles }: Build) =>
    sharedFiles.some(
      (file) => file.path === path && file.claims.some(({ key, surface }) => surface === kind && key[1] === name),
    );
  const build = kind === "mcp" ? others.find(hasIt) : undefined;
  return build && { path: `${path}#${part?.key.join(".")}`, why: belongsTo(build) };
}
