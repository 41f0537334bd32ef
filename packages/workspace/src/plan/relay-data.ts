import type { Adapter, Build, Ledger } from "@xcaf/core";
import { type BlueprintText, getOwn, hasScopes } from "@xcaf/core/internal";
import { serializeBlueprintTexts, serializeRelayData } from "@xcaf/relay/internal";
import { bufferOf, hashOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { instructionsKey } from "../records/formats.js";
import type { Records } from "../records/read.js";
import { hasTextInNoFile } from "./sum.js";
import type { WorkingPlan } from "./types.js";

/** What ties a target's relay data to the baseline. `isAbsent` tells which files will not be on disk. */
export function relayCheckoutOf(ledger: Ledger, { paths, sum }: Records, isAbsent: (path: string) => boolean) {
  const { target } = ledger;
  const baseline = getOwn(sum?.targets, target)?.instructions;
  const instructionFiles = Object.entries(sum?.files ?? {})
    .filter(([, { targets, surface }]) => targets.includes(target) && ["context", "rule"].includes(surface))
    .map(([path]) => path);
  return {
    journal: paths.journal,
    baseline,
    baselineAt:
      paths.sum && (baseline || hasTextInNoFile(ledger)) ? { file: paths.sum, key: instructionsKey(target) } : null,
    removedFiles: instructionFiles.filter(isAbsent),
  };
}

/** The text of a target's relay data, if it has the relay. `records.sum` is as it will be after the plan. */
export function relayDataFor({ id, relay }: Adapter, build: Build, records: Records, plan: WorkingPlan, disk: Disk) {
  const ledger = build.ledgers.find(({ target }) => target === id);
  if (!ledger?.relayed || !relay) return undefined;
  function willBeAbsent(path: string) {
    const { kind, real } = disk.inspect(path);
    return !getOwn(plan.next.files, path) && (kind === "missing" || plan.steps.get(real)?.action === "delete");
  }
  function finalBytes(path: string) {
    const { real, bytes } = disk.inspect(path);
    return bufferOf(plan.steps.get(getOwn(plan.next.files, path)?.real ?? real)?.after ?? bytes ?? "");
  }
  const checkout = {
    ...relayCheckoutOf(ledger, records, willBeAbsent),
    outputText: (path: string) => `${finalBytes(path)}`,
    outputHash(path: string) {
      const record = getOwn(plan.next.files, path);
      return record?.bare ? hashOf(finalBytes(path)) : (record?.adopted ?? record?.rendered);
    },
  };
  return serializeRelayData({ relay, blueprint: build.blueprint }, ledger, checkout, hashOf);
}

/** The text of the file with every blueprint's texts, if the target's relay can serve them. */
export const blueprintTextsFor = (adapter: Adapter, texts: BlueprintText[] = []): string | undefined =>
  hasScopes(adapter) ? serializeBlueprintTexts(texts, hashOf) : undefined;
