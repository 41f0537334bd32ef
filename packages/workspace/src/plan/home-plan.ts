import { canonical } from "@xcaf/core/internal";
import type { Disk } from "../disk/disk.js";
import type { HomeFolders } from "../home/folders.js";
import { splitByFolder } from "../home/other-folders.js";
import type { Ownership } from "../records/formats.js";
import type { Records } from "../records/read.js";
import { identify } from "./identify.js";
import { makePlan, type Plan, type PlanRequest } from "./plan.js";

/** A whole file as xcaf wrote it shows that the folder is a copy. A key does not, since the user may have set the same. */
const hasOutputOnDisk = ({ files }: Ownership, disk: Disk) =>
  Object.entries(files).some(([path, record]) => {
    const { bytes } = disk.inspect(path);
    return bytes && identify(path, bytes, [record]);
  });

/** `makePlan`, which at user level leaves the folders that are not in use as they are. */
export function planInFolders(
  request: PlanRequest,
  { records, disk, folders }: { records: Records; disk: Disk; folders?: HomeFolders },
): Plan {
  if (!folders) return makePlan(request, records, disk);
  const { build, applied, removed } = request;
  const paths = [...build.files, ...build.sharedFiles].flatMap(({ path }) => [path, disk.inspect(path).real]);
  const { inUse, ifCopied, rejoin, noticesFor } = splitByFolder(records, folders, new Set(paths));
  // xcaffold wrote only to the usual folders.
  const otherRecords = request.otherRecords.filter(({ files }) =>
    Object.values(files).every(({ targets }) => targets.every((id) => !folders.runtimes.get(id)?.setting)),
  );
  const copied = ifCopied.filter((ownership) => hasOutputOnDisk(ownership, disk));
  const plan = makePlan({ ...request, otherRecords: [...otherRecords, ...copied] }, inUse, disk);
  const next = rejoin(plan.next);
  const changesState = canonical({ ...next, serial: 0 }) !== canonical({ ...records.state, serial: 0 });
  return {
    ...plan,
    next,
    hasWork: plan.steps.length > 0 || records.journal !== undefined || changesState,
    diagnostics: [...noticesFor([...applied.map(({ adapter }) => adapter.id), ...removed]), ...plan.diagnostics],
  };
}
