import type { Adapter, Build } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import { serializeRelayData } from "@xcaf/relay/internal";
import { hashOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { instructionsKey } from "../records/formats.js";
import type { Records } from "../records/read.js";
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
  const checkout = {
    journal: paths.journal,
    baseline: getOwn(sum?.targets, id)?.instructions,
    baselineAt: paths.sum ? { file: paths.sum, key: instructionsKey(id) } : null,
    removedFiles: removedBaselineFiles(id, records, plan, disk),
    outputHash(path: string) {
      const record = getOwn(plan.next.files, path);
      return record?.adopted ?? record?.rendered;
    },
  };
  return serializeRelayData({ relay, blueprint: build.blueprint }, ledger, checkout, hashOf);
}
