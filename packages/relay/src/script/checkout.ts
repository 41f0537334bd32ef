import { existsSync, mkdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describesOutputs } from "../delivery/witnesses.js";
import type { BlueprintTexts } from "../format/blueprint-texts.js";
import { type FullRelayData, parseRelayData } from "../format/data.js";
import { parseStored } from "../format/parse.js";
import { blueprintTextsPath, RELAY_FOLDER, relayDataPath } from "../format/paths.js";
import type { Relay } from "../format/relay.js";
import { attempt, readText, sha256, waitUntil } from "./system.js";

const APPLY_PATIENCE_MS = 3000;

/** The project is found from the script's real path: a hook's working folder follows the agent's `cd`. */
export function findRoot(script: string, relay: Relay): string | undefined {
  for (let root = dirname(script); root !== dirname(root); root = dirname(root))
    if (attempt(() => realpathSync(join(root, relay.script))) === script) return root;
  return undefined;
}

/** In a new clone the relay runs before xcaf ever has, and git must not see what it writes. */
export function ignoreOwnFolder(root: string): void {
  const path = join(root, dirname(RELAY_FOLDER), ".gitignore");
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "*\n");
}

const readerOf = (root: string) => ({
  textOf: (path: string) => readText(join(root, path)),
  hashOfText: (text: string) => `sha256:${sha256(text)}`,
  /** With LF line endings, as xcaf hashes its outputs. */
  hashOfFile(path: string) {
    const bytes = readText(join(root, path), "latin1");
    return bytes === undefined ? undefined : `sha256:${sha256(bytes.replaceAll("\r\n", "\n"), "latin1")}`;
  },
});

/** An old journal was left by an apply that was killed, and is not worth waiting for. */
function isApplying({ journal }: FullRelayData, root: string): boolean {
  const stat = statSync(join(root, journal), { throwIfNoEntry: false });
  return stat !== undefined && Math.abs(Date.now() - stat.mtimeMs) < APPLY_PATIENCE_MS;
}

/** The data, and whether the outputs are still as it says. It waits for an apply that is under way. */
export function readData(root: string, target: string): { data?: FullRelayData; isCurrent: boolean } {
  function read() {
    const data = parseRelayData(readText(join(root, relayDataPath(target))), target);
    return { data, isCurrent: data !== undefined && describesOutputs(data, readerOf(root)) };
  }
  const first = read();
  const { data, isCurrent } = first;
  if (!data || isCurrent) return first;
  waitUntil(() => !isApplying(data, root), APPLY_PATIENCE_MS);
  return read();
}

export const readBlueprintTexts = (root: string, target: string) =>
  parseStored<BlueprintTexts>(readText(join(root, blueprintTextsPath(target))));

/** Whether every file that holds a text has been as it is since `time`. */
export const isUnchangedSince = (time: string, { texts }: FullRelayData, root: string): boolean =>
  texts
    .flatMap(({ files }) => files)
    .every((path) => attempt(() => statSync(join(root, path)).ctimeMs <= Date.parse(time)));
