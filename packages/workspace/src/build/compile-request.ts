import type { Adapter, Project, SourceFile } from "@xcaf/core";
import { canonical, compileInDetail, compileWithPersonal, type DetailedBuild } from "@xcaf/core/internal";
import { pathCheckOf } from "../personal/paths.js";
import type { Request } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { loadAdapters } from "./adapters.js";
import { readCheckout } from "./checkout.js";

export interface CompiledRequest extends DetailedBuild {
  adapters: Adapter[];
}

export async function compileRequest(workspace: Workspace, request: Request): Promise<CompiledRequest> {
  const { project, catalog, scope } = workspace;
  const { blueprint, switching, compiled, unlisted } = request;
  const adapters = await loadAdapters(workspace, compiled);
  const options = { adapters, targetNames: catalog.names, blueprint, switching, scope };
  const checkout = scope === "project" ? readCheckout(workspace, request.removedLinks) : undefined;
  const extras = { unlisted, checkout };
  const built =
    project.team && !request.isForSession
      ? compileWithPersonal(project, options, { ...extras, checkPath: pathCheckOf(workspace) })
      : compileInDetail(project, options, extras);
  return { ...built, adapters };
}

/** The files that a build's texts import with `@path`. One that several targets import is listed for each. */
export const importedFilesOf = ({ targets }: DetailedBuild): SourceFile[] =>
  [...targets.values()].flatMap(({ references, selection }) =>
    references.importedBy([...selection.contexts, ...selection.rules]),
  );

const builds = new WeakMap<Project, Map<string, Promise<CompiledRequest>>>();

/** `compileRequest`, for a command that asks for one build many times. */
export function compileOnce(workspace: Workspace, request: Request): Promise<CompiledRequest> {
  const { blueprint, switching, compiled, unlisted, removedLinks } = request;
  const isForSession = Boolean(workspace.project.team && request.isForSession);
  const key = canonical([blueprint ?? "", switching ?? "", compiled, unlisted, removedLinks, isForSession]);
  const known = builds.get(workspace.project) ?? new Map<string, Promise<CompiledRequest>>();
  builds.set(workspace.project, known);
  const build = known.get(key) ?? compileRequest(workspace, request);
  known.set(key, build);
  return build;
}
