import type { Adapter, BuiltFile, Project, SourceFile } from "@xcaf/core";
import { canonical, compilerFor, compilerWithPersonal, type DetailedBuild, oncePer } from "@xcaf/core/internal";
import { pathCheckOf } from "../personal/paths.js";
import type { Request } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { loadAdapters } from "./adapters.js";
import { readCheckout } from "./checkout.js";

export interface CompiledRequest extends DetailedBuild {
  adapters: Adapter[];
}

type RequestCompiler = (request: Request) => CompiledRequest;

/** It serves any request that differs from this one only in its blueprint or its mode. */
async function compilerOf(workspace: Workspace, request: Request): Promise<RequestCompiler> {
  const { project, catalog, scope } = workspace;
  const adapters = await loadAdapters(workspace, request.compiled);
  const options = { adapters, targetNames: catalog.names, scope };
  const checkout = scope === "project" ? readCheckout(workspace, request.removedLinks) : undefined;
  const extras = { unlisted: request.unlisted, checkout };
  const compile =
    project.team && !request.isForSession
      ? compilerWithPersonal(project, options, { ...extras, checkPath: pathCheckOf(workspace) })
      : compilerFor(project, options, extras);
  return ({ blueprint, switching }) => ({ ...compile({ blueprint, switching }), adapters });
}

export const compileRequest = async (workspace: Workspace, request: Request): Promise<CompiledRequest> =>
  (await compilerOf(workspace, request))(request);

/** The files that a build's texts import with `@path`. One that several targets import is listed for each. */
export const importedFilesOf = ({ targets }: DetailedBuild): SourceFile[] =>
  [...targets.values()].flatMap(({ references, selection }) =>
    references.importedBy([...selection.contexts, ...selection.rules]),
  );

/** `compile`, with one build for each blueprint and mode. */
function keepingBuilds(compile: RequestCompiler): RequestCompiler {
  const builds = new Map<string, CompiledRequest>();
  const texts = new Map<string, string>();

  /** Most files read the same under many blueprints, so one copy of the text serves all those builds. */
  function shareText(file: BuiltFile): void {
    const earlier = texts.get(file.path);
    // Equal strings can be separate copies in memory. This lets the new copy be freed.
    if (earlier === file.content) file.content = earlier;
    else if (typeof file.content === "string") texts.set(file.path, file.content);
  }

  return (request) => {
    const key = `${request.switching ?? ""} ${request.blueprint ?? ""}`;
    const known = builds.get(key);
    if (known) return known;
    const compiled = compile(request);
    compiled.build.files.forEach(shareText);
    builds.set(key, compiled);
    return compiled;
  };
}

const compilersOf = oncePer((_project: Project) => new Map<string, Promise<RequestCompiler>>());

/** `compileRequest`, for a command that asks for many builds of one project, or for one build many times. */
export async function compileOnce(workspace: Workspace, request: Request): Promise<CompiledRequest> {
  const { compiled, unlisted, removedLinks } = request;
  const isForSession = Boolean(workspace.project.team && request.isForSession);
  const key = canonical([compiled, unlisted, removedLinks, isForSession]);
  const known = compilersOf(workspace.project);
  const compiler = known.get(key) ?? compilerOf(workspace, request).then(keepingBuilds);
  known.set(key, compiler);
  return (await compiler)(request);
}
