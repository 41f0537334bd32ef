// Brings the relay's files up to date with the sources and the checkout as it is. No output changes.
import type { Diagnostic, Ledger } from "@xcaf/core";
import { describe, hasScopes, labelOf, memoize } from "@xcaf/core/internal";
import {
  bareText,
  blueprintTextsPath,
  describesOutputs,
  parseRelayData,
  relayDataPath,
  serializeRelayData,
  servesScopes,
} from "@xcaf/relay/internal";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { hashOf } from "../disk/content.js";
import { type Disk, readDisk } from "../disk/disk.js";
import { writeIfDifferent } from "../plan/plan.js";
import { blueprintTextsFor, relayCheckoutOf } from "../plan/relay-data.js";
import { appliedTargets } from "../records/history.js";
import { type Records, readProjectRecords } from "../records/read.js";
import { underLock, writeRecordFile } from "../records/write.js";
import type { OpenOptions, Workspace } from "../sources/open.js";

/** Why this target's relay cannot serve a marker or a session's choice, if it cannot. */
export function whyNoScopes(
  { adapter, ledger, selection, isApplied }: CompiledTarget,
  workspace: Workspace,
): Diagnostic | undefined {
  const runtime = labelOf(adapter);
  const missing = (cause: string) => scopeProblems.RELAY_NOT_INSTALLED(undefined, runtime, cause);
  if (!adapter.relay || !hasScopes(adapter))
    return scopeProblems.SCOPE_UNSUPPORTED(undefined, runtime, "give one session a blueprint");
  if (!ledger.relayed && workspace.project.blueprints.size === 0)
    return scopeProblems.RELAY_NOT_INSTALLED(undefined, "any target", "the project has no blueprints");
  if (!ledger.relayed) return missing("`switching` is `files`");
  if (!isApplied) return missing(`${adapter.id} is not among the applied targets`);
  if (selection.settings?.["disable-all-hooks"]) return missing("the settings disable all hooks");
  const { script } = adapter.relay;
  const { bytes } = readDisk(workspace.fs, workspace.root).inspect(script);
  if (!bytes) return missing(`${script} is not there`);
  return servesScopes(`${bytes}`) ? undefined : missing(`${script} is from an earlier xcaf`);
}

const words = (text: string) => text.split(/\s+/).filter(Boolean).join(" ");

/** The ledger without the texts that have not reached their files, as after an edit that nobody has applied yet. */
function asOnDisk({ ledger, selection, wordingIn }: CompiledTarget, disk: Disk): Ledger {
  const resources = new Map([...selection.contexts, ...selection.rules].map((text) => [describe(text), text]));
  function wordsFor(id: string, path: string): string {
    const resource = resources.get(id);
    return resource ? words(wordingIn(resource, path).text) : "";
  }
  const wordsIn = memoize((path) => {
    const text = `${disk.inspect(path).bytes ?? ""}`;
    // Another tool's marked block may stand in the middle of a text.
    return [words(text), words(bareText(text))];
  });
  const isThere = ({ id, files }: Ledger["texts"][number]) =>
    files.every((path) => wordsIn(path).some((text) => text.includes(wordsFor(id, path))));
  return { ...ledger, texts: ledger.texts.filter(isThere) };
}

/** Undefined while the stored data still describes the outputs. */
function newData(compiled: CompiledTarget, records: Records, disk: Disk): string | undefined {
  const { id, relay } = compiled.adapter;
  const bytesOf = (path: string) => disk.inspect(path).bytes;
  const textOf = (path: string) => bytesOf(path)?.toString();
  function hashOfFile(path: string) {
    const bytes = bytesOf(path);
    return bytes && hashOf(bytes);
  }
  const stored = parseRelayData(textOf(relayDataPath(id)), id);
  if (!relay || (stored && describesOutputs(stored, { textOf, hashOfFile, hashOfText: hashOf }))) return undefined;
  const ledger = asOnDisk(compiled, disk);
  const checkout = {
    ...relayCheckoutOf(ledger, records, (path) => !bytesOf(path)),
    outputHash: hashOfFile,
    outputText: (path: string) => textOf(path) ?? "",
  };
  return serializeRelayData({ relay, blueprint: compiled.build.blueprint }, ledger, checkout, hashOf);
}

/** Returns each applied target as it was compiled. */
export async function refreshRelay(workspace: Workspace, options: OpenOptions): Promise<CompiledTarget[]> {
  const { fs, root, catalog } = workspace;
  const records = readProjectRecords(workspace);
  const applied: CompiledTarget[] = [];
  for (const id of appliedTargets(records).filter((each) => catalog.names.has(each)))
    applied.push(await compileApplied(workspace, id, { ...options, blueprint: undefined, orBaseline: true }));

  const served = applied.filter((compiled) => !whyNoScopes(compiled, workspace));
  function pendingWrites() {
    const disk = readDisk(fs, root);
    return served.flatMap((compiled) => {
      const { adapter } = compiled;
      const data = newData(compiled, records, disk);
      return [
        writeIfDifferent(disk, blueprintTextsPath(adapter.id), blueprintTextsFor(adapter, compiled.blueprintTexts())) ??
          [],
        data ? { path: relayDataPath(adapter.id), text: data } : [],
      ].flat();
    });
  }
  // Asked again under the lock, since an apply may have written the same files meanwhile.
  if (pendingWrites().length > 0)
    await underLock(workspace, () => {
      for (const { path, text } of pendingWrites()) writeRecordFile(workspace, path, text);
    });
  return applied;
}
