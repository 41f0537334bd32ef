import { canonical } from "@xcaf/core/internal";
import type { Disk } from "../disk/disk.js";
import type { HomeFolders } from "../home/folders.js";
import { splitByFolder } from "../home/other-folders.js";
import type { Records } from "../records/read.js";
import { makePlan, type Plan, type PlanRequest } from "./plan.js";

/** `makePlan`, which at user level leaves the folders that are not in use as they are. */
export function planInFolders(
  request: PlanRequest,
  { records, disk, folders }: { records: Records; disk: Disk; folders?: HomeFolders },
): Plan {
  if (!folders) return makePlan(request, records, disk);
  const { build, applied, removed } = request;
  const paths = [...build.files, ...build.sharedFiles].flatMap(({ path }) => [path, disk.inspect(path).real]);
  const { inUse, rejoin, noticesFor } = splitByFolder(records, folders, new Set(paths));
  // xcaffold wrote only to the usual folders.
  const otherRecords = request.otherRecords.filter(({ files }) =>
    Object.values(files).every(({ targets }) => targets.every((id) => !folders.runtimes.get(id)?.setting)),
  );
  const plan = makePlan({ ...request, otherRecords }, inUse, disk);
  const next = rejoin(plan.next);
  const changesState = canonical({ ...next, serial: 0 }) !== canonical({ ...records.state, serial: 0 });
  return {
    ...plan,
    next,
    hasWork: plan.steps.length > 0 || records.journal !== undefined || changesState,
    diagnostics: [...noticesFor([...applied.map(({ adapter }) => adapter.id), ...removed]), ...plan.diagnostics],
  };
}
