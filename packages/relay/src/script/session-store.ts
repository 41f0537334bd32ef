import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { Session } from "../delivery/step.js";
import type { SessionNote } from "../format/note.js";
import { SESSIONS_FOLDER, SPAWN_LOG } from "../format/paths.js";
import type { SpawnLogEntry } from "../format/spawn-log.js";
import { readText, sha256 } from "./system.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

function parseNote(json: string | undefined): SessionNote | undefined {
  try {
    return JSON.parse(json ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** One session's folder. Hooks run side by side, so the note is replaced by rename, and each flag is a file. */
export function openSession(root: string, target: string, id: string) {
  const folder = join(root, SESSIONS_FOLDER, `${target}-${sha256(id).slice(0, 32)}`);
  const notePath = join(folder, "note.json");
  const subagentFlag = join(folder, "subagent");
  const makeFolder = () => mkdirSync(folder, { recursive: true });
  return {
    read: (): Session => ({ note: parseNote(readText(notePath)), subagentRunning: existsSync(subagentFlag) }),

    /** Writes only what has changed, so that it does not undo another hook's write. */
    save(before: Session, after: Session): void {
      if (after.note !== before.note) {
        makeFolder();
        writeFileSync(`${notePath}.${process.pid}`, JSON.stringify(after.note));
        renameSync(`${notePath}.${process.pid}`, notePath);
      }
      if (after.subagentRunning === before.subagentRunning) return;
      makeFolder();
      if (after.subagentRunning) writeFileSync(subagentFlag, "");
      else remove(subagentFlag);
    },

    /** Marks this hook's piece of an update as sent. False if it was sent already. */
    markSent(hook: number, serial: number): boolean {
      try {
        writeFileSync(join(folder, `sent.${hook}.${serial}`), "", { flag: "wx" });
        return true;
      } catch {
        return false;
      }
    },

    clearSent(hook: number): void {
      for (const name of readdirSync(folder)) if (name.startsWith(`sent.${hook}.`)) remove(join(folder, name));
    },

    logSpawn(entry: SpawnLogEntry): void {
      makeFolder();
      appendFileSync(join(folder, SPAWN_LOG), `${JSON.stringify(entry)}\n`);
    },

    forget: () => remove(folder),

    removeOldSessions(): void {
      for (const name of readdirSync(dirname(folder))) {
        const other = join(dirname(folder), name);
        if (Date.now() - statSync(other).mtimeMs > KEPT_MS) remove(other);
      }
    },
  };
}
