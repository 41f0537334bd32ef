import { createHash } from "node:crypto";
import { commandPrefix, parseTool } from "@xcaf/adapter-kit";
import { flag, type Headless, isTrustedBy, overAcp, type Runtime, type Scripted } from "@xcaf/adapter-kit/runtime";
import { activity } from "./activity.js";
import { geminiHome } from "./home.js";
import { overlay } from "./overlay.js";
import { tools } from "./tools.js";
import { transcript } from "./transcript.js";

interface Event {
  type: string;
  session_id?: string;
  role?: string;
  content?: string;
  error?: { message: string };
  stats?: { input_tokens: number; cached?: number; output_tokens: number };
}

function allowed(entry: string): string[] {
  const { name, pattern, mcp } = parseTool(entry);
  if (mcp) return [`mcp_${mcp.server}_${mcp.tool ?? "*"}`];
  if (!pattern) return tools.names[name] ?? [];
  return name === "Bash" && /[: ]\*$/.test(pattern) && commandPrefix(pattern)
    ? [`run_shell_command(${commandPrefix(pattern)})`]
    : [];
}

const headless: Headless = {
  can: { grant: true },
  hiddenUntilGranted: ["Write", "Edit"],
  untrusted({ folder, trust, env, userConfig }) {
    const home = geminiHome(env);
    const isOff = Object(Object(userConfig(`${home}/settings.json`).security).folderTrust).enabled === false;
    const trusted = userConfig(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH ?? `${home}/trustedFolders.json`);
    const isTrusted = trust || isOff || env.GEMINI_CLI_TRUST_WORKSPACE === "true" || isTrustedBy(trusted, folder);
    return isTrusted ? undefined : "refuse to start";
  },
  launch: ({ prompt, resume, trust, grant = [] }) => ({
    // --policy would take the place of the project's policies.
    args: [
      "--output-format=stream-json",
      ...flag("--resume", resume),
      ...grant.flatMap(allowed).flatMap((tool) => flag("--allowed-tools", tool)),
    ],
    stdin: prompt,
    // --skip-trust would drop the project's hooks and servers.
    env: trust ? { GEMINI_CLI_TRUST_WORKSPACE: "true" } : undefined,
  }),
  activity,
  outcome(lines) {
    const events = lines as Event[];
    const result = events.findLast(({ type }) => type === "result");
    // A message arrives in pieces, and the last one follows the last tool result.
    const pieces = events
      .slice(events.findLastIndex(({ type }) => type === "tool_result") + 1)
      .filter(({ role }) => role === "assistant");
    return {
      sessionId: events.find(({ type }) => type === "init")?.session_id,
      message: pieces.map(({ content }) => content).join("") || undefined,
      error: result?.error?.message,
      usage: {
        inputTokens: result?.stats?.input_tokens,
        cachedTokens: result?.stats?.cached,
        outputTokens: result?.stats?.output_tokens,
      },
    };
  },
};

const USER_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  // `auto` would first ask a model which model to use, and a script repeats calls on purpose.
  model: { name: "gemini-2.5-pro", disableLoopDetection: true },
};

/** The answer that a user gives in the terminal UI: each agent's name with the hash of its file. */
const approvalsOf = (agents: Record<string, string>) =>
  Object.fromEntries(
    Object.values(agents).map((file) => [
      /^name: *["']?([\w-]+)/m.exec(file)?.[1],
      createHash("sha256").update(file).digest("hex"),
    ]),
  );

interface Schema {
  type?: string;
  required?: string[];
  properties?: Record<string, unknown>;
}

/** Puts `text` in each required field, since each agent has its own schema for its result. */
function fill({ type = "", required = [], properties = {} }: Schema, text: string): unknown {
  const fields = () => Object.fromEntries(required.map((key) => [key, fill(properties[key] as Schema, text)]));
  return /object/i.test(type) ? fields() : /array/i.test(type) ? [] : text;
}

const scripted: Scripted = {
  protocol: "google-genai",
  prepare: ({ url, project, agents }) => ({
    env: { GEMINI_API_KEY: "scripted", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    files: {
      ".gemini/settings.json": JSON.stringify(USER_SETTINGS),
      ".gemini/acknowledgments/agents.json": JSON.stringify({ [project]: approvalsOf(agents) }),
    },
    args: ["--approval-mode=yolo"],
  }),
  calls: {
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    skill: (name) => ({ name: "activate_skill", input: { name } }),
    spawn: ({ agent, prompt }) => ({ name: "invoke_agent", input: { agent_name: agent, prompt } }),
    finish: (message, { complete_task }) =>
      complete_task && { name: "complete_task", input: fill(complete_task, message) as Record<string, unknown> },
  },
  builtInAgents: ["generalist", "codebase_investigator"],
  conversation: overAcp(["--acp", "--approval-mode=yolo"]),
  textSettings: { ".gemini/settings.json": ["context"] },
};

export default { bin: "gemini", headless, scripted, overlay, transcript } satisfies Runtime;
