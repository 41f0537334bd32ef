import { isLocked, seenBy, type TextSurface } from "../adapter/boundary.js";
import { type Adapter, labelOf } from "../adapter/contract.js";
import { unique } from "../collections.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { type Text, withScope } from "../layout/texts.js";
import type { Agent } from "../selection/types.js";
import { isRelayable, type Ledger } from "./ledger.js";

const ALWAYS_ON: TextSurface[] = ["context", "rule"];

/** Pieces end at a line or a word and carry a heading, so a hook is never quite full. */
const USABLE_SHARE = 0.85;
const CHARS_AROUND_EACH_TEXT = 12;
const CHARS_FOR_WITHDRAWALS = 2000;

/** No relay is installed where files suffice. */
export const needsRelay = ({ relay, boundary }: Adapter): boolean =>
  relay !== undefined && ALWAYS_ON.some((surface) => isLocked(boundary, surface));

export const isolatedSurfaces = (adapter: Adapter): TextSurface[] =>
  needsRelay(adapter) && !adapter.relay?.unverified
    ? ALWAYS_ON.filter((surface) => isLocked(adapter.boundary, surface))
    : [];

/** The most that the relay could have to send of these texts. */
export function relayChars({ boundary }: Adapter, texts: Text[]): number {
  return texts
    .map(({ id, surface, resource }) => ({
      id,
      surface,
      text: withScope(resource),
      locked: isLocked(boundary, surface),
    }))
    .filter(isRelayable)
    .reduce((sum, { id, text }) => sum + id.length + text.length + CHARS_AROUND_EACH_TEXT, CHARS_FOR_WITHDRAWALS);
}

/** Enough hooks for the largest blueprint, and a quarter more for one that is written mid-session. */
export function relayHooks({ relay }: Adapter, largestChars: () => number): number {
  if (!relay?.cap) return 1;
  const needed = Math.ceil(largestChars() / (relay.cap.chars * USABLE_SHARE));
  return Math.min(relay.cap.hooks, needed + Math.ceil(needed / 4));
}

export function* checkRelay(adapter: Adapter, texts: Text[]): Generator<Diagnostic> {
  if (adapter.relay?.unverified) yield buildProblems.RELAY_UNVERIFIED(undefined, labelOf(adapter));
  const { chars, hooks } = adapter.relay?.cap ?? {};
  const capacity = chars && hooks && Math.floor(chars * hooks * USABLE_SHARE);
  const size = relayChars(adapter, texts);
  if (!capacity || size <= capacity) return;
  const largest = texts.reduce((a, b) => (b.resource.body.length > a.resource.body.length ? b : a));
  yield buildProblems.RELAY_OVERFLOW(largest.resource.origin.at(["name"]), labelOf(adapter), size, capacity);
}

/** Where `isolated` cannot keep its promise. */
export function* checkIsolation(adapter: Adapter, texts: Text[]): Generator<Diagnostic> {
  const { boundary } = adapter;
  const runtime = labelOf(adapter);
  const keptOut = isolatedSurfaces(adapter);
  const surfaces = new Set([...ALWAYS_ON, ...texts.map(({ surface }) => surface)]);
  const locked = [...surfaces].filter((surface) => isLocked(boundary, surface) && !keptOut.includes(surface));
  if (locked.length > 0) {
    const why = `it is not known to reload ${locked.join(", ")} files for a new subagent`;
    yield buildProblems.NOT_ISOLATED(undefined, runtime, why);
  }
  if (["old", "both"].includes(seenBy(boundary, "context", "fork"))) {
    yield buildProblems.NOT_ISOLATED(undefined, `A fork in ${runtime}`, "it copies its parent's history");
  }
}

/** An agent with a blueprint of its own is meant to hold no other text. */
export function* checkOwnBlueprints(adapter: Adapter, agents: Agent[], ledger: Ledger): Generator<Diagnostic> {
  const files = unique(ledger.texts.filter(({ always }) => always).flatMap((text) => text.files));
  for (const { name, blueprint, origin } of files.length > 0 ? agents : []) {
    if (!blueprint || ledger.subagents[name]?.start !== "session") continue;
    yield buildProblems.AGENT_NOT_ISOLATED(origin.at(["blueprint"]), name, labelOf(adapter), files[0] ?? "");
  }
}
