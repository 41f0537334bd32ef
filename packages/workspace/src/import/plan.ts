import type { Diagnostic, SourceFile } from "@xcaf/core";
import {
  fileNameOf,
  gather,
  type Imported,
  type Item,
  importItems,
  inventory,
  own,
  SECRETS_FILE,
  type Secret,
  type Source,
  secretKeeper,
  secretLines,
  sortBy,
  unique,
  uniqueBy,
} from "@xcaf/core/internal";
import { type Compiled, compileApplied } from "../commands/applied.js";
import { appliedTargets } from "../commands/prepare.js";
import { listedTargets, loadAdapters, namedTargets } from "../commands/targets.js";
import { readDisk } from "../disk.js";
import type { WorkspaceOptions } from "../host.js";
import { Stop, workspaceProblems } from "../problems.js";
import { readRecords, recordPaths } from "../records/read.js";
import { writtenByXcaffold } from "../records/xcaffold.js";
import { openWorkspace, type Workspace } from "../sources/open.js";
import { addToBlueprints, buildsOfBlueprints, filesOfOthers, serverOfOthers } from "./blueprints.js";
import { findRuntimeFiles, twinFinder } from "./find.js";
import { settleLeftovers } from "./leftovers.js";
import { type Reconciled, reconcile, strandedEdits } from "./reconcile.js";
import { SourceChanges } from "./sources.js";
import { addTargets, keepFromTarget } from "./targets.js";

export interface ImportChoices extends Omit<WorkspaceOptions, "global"> {
  /** Left out, those whose files are there. */
  targets?: string[];
  /** Only these kinds: all of one, or the one with this name. No file is then passed through. */
  only?: Partial<Record<Item["kind"], string | true>>;
}

async function sourcesFor(workspace: Workspace, named: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  // In the catalog's order, which says who gets a file that several runtimes read.
  for (const id of named.length > 0 ? named : unique(workspace.catalog.names.values())) {
    const [adapter] = await loadAdapters(workspace, [id]);
    if (adapter?.reader) sources.push({ adapter, reader: (await adapter.reader()).default });
    else if (named.length > 0) throw new Stop(workspaceProblems.IMPORT_UNSUPPORTED(undefined, id));
  }
  return sources;
}

function keepSecrets(secrets: Secret[], changes: SourceChanges): Diagnostic[] {
  const append = (path: string, lines: string) => changes.edit(path, (text) => text.replace(/[^\n]$/, "$&\n") + lines);
  if (secrets.length > 0) append(SECRETS_FILE, secretLines(secrets));
  const name = fileNameOf(SECRETS_FILE);
  if (secrets.length > 0 && !changes.text("xcaf/.gitignore").split(/\r?\n/).includes(name))
    append("xcaf/.gitignore", `${name}\n`);
  return secrets.map(({ path, variable }) => workspaceProblems.SECRET_MOVED({ file: path }, variable, SECRETS_FILE));
}

