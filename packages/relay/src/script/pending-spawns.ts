// Some runtimes show a spawn's prompt only at the tool call, and nothing ties that call to the subagent's start. Text
// is best sent at the start, since rewriting the call can clash with a user's hook. But a marked spawn has to be served
// at the call, and its start must then send nothing. So each call leaves a ticket and each start takes one, and served
// and unserved spawns are never pending together.
import { renameSync } from "node:fs";
import { join } from "node:path";
import { parseStored } from "../format/parse.js";
import { SESSIONS_FOLDER } from "../format/paths.js";
import type { SpawnLogEntry } from "../format/spawn-log.js";
import type { Hook } from "./hook.js";
import { attempt, createFlag, namesIn, readText, remove, sha256, waitUntil, writeJson } from "./system.js";

/** How long a marked call waits for unserved spawns to start. */
const START_PATIENCE_MS = 10_000;
/** An unserved ticket of this age is from a call that was denied. */
const ABANDONED_MS = 30_000;
const FIRST_HOOK_PATIENCE_MS = 5000;

/** A ticket, and then the record of the subagent that took it. */
interface Ticket {
  version: 1;
  sessionId: string;
  /** Set if the spawn was served at its call. */
  served?: SpawnLogEntry;
}

const pendingFolder = ({ store }: Hook) => join(store.folder, "pending");

/** Newest first. An older one may be from a call that was denied. */
const ticketsOf = (hook: Hook, kind: "served" | "unserved") =>
  namesIn(pendingFolder(hook))
    .filter((name) => name.endsWith(`.${kind}`))
    .filter((name) => kind === "served" || Date.now() - Number.parseInt(name, 10) < ABANDONED_MS)
    .sort()
    .reverse()
    .map((name) => join(pendingFolder(hook), name));

function leaveTicket(hook: Hook, served?: SpawnLogEntry): string {
  const path = join(pendingFolder(hook), `${Date.now()}-${process.pid}.${served ? "served" : "unserved"}`);
  writeJson(path, { version: 1, sessionId: hook.sessionId, served } satisfies Ticket);
  return path;
}

/** Leaves an unmarked spawn to its start. False if a served one is pending, so that this one has to be served too. */
export function deferToStart(hook: Hook): boolean {
  // Both sides write and then look, so that at least one sees the other.
  const ticket = leaveTicket(hook);
  if (ticketsOf(hook, "served").length === 0) return true;
  remove(ticket);
  return false;
}

/** Announces a spawn that is served at its call. False if an unserved one has still not started. */
export function announceServed(hook: Hook, entry: SpawnLogEntry): boolean {
  const ticket = leaveTicket(hook, entry);
  if (waitUntil(() => ticketsOf(hook, "unserved").length === 0, START_PATIENCE_MS)) return true;
  for (const path of [ticket, ...ticketsOf(hook, "unserved")]) remove(path);
  return false;
}

export const dropTickets = (hook: Hook) => remove(pendingFolder(hook));

const subagentFolder = (root: string, target: string, id: string) =>
  join(root, SESSIONS_FOLDER, `subagent-${sha256(`${target} ${id}`).slice(0, 32)}`);

const ticketIn = (folder: string) => parseStored<Ticket>(readText(join(folder, "ticket.json")));

/** The session that `id` belongs to, which is itself unless it is a subagent's. */
export const sessionAbove = (root: string, target: string, id: string): string =>
  ticketIn(subagentFolder(root, target, id))?.sessionId ?? id;

/** A call that was denied leaves its ticket, and a start that took it would put that call on record in place of its own. */
function ofAgentFirst(tickets: string[], agent: string): string[] {
  const ofAgent = tickets.filter((path) => parseStored<Ticket>(readText(path))?.served?.agent === agent);
  return [...new Set([...ofAgent, ...tickets])];
}

/** Notes a subagent's start. `isRepeat` for one that has started before, and is now given more to do. */
export function noteStart(
  hook: Hook,
  subagentId: string,
  agent: string,
): { isRepeat: boolean; served?: SpawnLogEntry } {
  const folder = subagentFolder(hook.root, hook.target, subagentId);
  const flag = createFlag(join(folder, `started.${hook.slot.hook}`));
  if (flag !== "created") return { isRepeat: flag === "existed" };

  const pending = () => [...ticketsOf(hook, "unserved"), ...ofAgentFirst(ticketsOf(hook, "served"), agent)];
  const path = join(folder, "ticket.json");
  const take = (ticket: string) => attempt(() => renameSync(ticket, path) ?? true);
  // The first hook takes the ticket, and the others of this start go by it.
  if (hook.slot.hook > 1) waitUntil(() => pending().length === 0 || Boolean(ticketIn(folder)), FIRST_HOOK_PATIENCE_MS);
  else if (!pending().some(take)) writeJson(path, { version: 1, sessionId: hook.sessionId } satisfies Ticket);
  return { isRepeat: false, served: ticketIn(folder)?.served };
}
