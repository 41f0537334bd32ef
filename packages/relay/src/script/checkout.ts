import { realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { valueAt } from "../delivery/event.js";
import { type FullRelayData, parseRelayData } from "../format/data.js";
import { bareText } from "../format/marked-blocks.js";
import { relayDataPath } from "../format/paths.js";
import { pause, readText, sha256 } from "./system.js";

const APPLY_PATIENCE_MS = 3000;

const dataIn = (root: string, target: string) => parseRelayData(readText(join(root, relayDataPath(target))), target);

/** The project is found from the script's real path: a hook's working folder follows the agent's `cd`. */
export function findData(script: string, target: string): { root: string; data: FullRelayData } | undefined {
  for (let root = dirname(script); root !== dirname(root); root = dirname(root)) {
    const data = dataIn(root, target);
    if (data && realpathSync(join(root, data.relay.script)) === script) return { root, data };
  }
  return undefined;
}

/** With LF line endings, as xcaf hashes its outputs. Null for a file that is absent. */
function hashOfFile(path: string): string | null {
  const bytes = readText(path, "latin1");
  return bytes === undefined ? null : `sha256:${sha256(bytes.replaceAll("\r\n", "\n"))}`;
}

function bareHashOfFile(path: string): string | null {
  const text = readText(path);
  return text === undefined ? null : `sha256:${sha256(Buffer.from(bareText(text)).toString("latin1"))}`;
}

function describesOutputs({ baseline, baselineAt, witnesses, bareWitnesses }: FullRelayData, root: string): boolean {
  if (baselineAt) {
    const current = valueAt(JSON.parse(readText(join(root, baselineAt.file)) ?? "null"), baselineAt.key);
    if (current !== baseline) return false;
  }
  return Object.entries(witnesses).every(
    ([path, hash]) => hash === hashOfFile(join(root, path)) || bareWitnesses[path] === bareHashOfFile(join(root, path)),
  );
}

/** An old journal was left by an apply that was killed, and is not worth waiting for. */
function isApplying({ journal }: FullRelayData, root: string): boolean {
  const stat = statSync(join(root, journal), { throwIfNoEntry: false });
  return stat !== undefined && Math.abs(Date.now() - stat.mtimeMs) < APPLY_PATIENCE_MS;
}

/** The data, unless the outputs have changed since it was written. It waits for an apply that is under way. */
export function currentData(root: string, target: string, first: FullRelayData): FullRelayData | undefined {
  if (describesOutputs(first, root)) return first;
  while (isApplying(first, root)) pause(20);
  const data = dataIn(root, target);
  return data && describesOutputs(data, root) ? data : undefined;
}
