import type { Agent, Headless } from "@xcaf/core";
import type { Brief } from "../brief/brief.js";

const READING_TOOLS = ["Read", "Grep", "Glob"];

/** How the agent's limits on its tools hold in a headless session. */
export type AgentTools =
  /** It has none, or the runtime starts as the agent and applies them itself. */
  | { kind: "nothing-to-add" }
  /** The runtime is given this list. */
  | { kind: "listed"; tools: string[] }
  | { kind: "unenforced" };

export function classifyTools(agent: Agent | undefined, can: Headless["can"]): AgentTools {
  if (!agent || can.agent) return { kind: "nothing-to-add" };
  const { tools = agent.readonly ? READING_TOOLS : undefined, "disallowed-tools": denied = [] } = agent;
  if (!tools) return { kind: denied.length > 0 ? "unenforced" : "nothing-to-add" };
  return can.tools ? { kind: "listed", tools: tools.filter((tool) => !denied.includes(tool)) } : { kind: "unenforced" };
}

/** The tools that both the agent and the brief's budget allow. Undefined for no limit that the runtime can be given. */
export function toolsToRequest(ofAgent: AgentTools, { budget }: Brief, can: Headless["can"]): string[] | undefined {
  const listed = ofAgent.kind === "listed" ? ofAgent.tools : undefined;
  const tools = budget?.tools?.filter((tool) => !listed || listed.includes(tool) || listed.includes("*")) ?? listed;
  return can.tools && !tools?.includes("*") ? tools : undefined;
}
