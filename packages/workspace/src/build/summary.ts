import { join } from "node:path";
import type { Adapter } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import type { Plan } from "../plan/plan.js";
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
  /** When each change takes effect in a session that is already running. */
  report: SwitchReport;
}

export function summarize(
  { id, label = id, layout, relay }: Adapter,
  plan: Plan,
  outputRoot: string,
): Omit<TargetSummary, "joined" | "wasApplied" | "report"> {
  const { files, sharedFiles } = plan.next;
  const owners = [
    ...Object.values(files),
    ...Object.values(sharedFiles).map(({ claims }) => ({ targets: claims.flatMap(({ targets }) => targets) })),
  ];
  const isNew = plan.steps.some(({ action, path }) => action === "create" && path === relay?.script);
  return {
    id,
    label,
    folder: join(outputRoot, layout.folder),
    fileCount: owners.filter(({ targets }) => targets.includes(id)).length,
    relay: relay && getOwn(files, relay.script) ? (isNew ? "new" : "installed") : undefined,
  };
}
