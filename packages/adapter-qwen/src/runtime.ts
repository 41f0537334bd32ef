import { commandPrefix, parseTool } from "@xcaf/adapter-kit";
import {
  flag,
  type Headless,
  type RunRequest,
  type Runtime,
  type Scripted,
  streamJson,
} from "@xcaf/adapter-kit/runtime";
import { activity } from "./activity.js";
import { settingsFile } from "./layout.js";
import { overlay } from "./overlay.js";
import { tools } from "./tools.js";
import { transcript } from "./transcript.js";
import { trustFlags, untrusted } from "./trust.js";

interface Event {
  type: string;
  subtype?: string;
  session_id?: string;
  is_error?: boolean;
  result?: string;
  error?: { message?: string };
  usage?: { input_tokens?: number; cache_read_input_tokens?: number; output_tokens?: number };
}

const STREAM = "--output-format=stream-json";
const APPROVED = "--approval-mode=yolo";

/** A grant that it would take more broadly is left out. */
function allowed(entry: string): string[] {
  const { name, pattern, mcp } = parseTool(entry);
  if (mcp) return [name];
  if (!pattern) return tools.names[name] ?? [];
  const prefix = name === "Bash" && /[: ]\*$/.test(pattern) && commandPrefix(pattern);
  // The flag takes a comma for the end of an entry.
  return prefix && !prefix.includes(",") ? [`run_shell_command(${prefix} *)`] : [];
}

/**
 * A headless session denies itself `edit` and `write_file` unless a grant names them, and that also stops a granted
 * command that writes. These name them, and allow nothing.
 */
const EMPTY_GRANTS = ["edit", "write_file"].map((tool) => `${tool}(/.xcaffold/no-such-file)`);

function grantFlags({ grant = [], trust, config }: RunRequest): string[] {
  const { permissions, tools: options } = config(settingsFile.path);
  if (grant.length === 0 && !(trust && Object(permissions).allow?.length)) return [];
  return [
    ...[...grant.flatMap(allowed), ...EMPTY_GRANTS].flatMap((tool) => flag("--allowed-tools", tool)),
    // In its usual mode it sets broad grants aside, approves edits, and has a model decide on other calls.
    ...flag("--approval-mode", !Object(options).approvalMode && "default"),
  ];
}

const headless: Headless = {
  can: { fork: true, grant: true, maxTurns: true },
  hiddenUntilGranted: ["Write", "Edit"],
  staysInFolder: true,
  cumulative: ["inputTokens", "cachedTokens", "outputTokens"],
  untrusted,
  launch(request) {
    const { prompt, resume, fork, trust, maxTurns, config } = request;
    const args = [
      STREAM,
      ...flag("--resume", resume),
      ...flag("--fork-session", fork),
      ...flag("--max-session-turns", maxTurns),
      ...(trust ? trustFlags(config(settingsFile.path)) : []),
      ...grantFlags(request),
    ];
    return { args, stdin: prompt };
  },
  activity,
  outcome(lines) {
    const events = lines as Event[];
    const { is_error, result, error, subtype, usage } = events.findLast(({ type }) => type === "result") ?? {};
    return {
      sessionId: events.find((event) => event.session_id)?.session_id,
      message: result,
      error: is_error ? (error?.message ?? subtype) : undefined,
      usage: {
        inputTokens: usage?.input_tokens,
        cachedTokens: usage?.cache_read_input_tokens,
        outputTokens: usage?.output_tokens,
      },
    };
  },
};

/** A file of the system's level, which leaves the user's own to `--global`. */
const SCRIPTED_FILE = ".qwen-scripted/settings.json";

const SCRIPTED_SETTINGS = {
  ...settingsFile.seed,
  security: { auth: { selectedType: "openai" } },
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  // Each of these would start an agent of its own, which the script would be taken for.
  memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
  agents: { crossSessionMessaging: false },
};

const scripted: Scripted = {
  protocol: "openai-chat",
  prepare: ({ url, home }) => ({
    env: {
      OPENAI_API_KEY: "scripted",
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_MODEL: "scripted",
      QWEN_CODE_SYSTEM_SETTINGS_PATH: `${home}/${SCRIPTED_FILE}`,
      QWEN_CODE_SUPPRESS_YOLO_WARNING: "1",
      // Otherwise the first request may go out before the servers have listed their tools.
      QWEN_CODE_LEGACY_MCP_BLOCKING: "1",
    },
    files: { [SCRIPTED_FILE]: JSON.stringify(SCRIPTED_SETTINGS) },
    args: [APPROVED],
  }),
  calls: {
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    read: (file_path) => ({ name: "read_file", input: { file_path } }),
    skill: (skill) => ({ name: "skill", input: { skill } }),
    spawn: ({ agent = "fork", prompt, label }) => ({
      name: "agent",
      input: { subagent_type: agent, prompt, description: label, run_in_background: false },
    }),
    hasStarted: (result) => result.includes("Background agent launched"),
  },
  forks: true,
  builtInAgents: ["general-purpose", "Explore"],
  conversation: streamJson.conversation([STREAM, "--input-format=stream-json", APPROVED]),
  textSettings: { [settingsFile.path]: ["context", "disableAllHooks"] },
};

export default { bin: "qwen", headless, scripted, overlay, transcript } satisfies Runtime;
