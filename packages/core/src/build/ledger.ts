import { isLocked, type TextSurface } from "../adapter/boundary.js";
import type { Rendered } from "../adapter/contract.js";
import { mapValues, own } from "../collections.js";
import { type Arrangement, type Party, sightingsOf } from "../layout/arrange.js";
import { isAlwaysOn, withScope } from "../layout/texts.js";
import { describe } from "../model/kinds.js";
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

/** The layout read the other way: what one target's agents will hold. */
export interface Ledger {
  target: string;
  /** Whether the relay is installed. */
  relayed: boolean;
  /** `files` are those that the runtime loads it from. `locked`: a running session does not see it change. */
  texts: (LedgerText & { surface: TextSurface; files: string[]; locked: boolean })[];
  /** The project's agents and the runtime's built-in ones. The relay passes by one that has a blueprint of its own. */
  subagents: Record<string, { start: Start; passedBy?: boolean; definition?: LedgerText; preloads: LedgerText[] }>;
  otherSubagents: Start;
}

export interface Holding extends LedgerText {
  road: "definition" | "preload" | "file" | "relay";
  /** Left over from the start of the session, and no part of the current blueprint. */
  stale?: boolean;
}

export function ledgerOf(
  party: Party,
  arrangement: Arrangement,
  selection: Selection,
  { agentsStartWith, relayed }: Pick<Rendered, "agentsStartWith"> & { relayed: boolean },
): Ledger {
  const { id: target, boundary, supports } = party.adapter;
  const sightings = sightingsOf(party, arrangement.files);
  const otherSubagents = boundary.subagents?.custom.startsWith ?? "nothing";
  const textOf = (resource: Selection["agents" | "skills"][number]): LedgerText => ({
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
    return [
      agent.name,
      { start, passedBy: Boolean(agent.blueprint), definition: textOf(agent), preloads: preloads.map(textOf) },
    ];
  });
  const builtIn = mapValues(boundary.subagents?.builtIn ?? {}, ({ startsWith }) => ({
    start: startsWith,
    preloads: [],
  }));
  return {
    target,
    relayed,
    texts: party.texts.map(({ id, key, surface, resource }) => ({
      id,
      surface,
      text: withScope(resource),
      sources: resource.origin.files,
      files: (sightings.get(id) ?? []).filter(({ filed }) => filed.text.key === key).map(({ file }) => file.path),
      locked: isLocked(boundary, surface),
    })),
    subagents: { ...builtIn, ...Object.fromEntries(agents) },
    otherSubagents,
  };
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

/** What a new subagent holds at its first request, in a session that began under `atStart`. */
export function subagentHolds(ledger: Ledger, agent: string, atStart: Ledger = ledger): Holding[] {
  const { start = ledger.otherSubagents, passedBy, definition, preloads = [] } = own(ledger.subagents, agent) ?? {};
  const by =
    (road: Holding["road"]) =>
    ({ id, text, sources }: LedgerText): Holding => ({ id, text, sources, road });
  const isAmong = (texts: LedgerText[], { id, text }: LedgerText) =>
    texts.some((other) => other.id === id && other.text === text);

  const inFiles = [
    ...atStart.texts.filter(({ locked }) => locked),
    ...ledger.texts.filter(({ locked }) => !locked),
  ].filter(({ files, text }) => files.length > 0 && text !== "");
  const inherited = start === "session" || start === "parent" ? inFiles : [];
  const relayed = ledger.relayed && !passedBy ? ledger.texts.filter(isRelayable) : [];
  return [
    ...(definition ? [by("definition")(definition)] : []),
    ...preloads.map(by("preload")),
    ...inherited
      .filter(({ surface }) => isAlwaysOn(surface))
      .map((text) => ({ ...by("file")(text), ...(!isAmong(ledger.texts, text) && { stale: true }) })),
    ...relayed.filter((text) => !isAmong(inherited, text)).map(by("relay")),
  ];
}
