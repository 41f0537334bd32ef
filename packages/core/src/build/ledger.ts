import { isLocked, type TextSurface } from "../adapter/boundary.js";
import type { Rendered } from "../adapter/contract.js";
import { mapValues, own } from "../collections.js";
import { type Arrangement, type Party, sightingsOf } from "../layout/arrange.js";
import { isAlwaysOn, withScope } from "../layout/texts.js";
import { describe } from "../model/kinds.js";
import { restrictionsOf } from "../selection/restrictions.js";
import type { Selection } from "../selection/types.js";

/**
 * The instructions that a kind of subagent starts with. `session`: those that its session loaded. `parent`: all that
 * its parent holds.
 */
export type Start = "session" | "nothing" | "parent";

export interface LedgerText {
  /** Such as `rule "style"`. */
  id: string;
  text: string;
  sources: string[];
}

interface LedgerAgent {
  start: Start;
  passedBy?: boolean;
  definition?: LedgerText;
  preloads: LedgerText[];
  /** The index of its memory. */
  memory?: LedgerText[];
}

/** The layout read the other way: what one target's agents will hold. */
export interface Ledger {
  target: string;
  /** Whether the relay is installed. */
  relayed: boolean;
  /**
   * `files` are those that the runtime loads it from. `always`: it is loaded at the start, as a scoped text is when it
   * is folded into another file. `locked`: a running session does not see it change.
   */
  texts: (LedgerText & { surface: TextSurface; files: string[]; always: boolean; locked: boolean })[];
  /** What the settings and hooks forbid, in words. */
  restrictions: string[];
  /** The project's agents and the runtime's built-in ones. The relay passes by one that has a blueprint of its own. */
  subagents: Record<string, LedgerAgent>;

  otherSubagents: Start;
}

const selections = new WeakMap<Ledger, Selection>();

/** All that a ledger's target is given. It is kept aside so that a build stays plain data. */
export const selectionBehind = (ledger: Ledger) => selections.get(ledger) as Selection;

export function ledgerOf(
  party: Party,
  arrangement: Arrangement,
  selection: Selection,
  { agentsStartWith, relayed }: Pick<Rendered, "agentsStartWith"> & { relayed: boolean },
): Ledger {
  const { id: target, boundary, supports } = party.adapter;
  const sightings = sightingsOf(party, arrangement.files);
  const otherSubagents = boundary.subagents?.custom.startsWith ?? "nothing";
  const textOf = (resource: Selection["agents" | "skills" | "memory"][number]): LedgerText => ({
    id: describe(resource),
    text: resource.body,
    sources: resource.origin.files,
  });
  const skills = new Map(selection.skills.map((skill) => [skill.name, skill]));
  const agents = selection.agents.map((agent) => {
    const named = supports["agent.skills"] === "native" ? (agent.skills ?? []) : [];
    const preloads = named
      .flatMap((name) => skills.get(name) ?? [])
      .filter((skill) => !skill["disable-model-invocation"]);
    const start = own(agentsStartWith, agent.name) ?? otherSubagents;
    const memory = selection.memory
      .filter(({ name }) => name.startsWith(`${agent.name}/`))
      .map((entry) => ({ ...textOf(entry), text: entry.description ?? entry.name }));

    const texts = { definition: textOf(agent), preloads: preloads.map(textOf), memory };
    return [agent.name, { start, passedBy: Boolean(agent.blueprint), ...texts }];
  });
  const builtIn = mapValues(boundary.subagents?.builtIn ?? {}, ({ startsWith }) => ({
    start: startsWith,
    preloads: [],
  }));
  const ledger: Ledger = {
    target,
    relayed,
    texts: party.texts.map(({ id, key, surface, resource }) => {
      const copies = (sightings.get(id) ?? []).filter(({ filed }) => filed.text.key === key);
      const surfaces = [surface, ...copies.map(({ filed }) => filed.as)];
      return {
        id,
        surface,
        text: withScope(resource),
        sources: resource.origin.files,
        files: copies.map(({ file }) => file.path),
        always: surfaces.some(isAlwaysOn),
        locked: surfaces.some((each) => isLocked(boundary, each)),
      };
    }),
    restrictions: restrictionsOf(selection),
    subagents: { ...builtIn, ...Object.fromEntries(agents) },
    otherSubagents,
  };
  selections.set(ledger, selection);
  return ledger;
}

/** The texts that the relay is responsible for: always-on ones, and scoped ones that the runtime locks. */
export const isRelayable = ({
  surface,
  locked,
  text,
}: {
  surface: TextSurface;
  locked: boolean;
  text: string;
}): boolean => text !== "" && surface !== "on-demand-rule" && (locked || isAlwaysOn(surface));
