/** What `list` shows, in order, by the name of each kind's flag. xcaffold calls two of the kinds by other names. */
export const LISTED_KINDS = {
  agent: "agent",
  skill: "skill",
  rule: "rule",
  workflow: "workflow",
  mcp: "mcp",
  context: "context",
  hook: "hooks",
  setting: "settings",
  command: "command",
  memory: "memory",
  policy: "policy",
  brief: "brief",
} as const;

/** What `import` can be limited to, by each kind's flag. A runtime's workflow files are read as commands. */
export const IMPORT_FILTERS = {
  agent: "agent",
  skill: "skill",
  rule: "rule",
  command: "command",
  workflow: "command",
  context: "context",
  mcp: "mcp",
  hook: "hooks",
  setting: "settings",
  memory: "memory",
} as const;
