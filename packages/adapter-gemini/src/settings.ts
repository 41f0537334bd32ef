import {
  byTransport,
  camelCaseOauth,
  claimsIn,
  commandHandler,
  commandPrefix,
  type Fields,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  LEFT_OUT,
  listOf,
  type McpDialect,
  type Models,
  modelField,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  type Spot,
  sameEvents,
  serverClaims,
  type ToolNames,
  toolMatcher,
  toolNames,
  translatePermissions,
  writeFields,
} from "@xcaf/adapter-kit";
import { relay, SECOND_FILE } from "./layout.js";

export const models: Models = {
  aliases: { flagship: "gemini-2.5-pro", balanced: "gemini-3.5-flash", fast: "gemini-3.5-flash" },
  accepts: /^(gemini-.+|inherit)$/,
};

const OWN_TOOLS = {
  read_file: "Read",
  list_directory: "Read Glob LS",
  glob: "Glob",
  grep_search: "Grep",
  replace: "Edit MultiEdit",
  write_file: "Write",
  run_shell_command: "Bash",
  web_fetch: "WebFetch",
  google_web_search: "WebSearch",
  write_todos: "TodoWrite",
  activate_skill: "Skill",
};

// An override for this target may use Gemini's own names.
const withOwnNames = (byRuntime: Record<string, string>) =>
  toolNames(Object.fromEntries(Object.entries(byRuntime).map(([name, ours]) => [name, `${ours} ${name}`])));

export const tools: ToolNames = { names: withOwnNames(OWN_TOOLS), mcp: (server, tool) => `mcp_${server}_${tool}` };

/** A project's policies are ignored, and excluding one command does not stop it, so only whole tools can be denied. */
function toolSettings(permissions: NonNullable<Settings["permissions"]>, spot: Spot) {
  const rules = translatePermissions(
    permissions,
    ({ name, pattern }, decision) => {
      const prefix = name === "Bash" && decision === "allow" && /[: ]\*$/.test(pattern ?? "") && commandPrefix(pattern);
      const names = pattern ? prefix && [`run_shell_command(${prefix})`] : tools.names[name];
      return names && decision !== "ask" ? { decision, names } : undefined;
    },
    spot,
  );
  const named = (wanted: string) => rules.flatMap(({ decision, names }) => (decision === wanted ? names : []));
  return { allowed: named("allow"), exclude: named("deny") };
}

export const settingsFields: Fields<Settings> = {
  model: {
    key: "model",
    write(model, spot) {
      const name = modelField("name", models).write(model, spot);
      return name && { name };
    },
  },
  permissions: { key: "tools", write: toolSettings },
};

export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: byTransport,
    headers: "headers",
    oauth: { key: "oauth", write: camelCaseOauth },
    disabled: LEFT_OUT,
    "disabled-tools": listOf("excludeTools"),
  },
  env: (name) => `\${${name}}`,
  transport: (transport, { url, disabled }) =>
    disabled ? undefined : { stdio: {}, http: { httpUrl: url }, sse: { url } }[transport],
};

const hookDialect: HookDialect = {
  events: {
    ...sameEvents(`
      SessionStart SessionEnd Notification BeforeAgent AfterAgent BeforeTool AfterTool BeforeModel AfterModel
      BeforeToolSelection PreCompress`),
    UserPromptSubmit: "BeforeAgent",
    Stop: "AfterAgent",
    PreToolUse: "BeforeTool",
    PostToolUse: "AfterTool",
  },
  root: "$GEMINI_PROJECT_DIR",
  handler: commandHandler({
    type: "type",
    command: "command",
    timeout: { key: "timeout", write: (seconds) => seconds * 1000 },
  }),
  matcher: toolMatcher({
    ...tools,
    names: withOwnNames({ ...OWN_TOOLS, list_directory: "LS", invoke_agent: "Agent Task" }),
  }),
};

export function settingsOutputs(rendering: Rendering): Output[] {
  const { scope, settings, hooks, place, switchable, hasCompany } = rendering.input;
  const isProject = scope === "project";
  const needs = isProject
    ? "Gemini CLI skips a project's hooks and MCP servers until you trust the folder."
    : undefined;
  const file: SharedFile = { path: ".gemini/settings.json", format: "jsonc" };
  const installed = installRelay(rendering, relay, { target: "gemini", root: hookDialect.root });
  // Settings are locked for the session, so the name is there before any blueprint needs it.
  const fileName = place.rule === SECOND_FILE || (switchable && hasCompany) ? ["GEMINI.md", SECOND_FILE] : [];
  return [
    claimsIn(file, "settings", { context: { fileName } }),
    ...(settings ? [claimsIn(file, "settings", writeFields(settingsFields, settings, rendering), settings)] : []),
    ...serverClaims(rendering, mcpDialect, { ...file, key: "mcpServers", needs }),
    claimsIn({ ...file, needs }, "hooks", { hooks: hooksOf(rendering, hookDialect) }, hooks),
    claimsIn({ ...file, needs }, "relay", { hooks: installed.hooks }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
