import { appendFileSync, existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../delivery/step.js";
import type { SessionNote } from "../format/note.js";
import { parseStored } from "../format/parse.js";
import { SESSION_CHOICE, SESSION_RECORD, SESSIONS_FOLDER, SPAWN_LOG, sessionFolder } from "../format/paths.js";
import type { Choice, SessionRecord } from "../format/session.js";
import type { SpawnLogEntry, SpawnLogUpdate } from "../format/spawn-log.js";
import { attempt, createFlag, namesIn, readJson, readText, remove, sha256, writeJson } from "./system.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
/** A spawn log of this size takes no more tasks and messages. */
const FULL_LOG_BYTES = 4_000_000;

export type SessionStore = ReturnType<typeof openSession>;

/** One session's folder. Hooks run side by side, so a file is replaced by rename, and each flag is a file. */
export function openSession(root: string, target: string, id: string) {
  const folder = join(root, sessionFolder(target, id, sha256));
  const notePath = join(folder, "note.json");
  const loadTimePath = join(folder, "loaded-at.json");
  const unsentPath = join(folder, "unsent.json");
  const subagentFlag = join(folder, "subagent");
  const removeAll = (prefix: string) => {
    for (const name of namesIn(folder)) if (name.startsWith(prefix)) remove(join(folder, name));
  };
  return {
    folder,

    read: (): Session => ({
      note: readJson<SessionNote>(notePath) ?? undefined,
      subagentRunning: existsSync(subagentFlag),
    }),

    /** Writes only what has changed, so that it does not undo another hook's write. */
    save(before: Session, after: Session): void {
      if (after.note !== before.note) writeJson(notePath, after.note);
      if (after.subagentRunning === before.subagentRunning) return;
      if (after.subagentRunning) createFlag(subagentFlag);
      else remove(subagentFlag);
    },

    /** Forgets what the session was sent, and keeps its blueprint. */
    forgetTexts(): void {
      for (const prefix of ["note.json", "subagent", "sent.", "unsent.json"]) removeAll(prefix);
    },

    /** When the session read its files, if the relay then had no data to say what was in them. */
    readLoadTime: () => readJson<string>(loadTimePath),
    saveLoadTime: () => writeJson(loadTimePath, new Date()),

    readRecord: () => parseStored<SessionRecord>(readText(join(folder, SESSION_RECORD))),
    saveRecord: (record: SessionRecord) => writeJson(join(folder, SESSION_RECORD), record),
    readChoice: () => parseStored<Choice>(readText(join(folder, SESSION_CHOICE))),
    saveChoice: (choice: Choice) => writeJson(join(folder, SESSION_CHOICE), choice),

    /** Marks this hook's piece of a message as sent. False if it was sent already. */
    markSent: (hook: number, message: number | string) =>
      createFlag(join(folder, `sent.${hook}.${message}`)) === "created",

    clearSent: (hook: number) => removeAll(`sent.${hook}.`),

    /** The pieces that did not fit in the last event's reply. */
    readUnsent: () => readJson<string[]>(unsentPath) ?? [],
    saveUnsent: (pieces: string[]) => (pieces.length > 0 ? writeJson(unsentPath, pieces) : remove(unsentPath)),

    logSpawn(entry: SpawnLogEntry | SpawnLogUpdate): void {
      attempt(() => {
        mkdirSync(folder, { recursive: true });
        const path = join(folder, SPAWN_LOG);
        const isFull = (statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= FULL_LOG_BYTES;
        const line = isFull ? { ...entry, task: undefined, message: undefined } : entry;
        appendFileSync(path, `${JSON.stringify(line)}\n`);
      });
    },
  };
}

export const allRecords = (root: string): SessionRecord[] =>
  namesIn(join(root, SESSIONS_FOLDER)).flatMap(
    (name) => parseStored<SessionRecord>(readText(join(root, SESSIONS_FOLDER, name, SESSION_RECORD))) ?? [],
  );

export function removeOldSessions(root: string): void {
  for (const name of namesIn(join(root, SESSIONS_FOLDER))) {
    const path = join(root, SESSIONS_FOLDER, name);
    if (attempt(() => Date.now() - statSync(path).mtimeMs > KEPT_MS)) remove(path);
  }
}
