import {
  claimsIn,
  commandHandlers,
  commandPrefix,
  type Fields,
  type HookDialect,
  hookScripts,
  hooksOf,
  installRelay,
  type McpDialect,
  mcpJson,
  type Output,
  type Rendering,
  type Settings,
  type SharedFile,
  serverClaims,
  type Tool,
  type ToolNames,
  toolMatcher,
  toolNames,
  translatePermissions,
  withoutGroups,
  writeFields,
} from "@xcaf/adapter-kit";
import { relay } from "./layout.js";

const FILE_TOOLS: Record<string, string | undefined> = {
  Read: "Read",
  Edit: "Write",
  Write: "Write",
  MultiEdit: "Write",
};

function entryFor({ name, pattern, mcp }: Tool): string | undefined {
  if (mcp) return `Mcp(${mcp.server}:${mcp.tool ?? "*"})`;
  if (name === "WebFetch") return `WebFetch(${pattern?.replace(/^domain:/, "") ?? "*"})`;
  if (name !== "Bash") return FILE_TOOLS[name] && `${FILE_TOOLS[name]}(${pattern?.replace(/^\.\//, "") ?? "**"})`;
  const [command, ...words] = (pattern ? commandPrefix(pattern) : "*")?.split(/ +/) ?? [];
  const isOpen = /\*$/.test(pattern ?? "");
  return command && `Shell(${command}${words.length > 0 ? `:${words.join(" ")}${isOpen ? "*" : ""}` : ""})`;
}

export const settingsFields: Fields<Settings> = {
  permissions: {
    key: "permissions",
    write(permissions, spot) {
      const translate = (tool: Tool, decision: string) => {
        const entry = decision === "ask" ? undefined : entryFor(tool);
        return entry === undefined ? undefined : { decision, entry };
      };
      const rules = translatePermissions(permissions, translate, spot);
      const named = (wanted: string) => rules.filter(({ decision }) => decision === wanted).map(({ entry }) => entry);
      if (named("deny").length > 0) spot.below("deny").unenforced("Only its CLI reads deny rules; the IDE has none.");
      return { allow: named("allow"), deny: named("deny") };
    },
  },
};

export const mcpDialect: McpDialect = {
  ...mcpJson,
  fields: { ...mcpJson.fields, cwd: "cwd" },
  env: (name) => `\${env:${name}}`,
  // It tells the transport from the other keys.
  transport: (type, server) => (server.disabled ? undefined : server.type ? { type } : {}),
};

function isRegex(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

export const hookTools: ToolNames = {
  names: toolNames({ Shell: "Bash", Read: "Read", Write: "Edit Write MultiEdit", Grep: "Grep", Task: "Agent Task" }),
  mcp: (_, tool) => `MCP:${tool}`,
};

// One unknown event, bad regex or timeout of 0 makes Cursor reject the whole file.
export const hookDialect: HookDialect = {
  events: {
    SessionStart: "sessionStart",
    SessionEnd: "sessionEnd",
    UserPromptSubmit: "beforeSubmitPrompt",
    PreToolUse: "preToolUse",
    PostToolUse: "postToolUse",
    PostToolUseFailure: "postToolUseFailure",
    SubagentStart: "subagentStart",
    SubagentStop: "subagentStop",
    Stop: "stop",
    PreCompact: "preCompact",
  },
  root: "$CURSOR_PROJECT_DIR",
  ...commandHandlers({ command: "command", timeout: "timeout" }),
  matcher(written, event, spot) {
    const matcher = written === "*" ? ".*" : toolMatcher(hookTools)(written, event, spot);
    return matcher === undefined || isRegex(matcher) ? matcher : spot.drop(matcher, "It is not a regular expression.");
  },
};

export function configOutputs(rendering: Rendering): Output[] {
  const { scope, settings, hooks } = rendering.input;
  const isGlobal = scope === "global";
  const needs = isGlobal
    ? undefined
    : "Cursor runs a project's hooks only in a trusted workspace, and its CLI asks you to approve MCP servers.";
  const hooksFile: SharedFile = { path: ".cursor/hooks.json", format: "json-escaped", seed: { version: 1 }, needs };
  const seed = { ...(isGlobal && { version: 1, editor: { vimMode: false } }), permissions: { allow: [], deny: [] } };
  const cliFile: SharedFile = { path: isGlobal ? ".cursor/cli-config.json" : ".cursor/cli.json", format: "json", seed };
  const installed = installRelay(rendering, relay, { target: "cursor", root: hookDialect.root });
  return [
    ...(settings ? [claimsIn(cliFile, "settings", writeFields(settingsFields, settings, rendering), settings)] : []),
    ...serverClaims(rendering, mcpDialect, { path: ".cursor/mcp.json", format: "jsonc", key: "mcpServers", needs }),
    claimsIn(hooksFile, "hooks", { hooks: hooksOf(rendering, hookDialect, withoutGroups) }, hooks),
    claimsIn(hooksFile, "relay", { hooks: withoutGroups(installed.hooks) }),
    ...hookScripts(rendering),
    ...installed.files,
  ];
}
