import {
  gather,
  type Imported,
  type ImportItem,
  importItems,
  inventory,
  pathsOf,
  resourcesIn,
  type SecretVariable,
  secretsOf,
  sortBy,
  unique,
  uniqueBy,
} from "@xcaf/core/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import type { Workspace } from "../sources/open.js";
import { withoutBlankSettings } from "./blank-settings.js";
import { renderingsOf } from "./candidates.js";
import { type ImportChoices, type ImportContext, isAskedFor, openImport } from "./context.js";
import { commentsToCarry } from "./edits.js";
import { reconcileFiles } from "./file-edits.js";
import { carriedByRealPaths, ignoreGlobalRecords, moverFor } from "./global.js";
import { withoutIgnoredCopies, withoutSecretCopies } from "./ignored.js";
import { settleLeftovers } from "./leftovers.js";
import { fitNewBlocks } from "./new-blocks.js";
import { addToBlueprints, classifyItem, type Findings } from "./new-resources.js";
import { addComments } from "./patch.js";
import { Reconciler } from "./reconcile.js";
import { isReferredTo, saveSecrets, secretNames } from "./secrets.js";
import { importable, reconcileShared } from "./shared-edits.js";
import { type SharedOutput, sharedOutputOf } from "./shared-origin.js";
import { type Survey, surveyFiles } from "./survey.js";
import { addTargets, hasOnlyInstructions, keepFromTarget, markOwnOnly } from "./targets.js";
import { unsharedGuards } from "./unshared-guards.js";

type Gathered = ReturnType<typeof gather>;

interface ProjectTargets {
  targets: string[];
  /** Those that are listed as `NAME:own`. */
  ownOnly: string[];
  compiled: Map<string, CompiledTarget>;
}

/**
 * Reads the files that xcaf did not write. In a shared file, what it wrote from earlier sources is not there to import.
 */
function gatherFiles(context: ImportContext, survey: Survey, shared: SharedOutput[]): Gathered {
  const { readers, options, inUse, workspace, folders } = context;
  const current = new Map(shared.map((output) => [output.file.path, importable(output, workspace.project)]));
  const files = survey.handWritten.map((file) => current.get(file.path) ?? file);
  const all = gather(readers, files, Boolean(options.targets?.length), inUse);
  const gathered = survey.builds.length > 0 ? withoutBlankSettings(all) : all;
  if (options.includeIgnored) return gathered;
  return folders ? withoutSecretCopies(gathered) : withoutIgnoredCopies(gathered, survey.byPath);
}

/** Lists each runtime that has something to import among the project's targets. */
async function addNewTargets(context: ImportContext, survey: Survey, gathered: Gathered): Promise<ProjectTargets> {
  const { workspace, options, inUse, changes, compile } = context;
  const hasItems = (id: string) => gathered.items.some((item) => item.target === id && isAskedFor(options, item));
  const added = gathered.targets.filter((id) => !inUse.includes(id) && hasItems(id));
  const targets = [...inUse, ...added];
  const compiled = new Map(survey.compiled);
  if (added.length > 0) addTargets(workspace, targets, changes);
  const existing = [...compiled.values()].flatMap(({ selection }) => resourcesIn(selection));
  const ownOnly = [...workspace.project.ownOnly];
  const hasSources = workspace.sources.some(({ path }) => path.endsWith(".xcaf"));
  for (const id of added) {
    const isOwnOnly = workspace.scope === "project" && hasOnlyInstructions(id, gathered.items, existing);
    if (hasSources)
      keepFromTarget(await compile(id), { files: survey.byPath, items: gathered.items }, isOwnOnly, changes);
    if (isOwnOnly) {
      ownOnly.push(id);
      markOwnOnly(workspace, id, changes);
    }
    if (hasSources) compiled.set(id, await compile(id));
  }
  return { targets, ownOnly, compiled };
}

/** `<kind> <name>` of each resource that the project already has, and `var <name>` of each secret. */
function takenNames({ workspace: { project, catalog }, inUse, changes }: ImportContext): string[] {
  const { listed } = inventory(project, { target: inUse[0], targetNames: catalog.names });
  return [...listed.map(({ kind, name }) => `${kind} ${name}`), ...secretNames(changes).map((name) => `var ${name}`)];
}

/** Brings edits of generated files back to their sources. */
async function carryEditsBack(
  context: ImportContext,
  survey: Survey,
  shared: SharedOutput[],
  taken: string[],
): Promise<Reconciler> {
  const reconciler = new Reconciler(context, taken);
  if (context.options.only) return reconciler;
  await reconcileFiles(await renderingsOf(survey.edited, survey, context), reconciler);
  for (const output of shared) for (const reader of context.readers) await reconcileShared(output, reader, reconciler);
  return reconciler;
}

