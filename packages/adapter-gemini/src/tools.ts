import { type ToolNames, toolNames } from "@xcaf/adapter-kit";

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

export const tools: ToolNames = {
  names: withOwnNames(OWN_TOOLS),
  mcp: (server, tool) => `mcp_${server}_${tool}`,
  read(name) {
    // Gemini too takes the server's name to end at the first underscore.
    const [, server, tool] = /^mcp_([^_*]+)_(.+)$/.exec(name) ?? [];
    return server ? [`mcp__${server}${tool === "*" ? "" : `__${tool}`}`] : undefined;
  },
};

/** In a hook's matcher, the spawn is a tool too, and a read is not a listing. */
export const matchedTools: ToolNames = {
  ...tools,
  names: withOwnNames({ ...OWN_TOOLS, list_directory: "LS", invoke_agent: "Agent Task" }),
};
