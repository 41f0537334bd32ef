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
import type { RelayData } from "@xcaf/core";
import { readJson, sha256 } from "./data.js";
import type { SessionNote } from "./holdings.js";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** One session's folder. Hooks run side by side, so the note is replaced by rename and marks are exclusive files. */
export function openSession(root: string, target: string, id: string) {
  const folder = join(root, ".xcaffold", "relay", "sessions", `${target}-${sha256(id).slice(0, 32)}`);
  const notePath = join(folder, "note.json");
  const remove = (path: string) => rmSync(path, { recursive: true, force: true });
  return {
    read(): SessionNote | undefined {
      try {
        return readJson(notePath);
      } catch {
        return undefined;
      }
    },
    write(note: SessionNote): void {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${notePath}.${process.pid}`, JSON.stringify(note));
      renameSync(`${notePath}.${process.pid}`, notePath);
    },
    /** True only the first time that it is asked. */
    claim(hook: number, serial: number): boolean {
      try {
        writeFileSync(join(folder, `sent.${hook}.${serial}`), "", { flag: "wx" });
        return true;
      } catch {
        return false;
      }
    },
    unclaimAll(hook: number): void {
      for (const name of readdirSync(folder)) if (name.startsWith(`sent.${hook}.`)) remove(join(folder, name));
    },
    /** For `xcaf runs`. An agent that the relay passes by has a blueprint of its own, and none of these texts. */
    logSpawn(agent: string, { blueprint, texts, subagents }: RelayData): void {
      const given =
        subagents[agent] === "passed-by"
          ? {}
          : { blueprint, texts: Object.fromEntries(texts.map((text) => [text.id, text.hash])) };
      mkdirSync(folder, { recursive: true });
      appendFileSync(
        join(folder, "spawns.jsonl"),
        `${JSON.stringify({ version: 1, at: new Date().toISOString(), target, sessionId: id, agent, ...given })}\n`,
      );
    },
    hasSubagent: () => existsSync(join(folder, "subagent")),
    markSubagent(isRunning: boolean): void {
      mkdirSync(folder, { recursive: true });
      if (isRunning) writeFileSync(join(folder, "subagent"), "");
      else remove(join(folder, "subagent"));
    },
    forget: () => remove(folder),
    pruneOthers(): void {
      for (const name of readdirSync(dirname(folder))) {
        const other = join(dirname(folder), name);
        if (Date.now() - statSync(other).mtimeMs > KEPT_MS) remove(other);
      }
    },
  };
}
