import type { Adapter } from "@xcaf/core";
import { inScope, unique } from "@xcaf/core/internal";
import { homeFoldersOf } from "../home/folders.js";
import { inHomeFolders } from "../home/moved-build.js";
import { namedTargets } from "../request/targets.js";
import type { Workspace } from "../sources/open.js";

/** The adapters of those `ids` that are known, in id order, as they act in the workspace's scope. */
export async function loadAdapters(workspace: Workspace, ids: string[]): Promise<Adapter[]> {
  const { catalog, scope } = workspace;
  const folders = await homeFoldersOf(workspace);
  const adapters: Adapter[] = [];
  for (const id of unique(ids).sort()) {
    const adapter = await catalog.load(id);
    if (adapter) adapters.push(inHomeFolders(inScope(adapter, scope) ?? adapter, folders));
  }
  return adapters;
}

/** The adapter of one target that the caller named. */
export const loadAdapter = async (workspace: Workspace, name: string): Promise<Adapter> =>
  (await loadAdapters(workspace, namedTargets(workspace, [name])))[0] as Adapter;
