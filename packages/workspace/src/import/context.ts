import type { SourceFile } from "@xcaf/core";
import { getOwn, type ImportItem, type TargetReader, unique } from "@xcaf/core/internal";
import { loadAdapters } from "../build/adapters.js";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { appliedTargets } from "../records/history.js";
import { type Records, readProjectRecords } from "../records/read.js";
import { listedTargets, namedTargets } from "../request/targets.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { SourceChanges } from "./sources.js";

export interface ImportChoices extends Omit<WorkspaceOptions, "global"> {
  /** Left out, those whose files are there. */
  targets?: string[];
  /** Only these kinds: all of one, or the one with this name. No file is then passed through. */
  only?: Partial<Record<ImportItem["kind"], string | true>>;
}

/** What every stage of one import shares. */
export interface ImportContext {
  workspace: Workspace;
  options: ImportChoices;
  readers: TargetReader[];
  records: Records;
  /** The targets that the project lists, or that have been applied. */
  inUse: string[];
  /** The edits to the sources so far. Each stage adds to them. */
  changes: SourceChanges;
  /** The workspace as it would be after `changes`. */
  reopen(): Promise<Workspace>;
  /** One target's build as it would be after `changes`, and with these further files. */
  compile(target: string, ...more: SourceFile[]): Promise<CompiledTarget>;
}

async function readersFor(workspace: Workspace, named: string[]): Promise<TargetReader[]> {
  const readers: TargetReader[] = [];
  // In the catalog's order, which says who gets a file that several runtimes read.
  for (const id of named.length > 0 ? named : unique(workspace.catalog.names.values())) {
    const [adapter] = await loadAdapters(workspace, [id]);
    if (adapter?.reader) readers.push({ adapter, reader: (await adapter.reader()).default });
    else if (named.length > 0) throw new Stop(workspaceProblems.IMPORT_UNSUPPORTED(undefined, id));
  }
  return readers;
}

export async function openImport(workspace: Workspace, options: ImportChoices): Promise<ImportContext> {
  const readers = await readersFor(workspace, namedTargets(workspace, options.targets));
  const records = readProjectRecords(workspace);
  const applied = appliedTargets(records).filter((id) => workspace.catalog.names.has(id));
  const changes = new SourceChanges(workspace);
  const withChanges = (...more: SourceFile[]) => ({
    ...options,
    config: workspace.root,
    overlay: [...changes.files.values(), ...more],
  });
  return {
    workspace,
    options,
    readers,
    records,
    inUse: unique([...listedTargets(workspace), ...applied]),
    changes,
    reopen: () => openWorkspace(withChanges()),
    async compile(target, ...more) {
      const opening = withChanges(...more);
      return compileApplied(await openWorkspace(opening), target, { ...opening, orBaseline: true });
    },
  };
}

export const isAskedFor = ({ only }: ImportChoices, { kind, name }: ImportItem): boolean =>
  !only || [true, name].includes(getOwn(only, kind) ?? false);
