import { join } from "node:path";
import { sortBy } from "@xcaf/core/internal";
import {
  type Choice,
  type Chosen,
  chosenFor,
  DEFAULT_CHOICE,
  parseStored,
  SESSION_CHOICE,
  SESSION_RECORD,
  SESSIONS_FOLDER,
  type SessionRecord,
  sessionFolder,
} from "@xcaf/relay/internal";
import { Stop } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { hashOf } from "../disk/content.js";
import { type Host, ifPresent } from "../disk/host.js";
import { readText } from "../git/repository.js";

/** The folder whose outputs a session runs on. */
export type Checkout = Pick<Host, "fs"> & { root: string };

/** A session in which the relay has run. */
export interface SessionSummary {
  id: string;
  target: string;
  /** When it last took a prompt. */
  seenAt: string;
  /** What its next unmarked subagent gets, and what chose that. Left out, it is the applied blueprint. */
  blueprint?: string;
  chosenBy?: Chosen["by"];
  /** The same for its main agent. */
  parentBlueprint?: string;
}

const read = <T extends { version: 1 }>({ fs, root }: Checkout, path: string) =>
  parseStored<T>(readText(fs, join(root, path)));

const folderOf = ({ target, id }: Pick<SessionRecord, "target" | "id">) =>
  sessionFolder(target, id, (text) => hashOf(text).slice("sha256:".length));

export const choicePathOf = (session: SessionRecord | undefined): string =>
  session ? `${folderOf(session)}/${SESSION_CHOICE}` : DEFAULT_CHOICE;

/** A session's own choice or, with none given, the checkout's default. */
export const readChoice = (checkout: Checkout, session?: SessionRecord) =>
  read<Choice>(checkout, choicePathOf(session));

export const readSession = (checkout: Checkout, target: string, id: string) =>
  read<SessionRecord>(checkout, `${folderOf({ target, id })}/${SESSION_RECORD}`);

/** Newest first. */
export function readSessions(checkout: Checkout): SessionRecord[] {
  const names = ifPresent(() => checkout.fs.readdirSync(join(checkout.root, SESSIONS_FOLDER))) ?? [];
  const records = names.flatMap(
    (name) => read<SessionRecord>(checkout, `${SESSIONS_FOLDER}/${name}/${SESSION_RECORD}`) ?? [],
  );
  return sortBy(records, ({ seenAt }) => seenAt).reverse();
}

/** By its id, or the start of it. */
export function namedSession(checkout: Checkout, id: string): SessionRecord {
  const all = readSessions(checkout);
  const fitting = all.filter((session) => session.id.startsWith(id));
  const found = all.find((session) => session.id === id) ?? (fitting.length === 1 ? fitting[0] : undefined);
  if (found) return found;
  const ids = (fitting.length > 0 ? fitting : all).map((session) => session.id);
  throw new Stop(scopeProblems.SESSION_UNKNOWN(undefined, id, ids));
}

/** What counts in place of the applied blueprint in `session` or, with none, in a new one. */
export const chosenIn = (checkout: Checkout, session: SessionRecord | undefined, who: "subagents" | "parent") =>
  chosenFor(who, {
    own: session && readChoice(checkout, session),
    launch: session?.launch,
    byDefault: readChoice(checkout),
  });

export function summaryOf(checkout: Checkout, session: SessionRecord): SessionSummary {
  const { id, target, seenAt } = session;
  const { blueprint, by } = chosenIn(checkout, session, "subagents") ?? {};
  return {
    id,
    target,
    seenAt,
    blueprint,
    chosenBy: by,
    parentBlueprint: chosenIn(checkout, session, "parent")?.blueprint,
  };
}
