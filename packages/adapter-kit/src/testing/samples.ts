import type { ResourceKind } from "@xcaf/core/internal";

type Keys = Record<string, unknown>;

export type SampledKind = Exclude<ResourceKind, "policy" | "workflow">;

const handlers = (command: string) => [{ hooks: [{ type: "command", command }] }];
export const eventsRunning = (command: string) => ({ PreToolUse: handlers(command), Stop: handlers(command) });

const remote = { command: undefined, url: "https://example.com/mcp" };

/** The least that each kind needs. A memory's agent is added by the suite. */
export const BASES: Record<SampledKind, Keys> = {
  agent: { description: "Does one task." },
  skill: { description: "Explains one task." },
  command: { description: "Runs one task." },
  rule: {},
  context: {},
  hooks: { events: eventsRunning("true") },
  mcp: { command: "serve" },
  memory: {},
  settings: {},
};

const either = [true, false];

/** Values to try for a key: a supported key has to change the output for at least one. Other keys get `sample`. */
export const VALUES: Record<string, unknown[]> = {
  model: ["sample-tier"],
  effort: ["high"],
  "effort-level": ["high"],
  "max-turns": [7],
  tools: [["Read"]],
  "disallowed-tools": [["Bash"]],
  "allowed-tools": [["Read"]],
  "permission-mode": ["plan"],
  isolation: ["worktree"],
  color: ["#336699", "blue"],
  memory: [["project"]],
  skills: [["helper"]],
  "mcp-servers": [{ inline: { command: "serve" } }],
  hooks: [eventsRunning("true")],
  paths: [["src/**"]],
  metadata: [{ team: "core" }],
  "exclude-agents": [["code-review"]],
  type: ["sse", "stdio"],
  args: [["--flag"]],
  env: [{ NAME: "value" }],
  url: ["https://example.com/other"],
  headers: [{ "X-Name": "value" }],
  oauth: [{ "client-id": "id" }],
  "disabled-tools": [["drop"]],
  "default-shell": ["bash"],
  "cleanup-period-days": [7],
  "available-models": [["sample"]],
  "md-excludes": [["vendor/**"]],
  worktree: [{ sample: true }],
  "auto-mode": [{ sample: true }],
  "enabled-plugins": [{ sample: true }],
  "status-line": [{ type: "command", command: "true" }],
  permissions: [{ allow: ["Read"], deny: ["Bash(rm:*)", "WebFetch"] }, { deny: ["mcp__db", "Edit(/db/**)"] }],
  sandbox: [{ enabled: true }],
  ...Object.fromEntries(
    `readonly background disable-model-invocation user-invocable disabled include-git-instructions attribution
    skip-dangerous-mode-permission-prompt auto-memory-enabled disable-all-hooks respect-gitignore
    disable-skill-shell-execution always-thinking-enabled`
      .split(/\s+/)
      .map((key) => [key, either]),
  ),
};

/** Keys that mean something only beside others. */
export const COMPANIONS: Record<string, Keys> = {
  "mcp.type": { url: remote.url },
  "mcp.url": remote,
  "mcp.headers": remote,
  "mcp.oauth": remote,
};

/** Text that would add a key, end a header or break a string if it were pasted in unescaped. */
export const HOSTILE = `a: b # c "d" 'e' \\f """ '''\ninjected: true\ninjected = true\n---\n[injected]\n</x> é 😀 --- end`;
