// Some runtimes put the text of a subagent's start only in place of a placeholder in its definition. A built-in agent
// has none, so its text waits for its first event that can carry it.
import { join } from "node:path";
import { passes, textAt } from "../delivery/event.js";
import type { Relay } from "../format/relay.js";
import type { Hook } from "./hook.js";
import { openSession } from "./session-store.js";
import { move, namesIn, readJson, readText, remove, sha256, writeJson } from "./system.js";

const textPath = (sessionFolder: string, subagentId: string, state: "sent" | "waiting") =>
  join(sessionFolder, "texts", `${sha256(subagentId).slice(0, 32)}.${state}.json`);

const nameIn = (definition: string) => /^name:\s*["']?(.*?)["']?\s*$/m.exec(definition)?.[1];

function hasPlaceholder({ root, relay }: Hook, agent: string): boolean {
  const { folder = "", text = "" } = relay.placeholder ?? {};
  return namesIn(join(root, folder)).some((file) => {
    const definition = readText(join(root, folder, file)) ?? "";
    return nameIn(definition) === agent && definition.includes(text);
  });
}

/** What to answer a subagent's start with. `isNew` is false for one that has started before. */
export function textForPlaceholder(
  hook: Hook,
  { agent, subagentId, isNew }: { agent: string; subagentId: string; isNew: boolean },
  text: string | undefined,
): string | undefined {
  const pathOf = (state: "sent" | "waiting") => textPath(hook.store.folder, subagentId, state);
  // A model may use a call's id, and so a subagent's, a second time.
  if (isNew) for (const state of ["sent", "waiting"] as const) remove(pathOf(state));
  // A resumed subagent's definition is filled in anew, so it needs its text again.
  if (!text) return readJson<string>(pathOf("sent"));
  const arrivesNow = hasPlaceholder(hook, agent);
  writeJson(pathOf(arrivesNow ? "sent" : "waiting"), text);
  return arrivesNow ? text : undefined;
}

/** The text that waits for the subagent whose event this is. Of hooks that run side by side, only one gets it. */
export function takeWaitingText(relay: Relay, root: string, target: string, payload: unknown): string | undefined {
  const [sessionId, subagentId] = [textAt(payload, relay.sessionField), textAt(payload, relay.subagentField)];
  if (!sessionId || !subagentId || !relay.firedHere.every((test) => passes(test, payload, process.env)))
    return undefined;
  const path = textPath(openSession(root, target, sessionId).folder, subagentId, "waiting");
  const taken = `${path}.${process.pid}.taken`;
  if (!move(path, taken)) return undefined;
  const text = readJson<string>(taken);
  remove(taken);
  return text;
}
