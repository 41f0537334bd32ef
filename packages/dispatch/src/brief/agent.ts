import type { Agent } from "@xcaf/core";
import { getOwn, projectProblems } from "@xcaf/core/internal";
import { type CompiledTarget, Stop } from "@xcaf/workspace/internal";
import type { Brief } from "./brief.js";

/** The project's agent that a brief names. Undefined if it names none, or one that the runtime has built in. */
export function agentOf(
  { agent, origin }: Pick<Brief, "agent" | "origin">,
  { ledger, selection }: CompiledTarget,
): Agent | undefined {
  if (!agent || getOwn(ledger.subagents, agent)) return selection.agents.find(({ name }) => name === agent);
  throw new Stop(
    projectProblems.RESOURCE_UNKNOWN(
      origin.at(["agent"]),
      "agent in its blueprint",
      agent,
      Object.keys(ledger.subagents),
    ),
  );
}
