import { join } from "node:path";
import type { Adapter } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { absolutePath, movedPath } from "../home/folders.js";
import { splitByFolder } from "../home/other-folders.js";
import type { Plan } from "../plan/plan.js";
import { currentRecord } from "../records/history.js";
import type { SwitchReport } from "./switch-report.js";

export interface TargetSummary {
  id: string;
  label: string;
  /** The target's own folder, absolute. */
  folder: string;
  fileCount: number;
  /** It was not asked for, but shares files with a target that was. */
  joined: boolean;
  /** `new` the first time that it is installed. */
  relay?: "new" | "installed";
  /** It had been applied before. */
  wasApplied: boolean;
  /** An apply had written some of its files before. After an import alone, they are all the user's own. */
  wasWritten?: boolean;
  /** When each change takes effect in a session that is already running. */
  report: SwitchReport;
}

/** A target's own folder, absolute. */
export const ownFolderOf = (target: string, usual: string, { outputRoot, folders }: Snapshot): string =>
  folders ? absolutePath(folders, movedPath(folders, target, usual)) : join(outputRoot, usual);

function wasWritten(target: string, { records }: Snapshot): boolean {
  const { files = {}, sharedFiles = {} } = currentRecord(records, target) ?? {};
  const outputs = [...Object.values(files), ...Object.values(sharedFiles).flatMap(({ claims }) => claims)];
  return outputs.some(({ targets, adopted }) => targets.includes(target) && !adopted);
}

export function summarize(
  { id, label = id, layout, relay }: Adapter,
  plan: Plan,
  snapshot: Snapshot,
): Omit<TargetSummary, "joined" | "wasApplied" | "report"> {
  const { folders } = snapshot;
  const { files, sharedFiles } = folders ? splitByFolder({ state: plan.next }, folders).inUse.state : plan.next;
  const owners = [
    ...Object.values(files),
    ...Object.values(sharedFiles).map(({ claims }) => ({ targets: claims.flatMap(({ targets }) => targets) })),
  ];
  const isNew = plan.steps.some(({ action, path }) => action === "create" && path === relay?.script);
  return {
    id,
    label,
    folder: ownFolderOf(id, layout.folder, snapshot),
    fileCount: owners.filter(({ targets }) => targets.includes(id)).length,
    wasWritten: wasWritten(id, snapshot),
    relay: relay && getOwn(files, relay.script) ? (isNew ? "new" : "installed") : undefined,
  };
}
