import { type RenderInput, serverOf, type Tool, type ToolNames, toolNames } from "@xcaf/adapter-kit";

/** Each of its tools, with the language's names for it. */
export const OWN_TOOLS: Record<string, string> = {
  read_file: "Read",
  list_directory: "LS",
  glob: "Glob",
  grep_search: "Grep",
  edit: "Edit MultiEdit",
  write_file: "Write",
  notebook_edit: "NotebookEdit",
  run_shell_command: "Bash",
  monitor: "Monitor",
  web_fetch: "WebFetch",
  web_search: "WebSearch",
  todo_write: "TodoWrite",
  skill: "Skill",
  agent: "Agent Task",
  lsp: "LSP",
  tool_search: "ToolSearch",
  ask_user_question: "AskUserQuestion",
  enter_plan_mode: "EnterPlanMode",
  exit_plan_mode: "ExitPlanMode",
  enter_worktree: "EnterWorktree",
  exit_worktree: "ExitWorktree",
  cron_create: "CronCreate",
  cron_delete: "CronDelete",
  cron_list: "CronList",
  loop_wakeup: "ScheduleWakeup",
  list_agents: "ListAgents",
  send_message: "SendMessage",
  task_create: "TaskCreate",
  task_list: "TaskList",
  task_update: "TaskUpdate",
  task_stop: "TaskStop",
  report_findings: "ReportFindings",
  workflow: "Workflow",
  read_mcp_resource: "ReadMcpResourceTool",
};

export const tools: ToolNames = {
  // An override for this target may use Qwen Code's own names.
  names: toolNames(Object.fromEntries(Object.entries(OWN_TOOLS).map(([name, ours]) => [name, `${ours} ${name}`]))),
  mcp: (server, tool) => `mcp__${server}__${tool}`,
  read: (name) => (name.startsWith("mcp__") ? [name] : undefined),
};

/**
 * How to restrict MCP tools. For a server such as "my.db" it adds a hash to each tool's name, so a single tool is found
 * only by the server's real name.
 */
export const mcpNameOf = ({ name, mcp }: Tool, input: RenderInput): string =>
  mcp?.tool && !mcp.tool.includes("*") ? `mcp__${serverOf(mcp.server, input)}__${mcp.tool}` : name;
