// Which outputs `gitignore: true` lists.
import type { BuiltFile } from "@xcaf/core";
import { isInPackCopy, loadMatcherOf, unique } from "@xcaf/core/internal";
import { NO_STATE } from "../records/formats.js";
import type { History } from "../records/history.js";
import { resolveRequest } from "../request/request.js";
import { GLOBAL_PREFIX, type Workspace } from "../sources/open.js";
import { withoutPersonal } from "../sources/personal.js";
import { readCheckout } from "./checkout.js";
import { type CompiledRequest, compileOnce } from "./compile-request.js";

/**
 * A shared file may hold the user's own keys, so it stays in git. So does all that it runs: a committed hook whose script
 * is missing would fail, or guard nothing, in every clone that has not applied.
 */
const RUNNING_SURFACES = ["hooks", "relay", "settings", "mcp"];

function ignorableFiles({ build: { files, sharedFiles }, adapters }: CompiledRequest): BuiltFile[] {
  const isRunning = ({ surface }: { surface: string }) => RUNNING_SURFACES.includes(surface);
  const commands = [
    ...sharedFiles.flatMap(({ claims }) => claims.filter(isRunning).map(({ value }) => JSON.stringify(value))),
    ...files.filter(isRunning).flatMap(({ content }) => (typeof content === "string" ? content : [])),
  ].join("\n");
  const mayBeScript = ({ surface, path }: BuiltFile) => ["skill", "other"].includes(surface) && !path.endsWith(".md");
  const isRun = (file: BuiltFile) =>
    isRunning(file) || isInPackCopy(file.path) || (mayBeScript(file) && commands.includes(file.path));
  // Each user has their own global sources.
  const isOfUser = ({ sources }: BuiltFile) =>
    sources.length > 0 && sources.every((source) => source.startsWith(GLOBAL_PREFIX));
  // Such as a CONTRIBUTING.md that a runtime's settings name. People read it too.
  const loaders = adapters.map(({ layout }) => loadMatcherOf(layout));
  const isDocument = ({ path }: BuiltFile) => !/(^|\/)\./.test(path) && !loaders.some((loads) => loads(path));
  // What an agent adds to an editable file is in no source.
  return files.filter((file) => !isRun(file) && !file.editable && !isOfUser(file) && !isDocument(file));
}

/**
 * The sorted paths to list: those of every blueprint of the team's, for the targets that the sources name. A symbolic link
 * is the user's, so the file that it leads to is listed in its place.
 */
export async function pathsToIgnore(opened: Workspace, { state }: History): Promise<string[]> {
  const workspace = withoutPersonal(opened);
  // Nothing that this clone has applied may count, but a link that a switch has removed is there in every other.
  const history = { state: { ...NO_STATE, links: state.links } };
  const blueprints = [undefined, ...workspace.project.blueprints.keys()];
  const paths: string[] = [];
  for (const blueprint of blueprints) {
    const request = resolveRequest(workspace, history, { blueprint });
    if (request.asked.length === 0) continue;
    const compiled = await compileOnce(workspace, request);
    const isAsked = ({ targets }: BuiltFile) => targets.some((target) => request.asked.includes(target));
    paths.push(...ignorableFiles(compiled).flatMap((file) => (isAsked(file) ? file.path : [])));
  }
  const { realPath } = readCheckout(workspace, resolveRequest(workspace, history, {}).removedLinks);
  return unique(unique(paths).map((path) => realPath(path))).sort();
}
