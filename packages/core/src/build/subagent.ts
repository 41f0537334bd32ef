import { isRelayable, updateForSubagent } from "@xcaf/relay/internal";
import { type Boundary, isLocked } from "../adapter/boundary.js";
import { bytesOf } from "../manifest/source-file.js";
import { getOwn, mapValues } from "../util/collections.js";
import type { Ledger, LedgerText } from "./ledger.js";

/** A text that is in a subagent's first request. */
export interface Holding extends LedgerText {
  /** How it gets there. */
  road: "file" | "preload" | "relay";
  /** Left over from the start of the session, and no part of the current blueprint. */
  stale?: boolean;
}

const BYTES_PER_TOKEN = 4;

/** A rule of thumb. Each vendor's tokenizer gives another count. */
export const estimateTokens = (text: string): number => Math.ceil(bytesOf(text).length / BYTES_PER_TOKEN);

const arrivingBy =
  (road: Holding["road"]) =>
  ({ id, text, sources }: LedgerText): Holding => ({ id, text, sources, road });

/** The instructions that the runtime itself gives a subagent: locked ones as at the session's start, others as now. */
function instructionFiles(ledger: Ledger, atStart: Ledger): Holding[] {
  const isCurrent = ({ id, text }: LedgerText) => ledger.texts.some((other) => other.id === id && other.text === text);
  return [...atStart.texts.filter(({ locked }) => locked), ...ledger.texts.filter(({ locked }) => !locked)]
    .filter(({ files, text, always }) => always && files.length > 0 && text !== "")
    .map((text) => ({ ...arrivingBy("file")(text), ...(!isCurrent(text) && { stale: true }) }));
}

/** The texts as the relay knows them. It only compares hashes, so a text can stand in for its own. */
const relayTexts = ({ texts }: Ledger) => texts.filter(isRelayable).map((text) => ({ ...text, hash: text.text }));

function relayedTexts(ledger: Ledger, start: Parameters<typeof updateForSubagent>[0], atStart: Ledger): Holding[] {
  const loaded = relayTexts(atStart).filter(({ files }) => files.length > 0);
  // A fork has what the relay sent its parent, so for a fork this counts those texts as the relay's too.
  const { missing } = updateForSubagent(start, { loaded, parentHolds: loaded }, relayTexts(ledger));
  return ledger.texts.filter(({ id }) => missing.includes(id)).map(arrivingBy("relay"));
}

/** What a new subagent holds at its first request, in a session that began under `atStart`. */
export function subagentHolds(ledger: Ledger, agent: string, atStart: Ledger = ledger): Holding[] {
  const known = getOwn(ledger.subagents, agent);
  const { start = ledger.otherSubagents, passedBy, definition, preloads = [], memory = [] } = known ?? {};
  return [
    ...[...(definition ? [definition] : []), ...memory].map(arrivingBy("file")),
    ...preloads.map(arrivingBy("preload")),
    ...(start === "session" || start === "parent" ? instructionFiles(ledger, atStart) : []),
    ...(ledger.relayed ? relayedTexts(ledger, passedBy ? "passed-by" : start, atStart) : []),
  ];
}

/** Corrects a ledger that was made from the adapter's `recorded` boundary by one that `probe --save` has `measured`. */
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
      const start = agent.definition ? ofCustom : (getOwn(builtIn, name)?.startsWith ?? agent.start);
      return { ...agent, start, preloads: preloadsCross ? agent.preloads : [] };
    }),
  };
}
