import type { Diagnostic } from "@xcaf/core";
import { personalProblems, unique } from "@xcaf/core/internal";
import { blueprintTextsPath, relayDataPath } from "@xcaf/relay/internal";
import { planApply } from "../build/plan-apply.js";
import { type ChangeOptions, type ChangeResult, runChange } from "../commit/change.js";
import type { Snapshot } from "../commit/transaction.js";
import { inspectRecordFile } from "../disk/disk.js";
import { removeCloneSettings } from "../git/clone-settings.js";
import { PACK_LOCK } from "../packs/lock-file.js";
import { PACK_STORE } from "../packs/store.js";
import type { Plan } from "../plan/plan.js";
import { savedBoundaryPath } from "../records/boundary.js";
import { NO_STATE } from "../records/formats.js";
import { appliedTargets } from "../records/history.js";
import { ORIGINALS_FOLDER, RECORDS_FOLDER } from "../records/paths.js";
import { consultRegistry } from "../records/registry.js";
import { readSeenWarnings } from "../records/seen-warnings.js";
import type { Workspace } from "../sources/open.js";
import { withSeen } from "../warnings/seen.js";

export interface EjectOptions extends Omit<ChangeOptions, "outputDir"> {
  /** From the project's root. */
  varFile?: string;
  /** Take the project out of the user's registry too. */
  unregister?: boolean;
}

export interface EjectResult extends ChangeResult {
  /** The files and folders that hold the sources, which no output needs any more. xcaf leaves them. */
  sources: string[];
  /** The blueprints other than the baseline. What only they select is in no output. */
  blueprints: string[];
}

/** The user's own files and values that xcaf had set aside, and that the baseline does not put back. */
function stillSetAside({ next, restoredOriginals }: Plan, { disk }: Snapshot) {
  const paths = disk.inspect(ORIGINALS_FOLDER).kind === "folder" ? disk.filesBelow(ORIGINALS_FOLDER) : [];
  const files = paths.flatMap((path) => {
    const { bytes } = disk.inspect(path);
    return bytes && !restoredOriginals.includes(path) ? [{ real: path.slice(RECORDS_FOLDER.length + 1), bytes }] : [];
  });
  const shared = Object.entries(next.sharedFiles).flatMap(([real, { claims, setAside, earlier }]) => {
    const oldest = setAside || claims.some(({ original }) => original !== undefined) ? earlier?.at(-1) : undefined;
    return oldest ? [{ real: `originals/${real}`, bytes: Buffer.from(oldest) }] : [];
  });
  return { paths, backUps: [...files, ...shared] };
}

/** The plan's changes to the outputs, with every record removed. */
function withoutRecords(plan: Plan, snapshot: Snapshot): Plan {
  const { records, disk } = snapshot;
  const removal = (path: string) => ({ path, real: inspectRecordFile(disk, path).real });
  const targets = unique([...appliedTargets(records), ...Object.keys(plan.next.targets)]);
  const { paths, backUps } = stillSetAside(plan, snapshot);
  const bundles = disk.inspect(PACK_STORE).kind === "folder" ? disk.filesBelow(PACK_STORE) : [];
  return {
    ...plan,
    next: { ...NO_STATE, serial: plan.next.serial, foundEmpty: plan.next.foundEmpty },
    sumWrite: records.paths.sum ? removal(records.paths.sum) : undefined,
    relayWrites: targets.flatMap((target) => [relayDataPath(target), blueprintTextsPath(target)]).map(removal),
    renderings: [],
    restoredOriginals: [...paths, ...targets.map(savedBoundaryPath), ...bundles],
    backUps: [...(plan.backUps ?? []), ...backUps],
    hasWork: true,
  };
}

/** The records of every user-level folder go, so no later command can reach those files. */
const forEject = (diagnostic: Diagnostic): Diagnostic =>
  diagnostic.code === "OTHER_FOLDER_KEPT"
    ? { ...diagnostic, remedy: "An eject leaves them as plain files too, and does not bring them up to date." }
    : diagnostic;

/** Leaves the baseline's outputs as plain files, and takes out the relay and all of xcaf's records. */
export async function eject(options: EjectOptions = {}): Promise<EjectResult> {
  const { summary, planned } = await runChange(
    { ...options, withoutPersonal: true },
    async (workspace: Workspace, snapshot) => {
      const { force, varFile } = options;
      const { plan, diagnostics } = await planApply(workspace, snapshot, { force, varFile, isStandalone: true });
      const { personal } = snapshot.records.state;
      const notices = plan && personal ? [personalProblems.PERSONAL_EJECTED(undefined, personal)] : [];
      const seenFile = { fs: workspace.fs, root: snapshot.outputRoot, path: snapshot.records.paths.seenWarnings };
      const { shown } = readSeenWarnings(seenFile);
      return {
        workspace,
        plan: plan && withoutRecords(plan, snapshot),
        diagnostics: [...withSeen(diagnostics.map(forEject), shown), ...notices],
      };
    },
  );
  if (!planned || !summary.ok) return { ...summary, sources: [], blueprints: [] };
  const { workspace } = planned;
  const { fs, root, project, sources } = workspace;
  const lock = workspace.packs.some(({ found }) => found.pin) ? [PACK_LOCK] : [];
  if (!options.dryRun && !summary.declined) {
    removeCloneSettings(fs, root);
    // A home folder that cannot be written is no reason for an eject to fail.
    if (options.unregister)
      await consultRegistry(workspace, (entries) => {
        const next = entries.filter(({ path }) => path !== root);
        return { chosen: [], next: next.length < entries.length ? next : undefined };
      }).catch(() => {});
  }
  return {
    ...summary,
    sources: unique([...sources.map(({ path }) => (path.startsWith("xcaf/") ? "xcaf/" : path)), ...lock]).sort(),
    blueprints: [...project.blueprints.keys()].filter((name) => name !== project.manifest["default-blueprint"]).sort(),
  };
}
