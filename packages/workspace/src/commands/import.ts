import { join } from "node:path";
import type { Diagnostic, LeftAlone } from "@xcaf/core";
import { planApply } from "../build/plan-apply.js";
import { finishSources } from "../commit/sources.js";
import { outputRootOf, Transaction } from "../commit/transaction.js";
import { diagnosticsOf, Stop, stopOnErrors, workspaceProblems } from "../diagnostics/problems.js";
import { readDisk } from "../disk/disk.js";
import { type Host, hostOf } from "../disk/host.js";
import { type HomeFolders, homeFoldersOf } from "../home/folders.js";
import { withRealPaths } from "../home/mounts.js";
import type { ImportChoices } from "../import/context.js";
import { globalSourcesFolder, openGlobal, readGlobalRecords } from "../import/global.js";
import { planImport } from "../import/plan.js";
import type { SourceChanges } from "../import/sources.js";
import { adoptionIn, type CarriedEdits } from "../plan/adoption.js";
import type { Change } from "../plan/types.js";
import { lastApply } from "../records/history.js";
import { readProjectRecords } from "../records/read.js";
import { readSourceJournal } from "../records/source-journal.js";
import { openAnywhere, type Workspace } from "../sources/open.js";
import { withPersonalAgain } from "../sources/personal.js";
import { findRootOrHere } from "../sources/root.js";

export interface ImportOptions extends ImportChoices {
  dryRun?: boolean;
  /** Asked before any source is written. */
  confirm?(changes: Change[]): Promise<boolean>;
}

export interface ImportResult {
  /** False if it failed, or if an edit to a generated file could not be brought back. */
  ok: boolean;
  written: boolean;
  declined: boolean;
  /** The project's targets, afterwards. */
  targets: string[];
  resources: { kind: string; name: string; targets: string[]; from: string[]; source: string }[];
  /** Generated files whose edits are now in their sources. */
  updated: string[];
  /** Files that are copied as they are, since no resource could stand for them. */
  passedThrough: (LeftAlone & { source: string })[];
  /** Every other file of a runtime's that was found. After a `#`, a part of a file. */
  leftAlone: LeftAlone[];
  /** The files that git ignores, and that were read into the sources all the same. */
  ignored: string[];
  /** The folder that holds the earlier version of each source that lost text. */
  backup?: string;
  /** To the sources. No file of a runtime's is ever changed. */
  changes: Change[];
  /** The applied blueprint, unless that is the baseline. */
  blueprint?: string;
  /** The outputs that applying it again would change. */
  pending: string[];
  diagnostics: Diagnostic[];
}

/** These errors are about files on disk, which the user settles at the next apply. They do not stop an import. */
const IN_THE_WAY = ["FILE_FOREIGN", "FILE_EDITED", "SHARED_FILE_INVALID", "SECRET_EXPOSED"];

/** What `init` adds to an import. */
export interface ImportExtras {
  command: "import" | "init";
  /** Adds sources to the same commit. `after` is the workspace with the imported ones. */
  addSources?(after: Workspace, changes: SourceChanges): void;
}

function projectFolder(host: Host, named: string | undefined) {
  const { fs, cwd } = host;
  // A repository that lies inside another project is not part of it.
  const config = named ?? (fs.statSync(join(cwd, ".git"), { throwIfNoEntry: false }) && cwd);
  return { root: findRootOrHere(host, config), fs, config };
}

/** The project, once the sources that a killed run had staged are in place, with the variables that were applied. */
async function openForImport(options: ImportOptions) {
  const host = hostOf(options);
  const { root, fs, config } = options.global
    ? { ...globalSourcesFolder(host), config: options.config }
    : projectFolder(host, options.config);
  const unfinished = readSourceJournal(readDisk(fs, root));
  if (unfinished?.files.length && options.dryRun)
    throw new Stop(workspaceProblems.SOURCES_UNFINISHED(undefined, "import"));
  const isResumed = !options.dryRun && (await finishSources({ ...host, root })) !== undefined;
  const home = options.global && outputRootOf({ ...host, root, scope: "global" }, undefined);
  const { state } = home ? readGlobalRecords(fs, root, home) : readProjectRecords({ fs, root });
  const { varFile } = lastApply({ state }, Object.keys(state.targets));
  const open = options.global ? openGlobal : openAnywhere;
  return { workspace: await open({ ...options, fs, config, varFile, withoutPersonal: true }), config, isResumed };
}

