// Some runtimes show a spawn's prompt only at the tool call, and let no hook change that call. The subagent's id ends
// with the call's, so the call is noted and the subagent's start looks it up.
import { join } from "node:path";
import type { Marker } from "../format/marker.js";
import { parseStored } from "../format/parse.js";
import type { SubagentFacts } from "../format/spawn-log.js";
import type { Hook } from "./hook.js";
import { namesIn, readText, remove, sha256, writeJson } from "./system.js";

export interface NotedCall {
  id: string;
  marker?: Marker;
  /** What only the call shows, for the spawn log. */
  facts: Pick<SubagentFacts, "task" | "spawnedBy">;
}

const callsFolder = ({ store }: Hook) => join(store.folder, "calls");

export const noteCall = (hook: Hook, call: NotedCall): void =>
  writeJson(join(callsFolder(hook), `${sha256(call.id).slice(0, 32)}.json`), { version: 1, ...call });

/** The call that asked for a subagent. Only its first start finds it. */
export function takeCall(hook: Hook, subagentId: string): NotedCall | undefined {
  const matching = namesIn(callsFolder(hook)).flatMap((name) => {
    const path = join(callsFolder(hook), name);
    const call = parseStored<NotedCall & { version: 1 }>(readText(path));
    return call && subagentId.endsWith(call.id) ? [{ path, call }] : [];
  });
  // The id "11" also ends with "1".
  const [best] = matching.sort((a, b) => b.call.id.length - a.call.id.length);
  if (best) remove(best.path);
  return best?.call;
}
