import * as z from "zod";
import { count, flag, list, resourceFields, text, textMap } from "./fields.js";
import { hookEvents } from "./hooks.js";
import { mcpServers } from "./resources.js";

/** The language's own tool names, which adapters translate. */
export const TOOL_NAMES: readonly string[] = `
  Read Write Edit MultiEdit NotebookRead NotebookEdit Glob Grep LS LSP Bash BashOutput KillShell PowerShell Monitor
  WebFetch WebSearch Agent Task TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop ListAgents SendMessage
  TodoRead TodoWrite Skill SlashCommand ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode EnterWorktree
  ExitWorktree CronCreate CronDelete CronList ScheduleWakeup ReportFindings Workflow Computer ListMcpResourcesTool
  ReadMcpResourceTool`
  .trim()
  .split(/\s+/);

const permissions = z.strictObject({
  allow: list,
  deny: list,
  ask: list,
  "additional-directories": list,
  "default-mode": text,
  "disable-bypass-permissions-mode": text,
});

const sandbox = z.strictObject({
  enabled: flag,
  "auto-allow-bash-if-sandboxed": flag,
  "fail-if-unavailable": flag,
  "allow-unsandboxed-commands": flag,
  "excluded-commands": list,
  filesystem: z
    .strictObject({ "allow-write": list, "deny-write": list, "allow-read": list, "deny-read": list })
    .optional(),
  network: z
    .strictObject({
      "http-proxy-port": count,
      "socks-proxy-port": count,
      "allow-managed-domains-only": flag,
      "allow-local-binding": flag,
      "allow-unix-sockets": list,
      "allowed-domains": list,
    })
    .optional(),
});

export const settings = z.strictObject({
  ...resourceFields,
  model: text,
  "effort-level": text,
  "default-shell": text,
  language: text,
  "output-style": text,
  "plans-directory": text,
  "otel-headers-helper": text,
  "auto-memory-directory": text,
  "include-git-instructions": flag,
  "skip-dangerous-mode-permission-prompt": flag,
  "auto-memory-enabled": flag,
  "disable-all-hooks": flag,
  attribution: flag,
  "respect-gitignore": flag,
  "disable-skill-shell-execution": flag,
  "always-thinking-enabled": flag,
  "cleanup-period-days": count,
  "available-models": list,
  "md-excludes": list,
  agent: z.unknown().optional(),
  worktree: z.unknown().optional(),
  "auto-mode": z.unknown().optional(),
  env: textMap,
  "enabled-plugins": z.record(z.string(), z.boolean()).optional(),
  "mcp-servers": mcpServers,
  hooks: hookEvents,
  "status-line": z.strictObject({ type: text, command: text }).optional(),
  permissions: permissions.optional(),
  sandbox: sandbox.optional(),
});