type Report = Awaited<ReturnType<typeof planImport>>["report"];

/** The report names a runtime's files by their usual paths, where a variable may have moved them. */
function withMovedPaths(report: Report, moved: (path: string) => string): Report {
  const movedPart = (path: string) => path.replace(/^[^#]*/, moved);
  return {
    ...report,
    resources: report.resources.map((each) => ({ ...each, from: each.from.map(moved) })),
    updated: report.updated.map(moved),
    passedThrough: report.passedThrough.map((each) => ({ ...each, path: moved(each.path) })),
    leftAlone: report.leftAlone.map((each) => ({ ...each, path: movedPart(each.path) })),
    diagnostics: report.diagnostics.map((each) => (each.file ? { ...each, file: moved(each.file) } : each)),
  };
}

/** Plans a whole apply, to check the new sources. Only its record of what was imported is ever committed. */
function adoption(opened: Workspace, targets: string[], carried: CarriedEdits) {
  const after = withPersonalAgain(opened);
  return new Transaction(after, outputRootOf(after, undefined), async (snapshot) => {
    const { blueprint: last, switching, varFile } = lastApply(snapshot.records, targets);
    const blueprint = last && after.project.blueprints.has(last) ? last : undefined;
    const whole = await planApply(after, snapshot, {
      targets,
      blueprint,
      switching,
      varFile,
      imported: carried.imported,
    });
    return { blueprint, whole, plan: whole.plan && adoptionIn(whole.plan, snapshot.records, carried), diagnostics: [] };
  });
}

/** Records as imported all that is on disk as the sources have it. */
export async function recordImported(workspace: Workspace, targets: string[]): Promise<void> {
  const nothingCarried = { imported: { files: {}, sharedFiles: {} }, renderings: [] };
  await adoption(workspace, targets, nothingCarried).run({ backUpAll: false });
}

export async function runImport(options: ImportOptions, { command, addSources }: ImportExtras): Promise<ImportResult> {
  let folders: HomeFolders | undefined;
  const lists = {
    targets: [],
    resources: [],
    updated: [],
    passedThrough: [],
    leftAlone: [],
    ignored: [],
    changes: [],
    pending: [],
  };
  const result: ImportResult = { ok: false, written: false, declined: false, ...lists, diagnostics: [] };
  try {
    const { workspace, config, isResumed } = await openForImport(options);
    folders = await homeFoldersOf(workspace);
    const planned = await planImport(workspace, { ...options, fs: workspace.fs, config });
    const { changes, reopen, carried, unresolved, moved } = planned;
    const report = moved ? withRealPaths(withMovedPaths(planned.report, moved), folders) : planned.report;
    Object.assign(result, report, { changes: changes.list() });
    if (report.targets.length === 0)
      throw new Stop(workspaceProblems.NOTHING_TO_IMPORT(undefined, folders?.home ?? workspace.root, workspace.scope));
    const ok = unresolved.length === 0;
    if (result.changes.length + report.updated.length === 0 && !isResumed) return { ...result, ok };

    const after = await reopen();
    const transaction = adoption(after, report.targets, carried);
    const { blueprint, whole } = (await transaction.preview()).result;
    result.blueprint = blueprint;
    stopOnErrors(whole.diagnostics.filter(({ code }) => !IN_THE_WAY.includes(code)));
    result.pending = withRealPaths(whole.plan?.steps.map(({ path }) => path) ?? [], folders);
    const hasChanges = result.changes.length > 0;
    result.declined = hasChanges && !options.dryRun && (await options.confirm?.(result.changes)) === false;
    if (options.dryRun || result.declined) return { ...result, ok };

    addSources?.(after, changes);
    // Once the sources hold these files' text, the next apply may change or remove them.
    const afterwards = () => {
      result.written = hasChanges || isResumed;
      return transaction.run({ backUpAll: false });
    };
    const { backup } = await changes.commit({ command, afterwards });
    return { ...result, ok, backup };
  } catch (error) {
    return { ...result, diagnostics: withRealPaths(diagnosticsOf(error), folders) };
  }
}

/** Turns the runtimes' own files into sources, and brings edits of generated files back to theirs. */
export async function importProject(options: ImportOptions = {}): Promise<ImportResult> {
  return runImport(options, { command: "import" });
}
