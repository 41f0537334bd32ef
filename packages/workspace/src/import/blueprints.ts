import type { Build, FoundFile, LeftAlone, Project } from "@xcaf/core";
import {
  ancestryOf,
  EVERYTHING,
  groupBy,
  type Imported,
  type Item,
  KIND_OF_LIST,
  LIST_KEYS,
  unique,
} from "@xcaf/core/internal";
import { compileApplied } from "../commands/applied.js";
import { Stop } from "../problems.js";
import type { OpenOptions, Workspace } from "../sources/open.js";
import { appendToHeaders } from "./append.js";
import { isInStep } from "./edits.js";
import type { SourceChanges } from "./sources.js";

/**
 * A hand-written file was there under every blueprint, so its resource joins the one that those `inForce` extend.
 * Otherwise nothing would select it, and the file would stay in the way.
 */
export function addToBlueprints(
  { blueprints }: Project,
  inForce: (string | undefined)[],
  resources: Imported["resources"],
  changes: SourceChanges,
): void {
  const bases = unique(
    inForce.flatMap(
      (name = "") => ancestryOf(blueprints, name).chain.find(({ origin }) => changes.mayEdit(origin.at().file)) ?? [],
    ),
  );
  const edits = bases.flatMap((base) =>
    LIST_KEYS.flatMap((key) => {
      const names = resources.flatMap(({ kind, name }) => (kind === KIND_OF_LIST[key] ? name : []));
      // Left out, `memory` selects all of it.
      const hasAll = base[key]?.includes(EVERYTHING) ?? key === "memory";
      return names.length === 0 || hasAll ? [] : [{ at: base.origin.at(), key, names }];
    }),
  );
  appendToHeaders(edits, changes);
}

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

const takeOver = ({ blueprint }: Build) =>
  `it is the blueprint ${blueprint}'s, and \`xcaf apply --blueprint ${blueprint}\` takes it over`;

/**
 * Files with no record that one of these other blueprints writes, as after a commit in mid-switch. A second source for
 * one would clash with the first. Contexts are joined, so one with other text can be imported.
 */
export function filesOfOthers(others: Build[], files: FoundFile[]): LeftAlone[] {
  const writers = groupBy(
    others.flatMap((build) => build.files.map((built) => ({ build, built }))),
    ({ built }) => built.path,
  );
  return files.flatMap((file) => {
    const { path } = file;
    const same = writers.get(path)?.find(({ built }) => isInStep(built, file));
    if (same) return { path, why: takeOver(same.build) };
    const rival = writers.get(path)?.find(({ built }) => built.surface !== "context")?.built;
    return rival
      ? { path, why: `it differs from ${rival.sources.join(", ")}, which another blueprint writes there` }
      : [];
  });
}

/** The same, for a server in a shared file. */
export function serverOfOthers(others: Build[], { kind, name, path, part }: Item): LeftAlone | undefined {
  const hasIt = ({ sharedFiles }: Build) =>
    sharedFiles.some(
      (file) => file.path === path && file.claims.some(({ key, surface }) => surface === kind && key[1] === name),
    );
  const build = kind === "mcp" ? others.find(hasIt) : undefined;
  return build && { path: `${path}#${part?.key.join(".")}`, why: takeOver(build) };
}
