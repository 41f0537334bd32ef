import { flag, type Headless, isTrustedBy } from "@xcaf/adapter-kit/runtime";
import { settingsFile } from "./layout.js";

type Values = Record<string, unknown>;

const serversIn = ({ mcpServers }: Values) => Object.keys(Object(mcpServers));

/** `--mcp-config` starts servers with no approval, but expands no variable. */
const canPassServers = (settings: Values) =>
  serversIn(settings).length > 0 && !JSON.stringify(settings.mcpServers).includes("$");

/** What trusts a project's servers for one run. */
export const trustFlags = (settings: Values): string[] =>
  flag("--mcp-config", canPassServers(settings) && settingsFile.path);

export const untrusted: Headless["untrusted"] = ({ folder, repository, trust, env, userConfig }) => {
  const home = env.QWEN_HOME || ".qwen";
  const user = userConfig(`${home}/settings.json`);
  // It asks about a folder only if the user has turned that on, and then no flag answers.
  const asksAboutFolders = Object(Object(user.security).folderTrust).enabled === true;
  const trusted = userConfig(env.QWEN_CODE_TRUSTED_FOLDERS_PATH ?? `${home}/trustedFolders.json`);
  if (asksAboutFolders && !isTrustedBy(trusted, folder)) return "ignore the project's instructions and settings";

  // A new worktree has no files yet.
  const project = {
    ...userConfig(`${repository}/${settingsFile.path}`),
    ...userConfig(`${folder}/${settingsFile.path}`),
  };
  const approvesAll = (Object(project.tools).approvalMode ?? Object(user.tools).approvalMode) === "yolo";
  if (approvesAll || (trust && canPassServers(project))) return undefined;
  const answered = Object(userConfig(env.QWEN_CODE_MCP_APPROVALS_PATH ?? `${home}/mcpApprovals.json`)[folder]);
  const pending = serversIn(project).filter((name) => !Object.hasOwn(answered, name));
  return pending.length > 0
    ? `leave out the MCP servers that you have not approved there: ${pending.join(", ")}`
    : undefined;
};
