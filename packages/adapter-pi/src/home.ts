import { isWithin } from "@xcaf/adapter-kit/runtime";

type Env = Record<string, string | undefined>;

/** Absolute, or from the home folder. */
export const folderNamedBy = (variable: string | undefined) => variable?.replace(/^~\//, "") || undefined;

export const agentFolder = (env: Env): string => folderNamedBy(env.PI_CODING_AGENT_DIR) ?? ".pi/agent";

/** Whether Pi loads the config of `folder` unasked. The nearest folder with a saved decision counts. */
export function isTrusted(folder: string, env: Env, userConfig: (path: string) => Record<string, unknown>): boolean {
  const [nearest] = Object.entries(userConfig(`${agentFolder(env)}/trust.json`))
    .filter(([path, decision]) => decision !== null && isWithin(path, folder))
    .sort(([a], [b]) => b.length - a.length);
  if (nearest) return nearest[1] === true;
  return userConfig(`${agentFolder(env)}/settings.json`).defaultProjectTrust === "always";
}
