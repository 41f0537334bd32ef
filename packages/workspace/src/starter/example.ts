import { manifestText } from "@xcaf/core/internal";

const source = (kind: string, name: string, keys: object, body?: string) =>
  manifestText({ kind, version: "1.0", name, ...keys }, body);

const blueprints = () => [
  `# What a running session locks. A plain \`xcaf apply\` builds this.\n${source("blueprint", "base", { description: "What every stage has.", agents: "*", skills: "*", commands: "*", mcp: "*" })}`,
  `# A stage adds only text, which a marker or \`xcaf use\` hands to a subagent.\n${source("blueprint", "build", { description: "Make a change.", extends: "base", contexts: ["build"] })}`,
  source("blueprint", "review", {
    description: "Check a change, and edit nothing.",
    extends: "base",
    contexts: ["review"],
  }),
];

/** Two layers: a base of agents, and stages that add text. */
export const starterProject = (name: string, targets: string[]): Record<string, string> => ({
  "project.xcaf": source("project", name, { targets, "default-blueprint": "base" }),
  "xcaf/blueprints.xcaf": blueprints().join("\n---\n"),
  "xcaf/agents/worker/agent.xcaf": source(
    "agent",
    "worker",
    { description: "Does one well-defined task." },
    "Do the task that you are given. Report what you changed, and what you checked.",
  ),
  "xcaf/contexts/build.xcaf": source(
    "context",
    "build",
    {},
    "Build the change in small steps, and run the tests after each.",
  ),
  "xcaf/contexts/review.xcaf": source(
    "context",
    "review",
    {},
    "Review the change. Edit nothing, and report each fault with its file and line.",
  ),
});
