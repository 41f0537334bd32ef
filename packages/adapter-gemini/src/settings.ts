import {
  byTransport,
  camelCaseOauth,
  claimsIn,
  commandHandlers,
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
  sameEvents,
  serverClaims,
  toolMatcher,
  writeFields,
} from "@xcaf/adapter-kit";
import { relay, SECOND_FILE } from "./layout.js";
import { policyOutputs } from "./policies.js";
import { matchedTools } from "./tools.js";

export const models: Models = {
  aliases: { flagship: "gemini-2.5-pro", balanced: "gemini-3.5-flash", fast: "gemini-3.5-flash" },
  accepts: /^(gemini-.+|inherit)$/,
};

export const settingsFields: Fields<Settings> = {
  model: {
    key: "model",
    read: (model) => Object(model).name,
    write(model, spot) {
      const name = modelField("name", models).write(model, spot);
      return name && { name };
    },
  },
  permissions: { emulated: "They become rules in a policy file." },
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

export const hookDialect: HookDialect = {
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
  pastesRoot: true,
  ...commandHandlers({
    type: "type",
    command: "command",
    timeout: { key: "timeout", write: (seconds) => seconds * 1000, read: (ms) => Math.ceil(Number(ms) / 1000) },
  }),
  matcher: toolMatcher(matchedTools),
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
    ...policyOutputs(rendering, file),
    ...serverClaims(rendering, mcpDialect, { ...file, key: "mcpServers", needs }),
    claimsIn({ ...file, needs }, "hooks", { hooks: hooksOf(rendering, hookDialect) }, hooks),
    claimsIn({ ...file, needs }, "relay", { hooks: installed.hooks }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
