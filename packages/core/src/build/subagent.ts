import { isRelayable, isScopedOnDisk, type Start, updateForSubagent } from "@xcaf/relay/internal";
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

/** A blueprint that a marker, `use` or `start` gives in place of the applied one. */
export interface ChosenTexts {
  texts: LedgerText[];
  /** Only where a marker overrules an agent's own blueprint: the texts of that one. */
  own?: LedgerText[];
}

/** The instructions that the runtime itself gives a subagent: locked ones as at the session's start, others as now. */
function instructionFiles(ledger: Ledger, atStart: Ledger, wanted: LedgerText[]): Holding[] {
  const isCurrent = ({ id, text }: LedgerText) => wanted.some((other) => other.id === id && other.text === text);
  return [...atStart.texts.filter(({ locked }) => locked), ...ledger.texts.filter(({ locked }) => !locked)]
    .filter(({ files, text, always }) => always && files.length > 0 && text !== "")
    .map((text) => ({ ...arrivingBy("file")(text), ...(!isCurrent(text) && { stale: true }) }));
}

/** A text as the relay knows it. It only compares hashes, so a text can stand in for its own. */
const forRelay = (text: LedgerText) => ({ files: [], always: true, locked: true, ...text, hash: text.text });

function relayedTexts(ledger: Ledger, start: Start | "passed-by", atStart: Ledger, chosen?: ChosenTexts): Holding[] {
  const loaded = atStart.texts.filter((text) => isRelayable(text) && text.files.length > 0).map(forRelay);
  const applied = ledger.texts.filter(isRelayable).map(forRelay);
  const narrowing = {
    scoped: ledger.texts.filter(isScopedOnDisk).map(forRelay),
    wanted: chosen?.texts.map(forRelay),
    own: chosen?.own?.map(forRelay),
  };
  // A fork has what the relay sent its parent, so for a fork this counts those texts as the relay's too.
  const { missing } = updateForSubagent(start, { loaded, parentHolds: loaded }, applied, narrowing);
  return (chosen ?? ledger).texts.filter(({ id }) => missing.includes(id)).map(arrivingBy("relay"));
}

/** `subagentHolds`, for a subagent that may be given another blueprint than the applied one. */
export function holdingsUnder(ledger: Ledger, agent: string, atStart: Ledger, chosen?: ChosenTexts): Holding[] {
  const known = getOwn(ledger.subagents, agent);
  const { start = ledger.otherSubagents, passedBy, definition, preloads = [], memory = [] } = known ?? {};
  const hasFiles = start === "session" || start === "parent";
  const isRelayed = ledger.relayed && (definition !== undefined || !ledger.relaysLateToOthers);
  return [
    ...[...(definition ? [definition] : []), ...memory].map(arrivingBy("file")),
    ...preloads.map(arrivingBy("preload")),
    ...(hasFiles ? instructionFiles(ledger, atStart, (chosen ?? ledger).texts) : []),
    ...(isRelayed ? relayedTexts(ledger, passedBy && !chosen?.own ? "passed-by" : start, atStart, chosen) : []),
  ];
}

/** What a new subagent holds at its first request, in a session that began under `atStart`. */
export const subagentHolds = (ledger: Ledger, agent: string, atStart: Ledger = ledger): Holding[] =>
  holdingsUnder(ledger, agent, atStart);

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
