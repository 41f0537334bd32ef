import { resolve } from "node:path";
import { joinPath, type PackEntry } from "@xcaf/core/internal";
import { packSourceProblems } from "../../diagnostics/pack-sources.js";
import { Stop, workspaceProblems } from "../../diagnostics/problems.js";
import { realFolder } from "../../disk/folders.js";
import type { Workspace } from "../../sources/open.js";
import { pathFrom } from "../folder.js";
import { isFolderSource, parseSource, spellGitSource } from "../source.js";
import type { FetchOptions } from "./git.js";
import { Remote } from "./remote.js";
import { readTypedSource, sourceOfPage } from "./shorthand.js";

export interface EntryChoices {
  /** A folder from `cwd`, `npm:<name>`, a git URL, `owner/repo[/folder][#ref]`, or the address of a repository's page. */
  source: string;
  /** The folder inside the source that is the pack. */
  path?: string;
  only?: string[];
  /** From the project's root. */
  at?: string;
  name?: string;
}

function folderSource({ fs, cwd, root }: Workspace, typed: string): string {
  const absolute = resolve(fs.realpathSync(cwd), typed);
  if (!realFolder(fs, absolute)) throw new Stop(workspaceProblems.FILE_NOT_FOUND(undefined, `The folder ${typed}`));
  const path = pathFrom(root, absolute);
  return isFolderSource(path) ? path : `./${path}`;
}

/** For spellings that mean something else here than the user may think, or different things to other tools. */
function whyAmbiguous({ fs, cwd }: Workspace, source: string): string | undefined {
  if (source.includes(":")) return undefined;
  // Taken for owner/repo, a folder's name would fetch a stranger's repository.
  if (realFolder(fs, resolve(cwd, source))) return `${source} is a folder here, and a folder is written ./${source}`;
  if (source.startsWith("@")) return `an npm package is written npm:${source}`;
  const [, repository, word] = /^([\w-]+\/[\w.-]+)@([\w./-]+)$/.exec(source) ?? [];
  return repository && `a ref is written ${repository}#${word}, and one skill ${repository} --only skill:${word}`;
}

async function locationOf(workspace: Workspace, source: string, options: FetchOptions) {
  const typed = readTypedSource(source);
  if (typed.kind === "folder") return { source: folderSource(workspace, typed.folder) };
  if (typed.kind === "page") {
    parseSource(typed.url);
    const { interactive, signal } = options;
    const refs = await Remote.with({ ...workspace, interactive, signal }, typed.url, (remote) => remote.refs());
    return sourceOfPage(typed, refs);
  }
  const why = whyAmbiguous(workspace, source);
  if (why) throw new Stop(packSourceProblems.PACK_SOURCE_INVALID(undefined, why));
  return typed;
}

/** The entry of `packs` for what a user has typed. */
export async function newEntry(workspace: Workspace, choices: EntryChoices & FetchOptions): Promise<PackEntry> {
  const location: Pick<PackEntry, "source" | "path"> = await locationOf(workspace, choices.source, choices);
  const parsed = parseSource(location.source);
  // A leading slash stays, so that the path is refused and not taken for a relative one.
  const tidy = (path = "") => (path.startsWith("/") ? path : joinPath(path.replaceAll("\\", "/"))) || undefined;
  return {
    source: parsed.kind === "git" ? spellGitSource(parsed) : location.source,
    name: choices.name,
    path: tidy(choices.path ?? location.path),
    only: choices.only,
    at: tidy(choices.at),
  };
}
