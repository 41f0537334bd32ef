/** A surface is one kind of config that a runtime loads. */
export const TEXT_SURFACES = ["context", "nested-context", "rule", "scoped-rule", "on-demand-rule"] as const;
export const SURFACES = [...TEXT_SURFACES, "skill", "agent", "command", "hooks", "settings", "mcp", "memory"] as const;

/** An observer is someone in a running session who might see a change to a surface. */
export const OBSERVERS = ["next-request", "next-turn", "subagent", "fork", "resume"] as const;

/** Which version of a changed surface an observer is sent. */
export const SEEN = ["new", "old", "both", "delayed", "unknown"] as const;

export const STARTS = ["session", "nothing", "parent"] as const;

export const EVIDENCE = ["measured", "documented", "unknown"] as const;
