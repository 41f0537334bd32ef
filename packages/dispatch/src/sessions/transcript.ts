import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { TranscriptEntry } from "@xcaf/core";
import { type Driver, driverOf, outputOf } from "@xcaf/process/internal";
import { ifPresent, Stop, type Workspace } from "@xcaf/workspace/internal";
import picomatch from "picomatch/posix.js";
import { dispatchProblems } from "../diagnostics/problems.js";
import type { FoundSession } from "./find.js";

/** An id goes into a glob, a command line or a database query, and one from a shell's variable could be anything. */
const PLAIN_ID = /^\w[\w-]*$/;
const COMMAND_PATIENCE_MS = 60_000;

/** Newest first. */
function filesMatching(folder: string, glob: string): string[] {
  const below = (parent: string, step: string) =>
    (ifPresent(() => readdirSync(parent)) ?? [])
      .filter((name) => picomatch.isMatch(name, step))
      .map((name) => join(parent, name));
  const paths = glob.split("/").reduce((parents, step) => parents.flatMap((parent) => below(parent, step)), [folder]);
  return paths.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
}

function parseRecord(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // The runtime is still writing this line, or was killed while it did.
    return undefined;
  }
}

async function* recordsIn(path: string): AsyncGenerator<unknown> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      const record = parseRecord(line);
      if (record) yield record;
    }
  } finally {
    input.destroy();
  }
}

async function* valueIn(path: string): AsyncGenerator<unknown> {
  yield JSON.parse(readFileSync(path, "utf8"));
}

async function* recordPrintedBy({ bin }: Driver, args: string[], { root, env }: Workspace): AsyncGenerator<unknown> {
  yield JSON.parse(outputOf(bin, args, { cwd: root, env, timeout: COMMAND_PATIENCE_MS }));
}

/** Throws an error whose message is the cause. */
async function entriesOf(workspace: Workspace, driver: Driver, id: string): Promise<TranscriptEntry[]> {
  const { transcript } = driver;
  if (!transcript) throw new Error("its adapter has no reader for its transcripts");
  if (!PLAIN_ID.test(id)) throw new Error("that is not a session's id");
  const read = async (records: AsyncIterable<unknown>) =>
    (await transcript.read(records, id)).filter(({ text }) => text.trim() !== "");

  const place = transcript.locate(id, workspace.env);
  if ("args" in place) {
    const entries = await read(recordPrintedBy(driver, place.args, workspace));
    if (entries.length === 0) throw new Error(`${driver.label} has no message of that session`);
    return entries;
  }
  const folder = resolve(workspace.home ?? "", place.folder);
  const paths = filesMatching(folder, place.files);
  if (paths.length === 0) throw new Error(`there is no transcript at ${join(folder, place.files)}`);
  for (const path of paths) {
    const entries = await read(place.isOneValue ? valueIn(path) : recordsIn(path)).catch(({ message }: Error) => {
      throw new Error(`reading ${path} failed (${message})`);
    });
    if (entries.length > 0) return entries;
  }
  throw new Error(`${paths[0]} has no message yet, or none in a form that xcaf knows`);
}

/** What was said and changed in a session, oldest first. */
export async function readTranscript(workspace: Workspace, { adapter, id }: FoundSession): Promise<TranscriptEntry[]> {
  const driver = await driverOf(adapter, workspace.cwd);
  return entriesOf(workspace, driver, id).catch(({ message }: Error) => {
    throw new Stop(dispatchProblems.TRANSCRIPT_UNREADABLE(undefined, driver.label, id, message));
  });
}
