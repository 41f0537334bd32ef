/**
 * For both plugins: a function that says which subagent a tool call starts, and which key of its input has the prompt.
 * The tool of a project's agent has a simplified name, so the real one is taken from its description.
 */
export const SPAWN_OF = `function spawnOf({ name, description }) {
  if (name === "spawn_agent") return { agent: "spawn_agent", key: "task" };
  if (name === "team_run_task") return { agent: "teammate", key: "task" };
  const agent = name.startsWith("subagent_") && /^Use the "(.*?)" subagent/.exec(description)?.[1];
  return agent ? { agent, key: "prompt" } : undefined;
}`;
