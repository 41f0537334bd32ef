import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { agent, documents, head, withBody } from "../../packages/core/test/helpers.js";

export const ALL_TARGETS = builtIns.map(({ id }) => id).sort();

/** A project with one resource or more of every kind. Each text is a word that occurs nowhere else. */
export const everyKind = (targets = ALL_TARGETS, server = "command: serve") => ({
  "project.xcaf": head("project", "p", `targets: [${targets.join(", ")}]`),
  "xcaf/context/main.xcaf": withBody("context", "main", "CANARYcontext"),
  "xcaf/context/web.xcaf": withBody("context", "web", "CANARYnested", "path: web"),
  "xcaf/rules/style.xcaf": withBody("rule", "style", "CANARYrule"),
  "xcaf/rules/go.xcaf": withBody("rule", "go", "CANARYscoped", 'paths: ["src/**/*.{go,mod}"]'),
  "xcaf/agents/worker/agent.xcaf": agent("worker", "", "CANARYworker"),
  "xcaf/agents/auditor/agent.xcaf": agent("auditor", "readonly: true", "CANARYauditor"),
  "xcaf/agents/auditor/memory/notes.md": "CANARYmemory\n",
  "xcaf/skills/deploy/skill.xcaf": withBody(
    "skill",
    "deploy",
    "CANARYskill",
    "description: Ships it.\nartifacts: scripts",
  ),
  "xcaf/skills/deploy/scripts/run.sh": "echo run\n",
  "xcaf/commands/ship.xcaf": withBody("command", "ship", "CANARYcommand $ARGUMENTS", "description: Ship now."),
  "xcaf/config.xcaf": documents(
    head("workflow", "release", "steps: [{name: Tag, instructions: CANARYworkflow}]"),
    head("mcp", "db", server),
    head("hooks", "default", 'events: {PreToolUse: [{matcher: Bash, hooks: [{command: "true", timeout: 5}]}]}'),
    head("settings", "default", 'permissions: {allow: ["Bash(ls:*)"], deny: ["Bash(rm:*)", WebFetch]}'),
    head("policy", "described", "severity: error\ntarget: agent\nrequire: [{field: description, is-present: true}]"),
  ),
});

export const adapters = await Promise.all(builtIns.map(async (builtIn) => (await builtIn.load()).default));