/** The new settings block adds to one that is there, and so needs a folder of its own. */
function relocate({ files, resources }: Imported, changes: SourceChanges): void {
  const settings = resources.find(({ kind }) => kind === "settings");
  if (!settings || !changes.has(settings.source)) return;
  const moved = (path: string) =>
    path.replace(/^xcaf\/settings\/default\//, `xcaf/settings/${settings.targets.join("-")}/`);
  for (const file of files) file.path = moved(file.path);
  settings.source = moved(settings.source);
}

/** Works out every change to the sources. It writes nothing. */
export async function planImport(workspace: Workspace, options: ImportChoices) {
  const { fs, root, project, catalog } = workspace;
  const { only } = options;
  const named = namedTargets(workspace, options.targets);
  const sources = await sourcesFor(workspace, named);
  const records = readRecords(readDisk(fs, root), recordPaths(root, root));
  const inUse = unique([...listedTargets(workspace), ...appliedTargets(records).filter((id) => catalog.names.has(id))]);
  const changes = new SourceChanges(workspace);
  const staged = (...more: SourceFile[]) => ({
    ...options,
    config: root,
    overlay: [...changes.files.values(), ...more],
  });
  const reopen = () => openWorkspace(staged());
  const compileFor = async (target: string, ...more: SourceFile[]) => {
    const opening = staged(...more);
    return compileApplied(await openWorkspace(opening), target, { ...opening, orBaseline: true });
  };
  const hasSources = workspace.sourceCount > 0;

  const found = findRuntimeFiles(fs, root, sources);
  const byPath = new Map(found.files.map((file) => [file.path, file]));
  const compiled = new Map<string, Compiled>();
  for (const id of hasSources ? inUse : []) compiled.set(id, await compileFor(id));
  const legacy = writtenByXcaffold(
    workspace,
    root,
    sources.map(({ adapter }) => adapter),
  );
  const ownership = [records.state, ...(records.sum ? [records.sum] : []), ...legacy];
  const ours = new Set([
    ...ownership.flatMap(({ files }) => Object.keys(files)),
    ...[...compiled.values()].flatMap(({ build }) => build.files.map(({ path }) => path)),
  ]);
  const ourTwinOf = twinFinder(found.files, ours);
  const foreign = found.files.filter((file) => !ourTwinOf(file));
  const others = inUse[0] && foreign.length > 0 ? await buildsOfBlueprints(workspace, inUse[0], options) : [];
  const ofOthers = filesOfOthers(others, foreign);
  const gathered = gather(
    sources,
    foreign.filter((file) => !ofOthers.some(({ path }) => path === file.path)),
    named.length > 0,
    inUse,
  );
  const isWanted = ({ kind, name }: Item) => !only || [true, name].includes(own(only, kind) ?? false);
  const added = gathered.targets.filter(
    (id) => !inUse.includes(id) && gathered.items.some((item) => item.target === id && isWanted(item)),
  );
  const targets = [...inUse, ...added];
  if (added.length > 0) addTargets(workspace, targets, changes);
  for (const id of hasSources ? added : []) {
    keepFromTarget(await compileFor(id), byPath, changes);
    compiled.set(id, await compileFor(id));
  }

  const { listed } = inventory(project, { target: inUse[0], targetNames: catalog.names });
  const variables = changes.text(SECRETS_FILE).match(/^[\w-]+/gm) ?? [];
  const taken = [...listed.map(({ kind, name }) => `${kind} ${name}`), ...variables.map((name) => `var ${name}`)];
  const secrets: Secret[] = [];
  const edits: Reconciled = { carried: [], leftAlone: ofOthers, newParts: [] };
  for (const source of only ? [] : sources) {
    const { id } = source.adapter;
    if (!compiled.has(id)) continue;
    const editing = {
      source,
      compiled: compiled.get(id) as Compiled,
      changes,
      taken,
      hide: secretKeeper(secrets, variables),
    };
    const withSecrets = () =>
      compileFor(id, { path: SECRETS_FILE, content: `${changes.text(SECRETS_FILE)}\n${secretLines(secrets)}` });
    await reconcile(editing, byPath, own(records.state.targets, id) ? records.state : records.sum, withSecrets, edits);
  }

  const isBuilt = ({ target, path, kind, name, part }: Item) => {
    const { files = [], sharedFiles = [] } = compiled.get(target)?.build ?? {};
    if (!part) return files.some((file) => file.path === path);
    const claims =
      sharedFiles.find((file) => file.path === path)?.claims.filter((claim) => claim.targets.includes(target)) ?? [];
    if (only) return claims.some(({ key, surface }) => (kind === "mcp" ? key[1] === name : surface === kind));
    return claims.length > 0 && !edits.newParts.includes(`${path} ${kind === "mcp" ? `mcp ${name}` : kind}`);
  };
  const fresh: Item[] = [];
  for (const item of gathered.items.filter((each) => targets.includes(each.target) && !isBuilt(each))) {
    const left = serverOfOthers(others, item);
    if (left) edits.leftAlone.push(left);
    else fresh.push(item);
  }
  const takenNow = [...taken, ...secrets.map(({ variable }) => `var ${variable}`)];
  const imported = importItems({
    sources,
    items: fresh.filter(isWanted),
    files: found.files,
    targets,
    taken: takenNow,
  });
  relocate(imported, changes);
  for (const file of imported.files) changes.add(file);
  const used = secrets.filter(({ variable }) =>
    [...changes.files.keys()].some((path) => changes.text(path).includes(`{var.${variable}}`)),
  );
  const diagnostics = keepSecrets([...used, ...imported.secrets], changes);
  const inForce = [
    project.manifest["default-blueprint"],
    ...[...compiled.values()].map(({ build }) => build.blueprint),
  ];
  if (imported.resources.length > 0 && inForce.some(Boolean))
    addToBlueprints((await reopen()).project, inForce, imported.resources, changes);

  const built = [...compiled.values()].flatMap(({ build }) =>
    [...build.files, ...build.sharedFiles].map(({ path }) => path),
  );
  if (!only) edits.leftAlone.push(...strandedEdits(found.files, ownership, built));
  const rest = settleLeftovers(
    { sources, targets, found, gathered, imported, ours, built, isFiltered: !!only },
    changes,
  );
  return {
    changes,
    reopen,
    targets,
    diagnostics: [...diagnostics, ...rest.diagnostics],
    passedThrough: rest.passedThrough,
    resources: imported.resources,
    updated: unique(edits.carried),
    unresolved: unique(edits.leftAlone.map(({ path }) => path)),
    leftAlone: sortBy(
      uniqueBy([...edits.leftAlone, ...rest.leftAlone], ({ path }) => path),
      ({ path }) => path,
    ),
  };
}
