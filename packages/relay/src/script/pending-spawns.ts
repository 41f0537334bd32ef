// Some runtimes show a spawn's prompt only at the tool call, and nothing ties that call to the subagent's start. Text
// is best sent at the start, since rewriting the call can clash with a user's hook. But a marked spawn has to be served
// at the call, and its start must then send nothing. So each call leaves a ticket and each start takes one, and served
// and unserved spawns are never pending together.
import { join } from "node:path";
import { parseStored } from "../format/parse.js";
import { SESSIONS_FOLDER } from "../format/paths.js";
import type { SpawnLogEntry } from "../format/spawn-log.js";
import type { Hook } from "./hook.js";
import { createFlag, move, namesIn, readText, remove, sha256, waitUntil, writeJson } from "./system.js";

/** How long a marked call waits for unserved spawns to start. */
const START_PATIENCE_MS = 10_000;
/** An unmarked call's ticket of this age is from a call that was denied. */
const ABANDONED_MS = 30_000;
/** A spawn in the background can be between its call and its start when the parent is given a prompt. */
const UNDER_WAY_MS = 5000;
const FIRST_HOOK_PATIENCE_MS = 5000;

/** A ticket, and then the record of the subagent that took it. */
interface Ticket {
  version: 1;
  sessionId: string;
  /** Set if the spawn was served at its call. */
  served?: SpawnLogEntry;
}

/**
 * How a ticket's file name ends. A `served` spawn was given its text at the call, and an `unserved` one gets it at its
 * start. An `undecided` call has yet to choose, so no start takes its ticket.
 */
type Kind = "served" | "unserved" | "undecided";

const pendingFolder = ({ store }: Hook) => join(store.folder, "pending");

const newTicketPath = (hook: Hook, kind: Kind) => join(pendingFolder(hook), `${Date.now()}-${process.pid}.${kind}`);

const ageOf = (name: string) => Date.now() - Number.parseInt(name, 10);

/** The paths of each kind, from one listing. Newest first, since an older one may be from a call that was denied. */
function pendingTickets(hook: Hook): Record<Kind, string[]> {
  const folder = pendingFolder(hook);
  const names = namesIn(folder).sort().reverse();
  const ofKind = (kind: Kind) =>
    names
      .filter((name) => name.endsWith(`.${kind}`) && (kind === "served" || ageOf(name) < ABANDONED_MS))
      .map((name) => join(folder, name));
  return { served: ofKind("served"), unserved: ofKind("unserved"), undecided: ofKind("undecided") };
}

const writeTicket = (path: string, { sessionId }: Hook, served?: SpawnLogEntry) =>
  writeJson(path, { version: 1, sessionId, served } satisfies Ticket);

/** Leaves an unmarked spawn to its start. False if a served one is pending, so that this one has to be served too. */
export function deferToStart(hook: Hook): boolean {
  // Both sides write and then look, so that at least one sees the other.
  const ticket = newTicketPath(hook, "undecided");
  writeTicket(ticket, hook);
  const canDefer = pendingTickets(hook).served.length === 0;
  if (canDefer) move(ticket, newTicketPath(hook, "unserved"));
  else remove(ticket);
  return canDefer;
}

/** Announces a spawn that is served at its call. False if an unserved one has still not started. */
export function announceServed(hook: Hook, entry: SpawnLogEntry): boolean {
  const ticket = newTicketPath(hook, "served");
  writeTicket(ticket, hook, entry);
  function inTheWay(): string[] {
    const { undecided, unserved } = pendingTickets(hook);
    return [...undecided, ...unserved];
  }
  if (waitUntil(() => inTheWay().length === 0, START_PATIENCE_MS)) return true;
  for (const path of [ticket, ...inTheWay()]) remove(path);
  return false;
}

/** For a new turn of the parent: drops the tickets of calls that were denied. */
export function dropOldTickets(hook: Hook): void {
  const folder = pendingFolder(hook);
  for (const name of namesIn(folder)) if (ageOf(name) >= UNDER_WAY_MS) remove(join(folder, name));
}

const subagentFolder = (root: string, target: string, id: string) =>
  join(root, SESSIONS_FOLDER, `subagent-${sha256(`${target} ${id}`).slice(0, 32)}`);

const readTicket = (path: string) => parseStored<Ticket>(readText(path));

const takenTicketPath = (folder: string) => join(folder, "ticket.json");

/** The session that `id` belongs to, which is itself unless it is a subagent's. */
export const sessionAbove = (root: string, target: string, id: string): string =>
  readTicket(takenTicketPath(subagentFolder(root, target, id)))?.sessionId ?? id;

/** The ticket that a start of `agent` should take. While an unserved one is pending, every served call is still waiting. */
function nextTicket(hook: Hook, agent: string): string | undefined {
  const { served, unserved } = pendingTickets(hook);
  // The ticket of a denied call for another agent would put that call on record in place of this one.
  return unserved[0] ?? served.find((path) => readTicket(path)?.served?.agent === agent) ?? served[0];
}

/**
 * Moves the next ticket to `destination`, and chooses again if another start has taken it first. `missed` is the ticket
 * of the last try. If that is still there, the disk refused the move, and more tries would never end.
 */
function takeTicket(hook: Hook, agent: string, destination: string, missed?: string): boolean {
  const ticket = nextTicket(hook, agent);
  if (!ticket || ticket === missed) return false;
  return move(ticket, destination) || takeTicket(hook, agent, destination, ticket);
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

  const path = takenTicketPath(folder);
  // The first hook takes the ticket, and the others of this start go by it.
  if (hook.slot.hook > 1)
    waitUntil(() => Boolean(readTicket(path)) || !nextTicket(hook, agent), FIRST_HOOK_PATIENCE_MS);
  else if (!takeTicket(hook, agent, path)) writeTicket(path, hook);
  return { isRepeat: false, served: readTicket(path)?.served };
}
