import { capacityOf, isCarried, isRelayable, markerSourcesOf, messageChars } from "@xcaf/relay/internal";
import { isLocked, seenBy, type TextSurface } from "../adapter/boundary.js";
import { type Adapter, labelOf } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { type Text, withScope } from "../layout/texts.js";
import type { Agent } from "../selection/types.js";
import { unique } from "../util/collections.js";
import type { Ledger } from "./ledger.js";

const ALWAYS_ON: TextSurface[] = ["context", "rule"];

/** A switch of the checkout reaches a subagent only through the relay. */
export const locksTexts = ({ boundary }: Adapter): boolean => ALWAYS_ON.some((surface) => isLocked(boundary, surface));

/** Whether the relay can give one session or one spawn a blueprint. One from the first release cannot. */
export const hasScopes = ({ relay }: Adapter): boolean =>
  relay?.shell !== undefined || markerSourcesOf(relay).length > 0;

/** No relay is installed where it would have nothing to do. */
export const needsRelay = (adapter: Adapter): boolean =>
  adapter.relay !== undefined && (locksTexts(adapter) || hasScopes(adapter));

/** The surfaces that `isolated` mode keeps out of this target's files. */
export const isolatedSurfaces = (adapter: Adapter): TextSurface[] =>
  needsRelay(adapter) && !adapter.relay?.unverified
    ? ALWAYS_ON.filter((surface) => isLocked(adapter.boundary, surface))
    : [];

/**
 * The most that the relay could have to send of these texts. With `inBaseline`, that includes what `use` would send: the
 * scoped texts that are in none of the baseline's files.
 */
export function relayChars({ boundary }: Adapter, texts: Text[], inBaseline?: Set<string>): number {
  const described = texts.map(({ id, surface, resource }) => {
    return { id, surface, text: withScope(resource), locked: isLocked(boundary, surface) };
  });
  return messageChars(
    described.filter((text) => isRelayable(text) || (inBaseline && isCarried(text) && !inBaseline.has(text.id))),
  );
}

export const overflowsRelay = (adapter: Adapter, texts: Text[]): boolean =>
  adapter.relay?.cap !== undefined && relayChars(adapter, texts) > capacityOf(adapter.relay);

export function* checkRelay(adapter: Adapter, texts: Text[]): Generator<Diagnostic> {
  const { relay } = adapter;
  if (relay?.unverified) yield buildProblems.RELAY_UNVERIFIED(undefined, labelOf(adapter));
  if (!relay || !overflowsRelay(adapter, texts)) return;
  const largest = texts.reduce((a, b) => (b.resource.body.length > a.resource.body.length ? b : a));
  const at = largest.resource.origin.at(["name"]);
  yield buildProblems.RELAY_OVERFLOW(at, labelOf(adapter), relayChars(adapter, texts), capacityOf(relay));
}

/** Warns where a subagent can hold another blueprint's text, even in `isolated` mode. */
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

/** Warns where an agent with a blueprint of its own would get the applied blueprint's text too. */
export function* checkOwnBlueprints(adapter: Adapter, agents: Agent[], ledger: Ledger): Generator<Diagnostic> {
  const files = unique(ledger.texts.filter(({ always }) => always).flatMap((text) => text.files));
  for (const { name, blueprint, origin } of files.length > 0 ? agents : []) {
    if (!blueprint || ledger.subagents[name]?.start !== "session") continue;
    yield buildProblems.AGENT_NOT_ISOLATED(origin.at(["blueprint"]), name, labelOf(adapter), files[0] ?? "");
  }
}
