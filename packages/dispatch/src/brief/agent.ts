import type { Agent } from "@xcaf/core";
import { getOwn, projectProblems } from "@xcaf/core/internal";
import { type CompiledTarget, Stop } from "@xcaf/workspace/internal";
import type { Brief } from "./brief.js";

/** The project's agent that a brief names. Undefined if it names none, or one that the runtime has built in. */
export function agentOf(
  { agent, origin }: Pick<Brief, "agent" | "origin">,
  { ledger, selection, unwrittenAgents }: CompiledTarget,
): Agent | undefined {
  const written = [...selection.agents, ...unwrittenAgents].find(({ name }) => name === agent);
  if (!agent || written || getOwn(ledger.subagents, agent)) return written;
  throw new Stop(
    projectProblems.RESOURCE_UNKNOWN(origin.at(["agent"]), "agent in its blueprint", agent, [
      ...Object.keys(ledger.subagents),
      ...unwrittenAgents.map(({ name }) => name),
    ]),
  );
}
