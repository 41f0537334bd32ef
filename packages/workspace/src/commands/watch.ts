import { resolve } from "node:path";
import { isPersonalFile } from "@xcaf/core/internal";
import { importedFilesOf } from "../build/compile-request.js";
import type { PlannedApply } from "../build/plan-apply.js";
import { outputRootOf } from "../commit/transaction.js";
import { pathWithin } from "../disk/disk.js";
import { hostOf } from "../disk/host.js";
import { PackInputs } from "../packs/inputs.js";
import { type History, lastApply } from "../records/history.js";
import { globalRoot, openWorkspace, type Workspace } from "../sources/open.js";
import { findRoot } from "../sources/root.js";
import { isSkippedFolder } from "../sources/scan.js";
import { type ApplyOptions, type ApplyResult, apply, applyChosen, asAsked } from "./apply.js";

/** How long to wait after a change, since an editor saves in several steps. */
const SETTLE_MS = 80;

export interface WatchOptions extends Omit<ApplyOptions, "fs" | "confirm" | "check" | "dryRun" | "cacheVersion"> {
  signal: AbortSignal;
  onApply(result: ApplyResult): void;
}

/**
 * Applies now, and after every change to a source, a pack or a file that a source imports, until `signal` says to stop.
 * With no `blueprint` it follows any switch that is made meanwhile, and does not undo it. Returns false if there is no
 * project.
 */
export async function watch({ signal, onApply, ...options }: WatchOptions): Promise<boolean> {
  const host = hostOf(options);
  let root: string;
  try {
    root = options.global ? globalRoot(host) : findRoot(host, options.config);
    // No edit of a source could mend a fault here.
    outputRootOf({ ...host, root, scope: options.global ? "global" : "project" }, options.outputDir);
  } catch {
    // An apply meets the same fault, and reports it.
    onApply(await apply(options));
    return false;
  }
  const varFile = resolve(root, options.varFile ?? "project.xcaf");
  /** Inputs that are watched wherever they are, and whatever their names. */
  const inputs = new Set([varFile]);
  const packInputs = new PackInputs(host.fs, root);
  const isSkipped = isSkippedFolder(host.fs, root);
  const { watch: watchFiles } = await import("chokidar");
  const watcher = watchFiles([root, varFile], {
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored(path, stat) {
      if (!stat || inputs.has(resolve(path)) || packInputs.has(resolve(path))) return false;
      const inside = pathWithin(root, path);
      if (inside === undefined) return packInputs.holds(resolve(path));
      if (inside === "" || `${inside}/`.startsWith("xcaf/") || isPersonalFile(`${inside}/`)) return false;
      return stat.isDirectory() ? isSkipped(inside) : !inside.endsWith(".xcaf");
    },
  });
  await new Promise<void>((ready) => watcher.once("ready", ready));

  function asApplied(history: History) {
    const last = lastApply(history, options.targets ?? Object.keys(history.state.targets));
    return { blueprint: options.blueprint ?? last.blueprint, switching: options.switching ?? last.switching };
  }
  function watchImports({ compiled }: PlannedApply) {
    // An output may be imported too, and writing it must not start another apply.
    const outputs = new Set(compiled?.build.files.map(({ path }) => path));
    const imported = compiled ? importedFilesOf(compiled).filter(({ path }) => !outputs.has(path)) : [];
    for (const file of imported.map(({ path }) => resolve(root, path))) {
      if (inputs.has(file) || signal.aborted) continue;
      inputs.add(file);
      watcher.add(file);
    }
  }
  function watchPacks({ project }: Workspace) {
    if (!signal.aborted) watcher.add(packInputs.add(project.manifest.packs));
  }
  async function applyOnce(choose: Parameters<typeof applyChosen>[1]) {
    const result = await applyChosen(options, choose, ({ workspace, ...planned }) => {
      watchImports(planned);
      watchPacks(workspace);
    });
    // A pack that cannot be opened stops an apply before its plan, and the edit that mends it has to be seen.
    if (!result.ok) await openWorkspace({ ...options, withoutPacks: true }).then(watchPacks, () => {});
    onApply(result);
  }
  let running = applyOnce(asAsked(options));
  let timer: NodeJS.Timeout | undefined;
  const again = () => {
    running = running.then(() => applyOnce(asApplied));
  };
  watcher
    .on("error", () => {})
    .on("all", (event, path) => {
      // An apply creates folders for its outputs, and that must not start another.
      if (event.endsWith("Dir") && !pathWithin(root, path)?.startsWith("xcaf")) return;
      clearTimeout(timer);
      timer = setTimeout(again, SETTLE_MS);
    });
  if (!signal.aborted) await new Promise((stop) => signal.addEventListener("abort", stop));
  clearTimeout(timer);
  await Promise.all([watcher.close(), running]);
  return true;
}