function writeNewSources(
  context: ImportContext,
  survey: Survey,
  items: ImportItem[],
  project: { targets: string[]; ownOnly: string[]; taken: string[]; knownSecrets: SecretVariable[] },
): Imported {
  const { readers, changes, workspace } = context;
  const imported = importItems({
    sources: readers,
    scope: workspace.scope,
    items,
    files: survey.found.files,
    ...project,
  });
  fitNewBlocks(imported, context);
  for (const file of imported.files) changes.add(file);
  // A comment in a shared file stays there. One in a header would go when xcaf next writes the file.
  for (const { kind, source, from } of imported.resources) {
    const files = ["agent", "skill", "command", "rule"].includes(kind)
      ? from.flatMap((path) => survey.byPath.get(path) ?? [])
      : [];
    const comments = unique(files.flatMap(commentsToCarry));
    if (comments.length > 0) changes.edit(source, (text) => addComments(text, 1, comments));
  }
  return imported;
}

const outputPaths = ({ compiled }: ProjectTargets) =>
  [...compiled.values()].flatMap(({ build }) => [...build.files, ...build.sharedFiles].map(({ path }) => path));

/** Works out every change to the sources, one stage after another. It writes nothing. */
export async function planImport(workspace: Workspace, options: ImportChoices) {
  const context = await openImport(workspace, options);
  const { readers, folders, changes, reopen, isIgnored } = context;
  const isFiltered = options.only !== undefined;

  // 1. Find the runtimes' files, and read those that xcaf did not write.
  const survey = await surveyFiles(context);
  const shared = survey.handWritten.flatMap((file) => sharedOutputOf(file, survey, context) ?? []);
  const gathered = gatherFiles(context, survey, shared);

  // 2. Update the sources that are there.
  const project = await addNewTargets(context, survey, gathered);
  const { targets, ownOnly } = project;
  const taken = takenNames(context);
  const { result: edits, secrets: store } = await carryEditsBack(context, survey, shared, taken);
  const editSecrets = store.secrets.filter((secret) => isReferredTo(secret, changes, workspace));

  // 3. Write sources for what has none.
  const findings: Findings = { ...project, ...edits, builds: survey.builds };
  const states = gathered.items.map((item) => classifyItem(item, findings, context));
  const newItems = states.flatMap((state) => (state.kind === "new" ? [state.item] : []));
  const imported = writeNewSources(context, survey, newItems, {
    targets,
    ownOnly,
    taken: [...taken, ...editSecrets.map(({ variable }) => `var ${variable}`)],
    knownSecrets: [...secretsOf(workspace.project), ...editSecrets],
  });
  const secretWarnings = saveSecrets([...editSecrets, ...imported.secrets], changes);
  await addToBlueprints(imported, findings, context);

  // 4. Account for every other file.
  const { found, ours } = survey;
  const built = [
    ...outputPaths(project),
    ...shared.map(({ file }) => file.path).filter((path) => edits.reconciled.some((id) => id.startsWith(`${path} `))),
  ];
  const rest = settleLeftovers(
    { sources: readers, targets, found, gathered, imported, ours, built, isFiltered },
    changes,
  );
  const unresolved = [
    ...survey.inTheWay,
    ...edits.leftAlone,
    ...states.flatMap((state) => (state.kind === "other-blueprint" ? [state.leftAlone] : [])),
  ];
  const leftAlone = uniqueBy(
    [...unresolved, ...edits.mentioned, ...survey.passedOver, ...rest.leftAlone],
    ({ path }) => path,
  );
  const read = [...imported.items.flatMap(pathsOf), ...edits.carried, ...rest.passedThrough.map(({ path }) => path)];
  const ofTargets = [
    ...ownOnly
      .filter((id) => !workspace.project.ownOnly.includes(id))
      .map((id) => workspaceProblems.TARGET_OWN_ONLY({ file: "project.xcaf" }, id)),
    ...unsharedGuards(
      imported,
      targets.filter((id) => !ownOnly.includes(id)),
    ),
  ];
  const stubs = found.stubs.map(([path, to]) => workspaceProblems.LINK_AS_TEXT({ file: path }, path, to));
  const moved = folders && moverFor(folders, readers);
  if (folders && changes.list().length > 0) ignoreGlobalRecords(changes);
  return {
    changes,
    reopen,
    /** At user level: the real path for one in the report. */
    moved,
    carried: moved ? carriedByRealPaths(edits, moved) : edits,
    unresolved,
    report: {
      targets,
      diagnostics: [...stubs, ...secretWarnings, ...rest.diagnostics, ...ofTargets],
      passedThrough: rest.passedThrough,
      resources: imported.resources,
      updated: unique(edits.carried),
      ignored: unique(read)
        .filter((path) => !folders && isIgnored(survey.byPath.get(path)?.real ?? path))
        .sort(),
      leftAlone: sortBy(leftAlone, ({ path }) => path),
    },
  };
}
