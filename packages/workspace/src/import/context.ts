import { resolve } from "node:path";
import {
  getOwn,
  type ImportItem,
  inventory,
  SECRETS_FILE,
  SecretStore,
  type SecretVariable,
  type TargetReader,
  unique,
} from "@xcaf/core/internal";
import { loadAdapters } from "../build/adapters.js";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { type Disk, pathWithin, readDisk } from "../disk/disk.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { type IgnoreTest, keptOutOfGit } from "../git/ignore.js";
import { type HomeFolders, homeFoldersOf } from "../home/folders.js";
import { appliedTargets } from "../records/history.js";
import { type Records, readProjectRecords } from "../records/read.js";
import { listedTargets, namedTargets } from "../request/targets.js";
import { type OpenOptions, openWorkspace, type Workspace } from "../sources/open.js";
import { globalView } from "./global.js";
import { SourceChanges } from "./sources.js";

export interface ImportChoices extends WorkspaceOptions {
  /** Left out, those whose files are there. */
  targets?: string[];
  /** Only these kinds: all of one, or the one with this name. No file is then passed through. */
  only?: Partial<Record<ImportItem["kind"], string | true>>;
  /** The source that takes an edit whose source cannot be told: its path, its resource's name, or `kind:name`. */
  into?: string;
  /** Copy files that git ignores into the sources too, where no resource can stand for them. */
  includeIgnored?: boolean;
}

/** What every stage of one import shares. */
export interface ImportContext {
  workspace: Workspace;
  options: ImportChoices;
  readers: TargetReader[];
  /** At user level: where each runtime's files are. */
  folders?: HomeFolders;
  records: Records;
  disk: Disk;
  /** Whether git ignores a file. At user level, every file counts as ignored. */
  isIgnored: IgnoreTest;
  /** The source files that `options.into` names. */
  into: string[];
  /** The targets that the project lists, or that have been applied. */
  inUse: string[];
  /** The edits to the sources so far. Each stage adds to them. */
  changes: SourceChanges;
  /** The workspace as it would be after `changes`, and with these further secrets. */
  reopen(secrets?: SecretVariable[]): Promise<Workspace>;
  /** One target's build as it would be after `changes`. */
  compile(target: string): Promise<CompiledTarget>;
}

/** The readers of the `named` targets or, with none, of all that have one. */
export async function readersFor(workspace: Workspace, named: string[]): Promise<TargetReader[]> {
  const readers: TargetReader[] = [];
  // In the catalog's order, which says who gets a file that several runtimes read.
  for (const id of named.length > 0 ? named : unique(workspace.catalog.names.values())) {
    const [adapter] = await loadAdapters(workspace, [id]);
    const ofProject = (await adapter?.reader?.())?.default;
    const reader = workspace.scope === "global" ? adapter?.globalLayout && ofProject?.global : ofProject;
    if (adapter && reader) readers.push({ adapter, reader });
    else if (named.length > 0) throw new Stop(workspaceProblems.IMPORT_UNSUPPORTED(undefined, id));
  }
  return readers;
}

function sourcesNamed(name: string, { project, catalog, sources, cwd, root }: Workspace): string[] {
  const paths = [cwd, root].flatMap((folder) => pathWithin(root, resolve(folder, name)) || []);
  const files = sources
    .map(({ path }) => path)
    .filter((path) => paths.some((each) => `${path}/`.startsWith(`${each}/`)));
  if (files.length > 0) return files;
  const { listed } = inventory(project, { targetNames: catalog.names });
  const [first, ...namesakes] = listed.filter(
    (each) => each.kind !== "blueprint" && [each.name, `${each.kind}:${each.name}`].includes(name),
  );
  if (first && namesakes.length === 0) return first.sources;
  throw new Stop(
    workspaceProblems.SOURCE_UNKNOWN(
      undefined,
      name,
      [first ?? [], namesakes].flat().flatMap((each) => each.sources),
    ),
  );
}

/** The last workspace is kept until the sources change, and with it all that was compiled from it. */
function reopener(workspace: Workspace, options: OpenOptions, changes: SourceChanges): ImportContext["reopen"] {
  const hasSources = workspace.sources.some(({ path }) => path.endsWith(".xcaf"));
  let last = hasSources ? { version: 0, lines: "", workspace } : undefined;
  return async (secrets = []) => {
    const [{ version }, lines] = [changes, SecretStore.linesFor(secrets)];
    if (last?.version === version && last.lines === lines) return last.workspace;
    last = undefined;
    const ofSecrets = lines ? [{ path: SECRETS_FILE, content: `${changes.text(SECRETS_FILE)}\n${lines}` }] : [];
    const unsaved = [...changes.files.values(), ...ofSecrets];
    last = { version, lines, workspace: await openWorkspace({ ...options, unsaved }) };
    return last.workspace;
  };
}

export async function openImport(opened: Workspace, options: ImportChoices): Promise<ImportContext> {
  // Builds are kept for as long as their project is. With a copy, those of the old sources go once the plan is made.
  const workspace = { ...opened, project: { ...opened.project } };
  const readers = await readersFor(workspace, namedTargets(workspace, options.targets));
  const folders = await homeFoldersOf(workspace);
  const { records, disk } = folders
    ? globalView(workspace, folders, readers)
    : { records: readProjectRecords(workspace), disk: readDisk(workspace.fs, workspace.root) };
  const applied = appliedTargets(records).filter((id) => workspace.catalog.names.has(id));
  const changes = new SourceChanges(opened);
  const opening = {
    ...options,
    config: folders ? undefined : workspace.root,
    varFile: workspace.varFile,
    withoutPersonal: true,
  };
  const reopen = reopener(workspace, opening, changes);
  return {
    workspace,
    options,
    readers,
    folders,
    records,
    disk,
    isIgnored: folders ? () => true : keptOutOfGit(workspace, workspace.root),
    into: options.into === undefined ? [] : sourcesNamed(options.into, workspace),
    inUse: unique([...listedTargets(workspace), ...applied]),
    changes,
    reopen,
    compile: async (target) =>
      compileApplied(await reopen(), target, { ...opening, unsaved: [...changes.files.values()], orBaseline: true }),
  };
}

export const isAskedFor = ({ only }: ImportChoices, { kind, name }: ImportItem): boolean =>
  !only || [true, name].includes(getOwn(only, kind) ?? false);
