import { type Boundary, isLocked } from "../adapter/boundary.js";
import { mapValues, own } from "../collections.js";
import { bytesOf } from "../manifest/source-file.js";
import { isRelayable, type Ledger, type LedgerText } from "./ledger.js";

export interface Holding extends LedgerText {
  road: "file" | "preload" | "relay";
  /** Left over from the start of the session, and no part of the current blueprint. */
  stale?: boolean;
}

const BYTES_PER_TOKEN = 4;

/** A rule of thumb. Each vendor's tokenizer gives another count. */
export const estimateTokens = (text: string): number => Math.ceil(bytesOf(text).length / BYTES_PER_TOKEN);

const isAmong = (texts: LedgerText[], { id, text }: LedgerText) =>
  texts.some((other) => other.id === id && other.text === text);

/** What a new subagent holds at its first request, in a session that began under `atStart`. */
export function subagentHolds(ledger: Ledger, agent: string, atStart: Ledger = ledger): Holding[] {
  const {
    start = ledger.otherSubagents,
    passedBy,
    definition,
    preloads = [],
    memory = [],
  } = own(ledger.subagents, agent) ?? {};
  const by =
    (road: Holding["road"]) =>
    ({ id, text, sources }: LedgerText): Holding => ({ id, text, sources, road });
  // A scoped text arrives when a file is touched, even in an agent that starts with no instructions.
  const fromFiles = [...atStart.texts.filter(({ locked }) => locked), ...ledger.texts.filter(({ locked }) => !locked)]
    .filter(({ files, text }) => files.length > 0 && text !== "")
    .filter(({ always }) => !always || start !== "nothing");
  const relayed = ledger.relayed && !passedBy ? ledger.texts.filter(isRelayable) : [];
  return [
    ...[...(definition ? [definition] : []), ...memory].map(by("file")),
    ...preloads.map(by("preload")),
    ...fromFiles
      .filter(({ always }) => always)
      .map((text) => ({ ...by("file")(text), ...(!isAmong(ledger.texts, text) && { stale: true }) })),
    ...relayed.filter((text) => !isAmong(fromFiles, text)).map(by("relay")),
  ];
}

/** The ledger of a runtime that behaves as `measured` says, where that differs from the adapter's `recorded`. */
export function asMeasured(ledger: Ledger, recorded: Boundary, measured: Boundary): Ledger {
  const { custom, builtIn = {} } = measured.subagents ?? {};
  const otherSubagents = custom?.startsWith ?? ledger.otherSubagents;
  const preloadsCross = measured.crosses?.["preloaded-skills"]?.crosses !== false;
  return {
    ...ledger,
    otherSubagents,
    texts: ledger.texts.map((text) => {
      const locked = isLocked(measured, text.surface);
      return locked === isLocked(recorded, text.surface) ? text : { ...text, locked };
    }),
    subagents: mapValues(ledger.subagents, (agent, name) => {
      const ofCustom = agent.start === ledger.otherSubagents ? otherSubagents : agent.start;
      const start = agent.definition ? ofCustom : (own(builtIn, name)?.startsWith ?? agent.start);
      return { ...agent, start, preloads: preloadsCross ? agent.preloads : [] };
    }),
  };
}
