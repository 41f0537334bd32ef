import { hasErrors, oncePer, secretsOf, unique, withSecretsByReference } from "@xcaf/core/internal";
import type { History } from "../records/history.js";
import { type BuildOptions, resolveRequest } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { type CompiledRequest, compileOnce } from "./compile-request.js";

/** One of the things that an apply of today's sources could write. */
export interface Variation extends BuildOptions {
  secretsByReference: boolean;
}

export interface VariationBuild extends CompiledRequest {
  variation: Variation;
  isBaseline: boolean;
}

const byReference = oncePer(withSecretsByReference);

export function withReferences(workspace: Workspace): Workspace {
  return { ...workspace, project: byReference(workspace.project) };
}

export async function compileVariation(
  workspace: Workspace,
  history: History,
  variation: Variation,
): Promise<VariationBuild> {
  const sources = variation.secretsByReference ? withReferences(workspace) : workspace;
  const request = resolveRequest(workspace, history, variation);
  return { ...(await compileOnce(sources, request)), variation, isBaseline: request.isBaseline };
}

/** The build that `flags` ask for, then the baseline's and each other blueprint's. One with errors is left out. */
export async function allBuilds(
  workspace: Workspace,
  history: History,
  flags: BuildOptions,
): Promise<VariationBuild[]> {
  const { blueprints, manifest } = workspace.project;
  const byDefault = manifest["default-blueprint"];
  const hasSecrets = secretsOf(workspace.project).length > 0;
  const builds: VariationBuild[] = [];
  for (const blueprint of unique([flags.blueprint ?? byDefault, byDefault, ...blueprints.keys()])) {
    for (const switching of unique([flags.switching, undefined])) {
      for (const secretsByReference of unique([false, hasSecrets])) {
        const { targets, varFile } = flags;
        const built = await compileVariation(workspace, history, {
          targets,
          varFile,
          blueprint,
          switching,
          secretsByReference,
        });
        if (!hasErrors(built.build.diagnostics)) builds.push(built);
      }
    }
  }
  return builds;
}
