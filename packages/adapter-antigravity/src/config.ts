import {
  byTransport,
  camelCaseOauth,
  claimsIn,
  commandHandlers,
  envNamesIn,
  type HookDialect,
  hookScripts,
  hooksOf,
  listOf,
  type McpDialect,
  type Output,
  type Rendering,
  sameEvents,
  serverClaims,
  spotOf,
  type ToolNames,
  toolMatcher,
  toolNames,
} from "@xcaf/adapter-kit";

// A name that it does not know may hang the agent.
export const tools: ToolNames = {
  names: toolNames({
    view_file: "Read",
    list_dir: "Glob LS",
    find_by_name: "Glob",
    grep_search: "Grep",
    write_to_file: "Write",
    replace_file_content: "Edit",
    multi_replace_file_content: "Edit MultiEdit",
    run_command: "Bash",
    search_web: "WebSearch",
    read_url_content: "WebFetch",
    invoke_subagent: "Agent Task",
  }),
};

export const mcpDialect: McpDialect = {
  fields: {
    type: byTransport,
    command: byTransport,
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: byTransport,
    headers: "headers",
    oauth: { key: "oauth", write: camelCaseOauth },
    "auth-provider-type": "authProviderType",
    disabled: "disabled",
    "disabled-tools": listOf("disabledTools"),
  },
  env: (name) => `\${${name}}`,
  transport(transport, { command, args, env, url, headers }, spot) {
    if (envNamesIn([command, args, env, url, headers]).length > 0)
      spot.warn("Whether it expands environment variables is not documented.");
    return transport === "stdio" ? { command } : { serverUrl: url };
  },
};

export const hookDialect: HookDialect = {
  events: { ...sameEvents("PreToolUse PostToolUse Stop"), BeforeModel: "PreInvocation", AfterModel: "PostInvocation" },
  root: "$(git rev-parse --show-toplevel)",
  ...commandHandlers({ type: "type", command: "command", timeout: "timeout" }),
  matcher: toolMatcher(tools),
};

export function configOutputs(rendering: Rendering): Output[] {
  const { folder, hooks } = rendering.input;
  // Only the tool events have matcher groups. The others hold their handlers directly.
  const events = hooksOf(rendering, hookDialect, (byEvent) =>
    Object.fromEntries(
      Object.entries(byEvent).map(([event, groups]) => [
        event,
        event.endsWith("ToolUse")
          ? groups.map((group) => ({ ...group, matcher: group.matcher ?? ".*" }))
          : groups.flatMap((group) => group.hooks),
      ]),
    ),
  );
  if (hooks && Object.keys(events).length > 0) {
    spotOf(rendering, hooks).warn(
      "Its hooks get other input, and PreToolUse has to print a decision, so check the scripts.",
    );
  }
  return [
    ...serverClaims(rendering, mcpDialect, { path: `${folder}/mcp_config.json`, format: "jsonc", key: "mcpServers" }),
    claimsIn({ path: `${folder}/hooks.json`, format: "json" }, "hooks", { xcaf: events }, hooks),
    ...hookScripts(rendering),
  ];
}
