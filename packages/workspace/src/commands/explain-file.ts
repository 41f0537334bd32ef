import { resolve } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { groupBy, unique } from "@xcaf/core/internal";
import type { PlannedApply } from "../build/plan-apply.js";
import { ownFolderOf } from "../build/summary.js";
import { outputRootOf, type Snapshot, Transaction } from "../commit/transaction.js";
import { diagnosticsOf, Stop, stopOnErrors, workspaceProblems } from "../diagnostics/problems.js";
import { linkFollower, pathWithin } from "../disk/disk.js";
import { hostOf, type WorkspaceOptions } from "../disk/host.js";
import { appliedTargets } from "../records/history.js";
import { listedTargets } from "../request/targets.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { statusPlanner } from "./status-plans.js";

export interface ExplainFileOptions extends WorkspaceOptions {
  /** Absolute, or from `cwd`. */
  path: string;
}

export interface ExplainFileResult {
  ok: boolean;
  path: string;
  /**
   * `generated`: xcaf writes the whole file. `shared`: it writes only `keys`. `obsolete`: it wrote the file, and no source
   * has it any more. `source`: `outputs` come from it. `other`: xcaf leaves it alone.
   */
  kind: "generated" | "shared" | "obsolete" | "source" | "other";
  /** The targets that it is written for. */
  targets: string[];
  /** From the project's root. One in a git or npm pack starts with `pack:`. There is none for xcaf's own scripts. */
  sources: string[];
  keys: { key: string[]; sources: string[] }[];
  outputs: string[];
  /** It has changed since xcaf wrote it. */
  isEdited: boolean;
  diagnostics: Diagnostic[];
}

/** A whole output, or one key of a shared file, for one target. */
interface Part {
  target: string;
  path: string;
  key?: string[];
  sources: string[];
}

function partsFor(target: string, { compiled }: PlannedApply): Part[] {
  const { files = [], sharedFiles = [] } = compiled?.build ?? {};
  const claims = sharedFiles.flatMap(({ path, claims }) => claims.map((claim) => ({ ...claim, path })));
  return [...files.map((file) => ({ ...file, key: undefined })), ...claims]
    .filter(({ targets }) => targets.includes(target))
    .map(({ path, key, sources }) => ({ target, path, key, sources }));
}

function keysOf(parts: Part[]): ExplainFileResult["keys"] {
  const claims = parts.flatMap(({ key, sources }) => (key ? [{ key, sources }] : []));
  return [...groupBy(claims, ({ key }) => JSON.stringify(key)).values()].map((group) => ({
    key: group[0].key,
    sources: unique(group.flatMap(({ sources }) => sources)),
  }));
}

async function originOf(file: string, workspace: Workspace, snapshot: Snapshot, options: ExplainFileOptions) {
  const applied = appliedTargets(snapshot.records).filter((id) => workspace.catalog.names.has(id));
  const ids = applied.length > 0 ? applied : listedTargets(workspace);
  const planFor = statusPlanner(ids, workspace, snapshot, options);
  // A symlink and the file that it leads to have the same sources.
  const { follow: followLinks } = linkFollower(workspace.fs);
  const real = followLinks(file);
  const isTheFile = (target: string, path: string) => followLinks(ownFolderOf(target, path, snapshot)) === real;

  const parts: Part[] = [];
  const obsoleteFor: string[] = [];
  let isEdited = false;
  for (const id of ids) {
    const planned = await planFor(id);
    if (!planned.plan) stopOnErrors(planned.diagnostics);
    const { drift = [], steps = [] } = planned.plan ?? {};
    parts.push(...partsFor(id, planned));
    isEdited ||= drift.some(({ kind, path }) => kind === "edited" && isTheFile(id, path));
    const deleted = steps.filter(({ action, targets }) => action === "delete" && targets.includes(id));
    if (deleted.some(({ path }) => isTheFile(id, path))) obsoleteFor.push(id);
  }

  const own = parts.filter(({ target, path }) => isTheFile(target, path));
  const asSource = pathWithin(workspace.root, real);
  const outputs = unique(parts.flatMap(({ path, sources }) => (asSource && sources.includes(asSource) ? path : [])));
  const keys = keysOf(own);
  function kindOf(): ExplainFileResult["kind"] {
    if (own.length > 0) return keys.length > 0 ? "shared" : "generated";
    if (obsoleteFor.length > 0) return "obsolete";
    return outputs.length > 0 || workspace.sources.some(({ path }) => path === asSource) ? "source" : "other";
  }
  return {
    kind: kindOf(),
    targets: own.length > 0 ? unique(own.map(({ target }) => target)) : obsoleteFor,
    sources: unique(own.flatMap(({ sources }) => sources)),
    keys,
    outputs: outputs.sort(),
    isEdited,
  };
}

/** Where a file comes from, under the blueprint that is applied. It changes nothing. */
export async function explainFile(options: ExplainFileOptions): Promise<ExplainFileResult> {
  const { path } = options;
  try {
    const { fs, cwd } = hostOf(options);
    const file = resolve(cwd, path);
    const workspace = await openWorkspace(options);
    const transaction = new Transaction(workspace, outputRootOf(workspace, undefined), async (snapshot) => ({
      origin: await originOf(file, workspace, snapshot, options),
      diagnostics: [],
    }));
    const { origin } = (await transaction.preview()).result;
    const found = fs.statSync(file, { throwIfNoEntry: false });
    if (origin.kind === "other" && !found?.isFile()) {
      const missing = workspaceProblems.FILE_NOT_FOUND(undefined, path);
      throw new Stop(found ? { ...missing, message: `${path} is a folder.`, remedy: "Name a file in it." } : missing);
    }
    return { ok: true, path, ...origin, diagnostics: [] };
  } catch (error) {
    const nothing = { targets: [], sources: [], keys: [], outputs: [], isEdited: false };
    return { ok: false, path, kind: "other", ...nothing, diagnostics: diagnosticsOf(error) };
  }
}
