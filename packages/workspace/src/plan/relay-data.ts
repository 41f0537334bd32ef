import type { Adapter, Build } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import { serializeRelayData } from "@xcaf/relay/internal";
import { bufferOf, hashOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { instructionsKey } from "../records/formats.js";
import type { Records } from "../records/read.js";
import { hasTextInNoFile } from "./sum.js";
import type { WorkingPlan } from "./types.js";

/** The baseline's instruction files for this target that will not be on disk after the plan. */
function removedBaselineFiles(target: string, { sum }: Records, plan: WorkingPlan, disk: Disk): string[] {
  const willBeAbsent = (path: string) => {
    const { kind, real } = disk.inspect(path);
    return kind === "missing" || plan.steps.get(real)?.action === "delete";
  };
  return Object.entries(sum?.files ?? {})
    .filter(([, { targets, surface }]) => targets.includes(target) && ["context", "rule"].includes(surface))
    .map(([path]) => path)
    .filter((path) => !getOwn(plan.next.files, path) && willBeAbsent(path));
}

/** The text of a target's relay data, if it has the relay. `records.sum` is as it will be after the plan. */
export function relayDataFor({ id, relay }: Adapter, build: Build, records: Records, plan: WorkingPlan, disk: Disk) {
  const ledger = build.ledgers.find(({ target }) => target === id);
  if (!ledger?.relayed || !relay) return undefined;
  const { paths, sum } = records;
  const baseline = getOwn(sum?.targets, id)?.instructions;
  function finalBytes(path: string) {
    const { real, bytes } = disk.inspect(path);
    return bufferOf(plan.steps.get(getOwn(plan.next.files, path)?.real ?? real)?.after ?? bytes ?? "");
  }
  const checkout = {
    journal: paths.journal,
    baseline,
    baselineAt:
      paths.sum && (baseline || hasTextInNoFile(ledger)) ? { file: paths.sum, key: instructionsKey(id) } : null,
    outputText: (path: string) => `${finalBytes(path)}`,
    removedFiles: removedBaselineFiles(id, records, plan, disk),
    outputHash(path: string) {
      const record = getOwn(plan.next.files, path);
      return record?.bare ? hashOf(finalBytes(path)) : (record?.adopted ?? record?.rendered);
    },
  };
  return serializeRelayData({ relay, blueprint: build.blueprint }, ledger, checkout, hashOf);
}
