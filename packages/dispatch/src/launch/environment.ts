import { loadAdapters, type Workspace, withoutSession } from "@xcaf/workspace/internal";

/** The caller's environment, for a session of its own. Otherwise `xcaf use` in it could switch the caller's session. */
export const childEnvironment = async (workspace: Workspace): Promise<Workspace["env"]> =>
  withoutSession(workspace.env, await loadAdapters(workspace, [...workspace.catalog.names.values()]));
