import {
  gather,
  type Imported,
  type ImportItem,
  importItems,
  inventory,
  type Secret,
  SecretStore,
  sortBy,
  unique,
  uniqueBy,
} from "@xcaf/core/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import { currentRecord } from "../records/history.js";
import type { Workspace } from "../sources/open.js";
import { type ImportChoices, type ImportContext, isAskedFor, openImport } from "./context.js";
import { settleLeftovers } from "./leftovers.js";
import { addToBlueprints, classifyItem, type Findings, moveSettingsAside } from "./new-resources.js";
import { editsWithoutSource, type Reconciled, reconcile } from "./reconcile.js";
import { isReferredTo, saveSecrets, secretNames } from "./secrets.js";
import { type Survey, surveyFiles } from "./survey.js";
import { addTargets, keepFromTarget } from "./targets.js";

type Gathered = ReturnType<typeof gather>;

interface ProjectTargets {
  targets: string[];
  compiled: Map<string, CompiledTarget>;
}

interface CarriedEdits extends Reconciled {
  secrets: Secret[];
}

/** Lists each runtime that has something to import among the project's targets. */
async function addNewTargets(context: ImportContext, survey: Survey, gathered: Gathered): Promise<ProjectTargets> {
  const { workspace, options, inUse, changes, compile } = context;
  const hasItems = (id: string) => gathered.items.some((item) => item.target === id && isAskedFor(options, item));
  const added = gathered.targets.filter((id) => !inUse.includes(id) && hasItems(id));
  const targets = [...inUse, ...added];
  const compiled = new Map(survey.compiled);
  if (added.length > 0) addTargets(workspace, targets, changes);
  for (const id of workspace.sourceCount > 0 ? added : []) {
    keepFromTarget(await compile(id), survey.byPath, changes);
    compiled.set(id, await compile(id));
  }
  return { targets, compiled };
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
  { compiled }: ProjectTargets,
  taken: string[],
): Promise<CarriedEdits> {
  const { options, readers, records, changes, compile } = context;
  const store = new SecretStore(secretNames(changes));
  const edits: CarriedEdits = { carried: [], leftAlone: [], newParts: [], secrets: store.secrets };
  const secretsFile = () => ({
    path: SecretStore.FILE,
    content: `${changes.text(SecretStore.FILE)}\n${SecretStore.linesFor(store.secrets)}`,
  });
  for (const source of options.only ? [] : readers) {
    const { id } = source.adapter;
    const before = compiled.get(id);
    if (!before) continue;
    const editing = { source, compiled: before, changes, taken, secrets: store };
    await reconcile(editing, survey.byPath, currentRecord(records, id), () => compile(id, secretsFile()), edits);
  }
  return edits;
}

function writeNewSources(
  { readers, changes }: ImportContext,
  survey: Survey,
  items: ImportItem[],
  targets: string[],
  taken: string[],
): Imported {
  const imported = importItems({ sources: readers, items, files: survey.found.files, targets, taken });
  moveSettingsAside(imported, changes);
  for (const file of imported.files) changes.add(file);
  return imported;
}

const outputPaths = ({ compiled }: ProjectTargets) =>
  [...compiled.values()].flatMap(({ build }) => [...build.files, ...build.sharedFiles].map(({ path }) => path));

/** Works out every change to the sources, one stage after another. It writes nothing. */
export async function planImport(workspace: Workspace, options: ImportChoices) {
  const context = await openImport(workspace, options);
  const { readers, inUse, changes, reopen } = context;
  const isFiltered = options.only !== undefined;

  // 1. Find the runtimes' files, and read those that xcaf did not write.
  const survey = await surveyFiles(context);
  const gathered = gather(readers, survey.handWritten, Boolean(options.targets?.length), inUse);

  // 2. Update the sources that are there.
  const project = await addNewTargets(context, survey, gathered);
  const { targets } = project;
  const taken = takenNames(context);
  const edits = await carryEditsBack(context, survey, project, taken);

  // 3. Write sources for what has none.
  const findings: Findings = { ...project, blueprintBuilds: survey.blueprintBuilds, newParts: edits.newParts };
  const states = gathered.items.map((item) => classifyItem(item, findings, context));
  const newItems = states.flatMap((state) => (state.kind === "new" ? [state.item] : []));
  const takenNow = [...taken, ...edits.secrets.map(({ variable }) => `var ${variable}`)];
  const imported = writeNewSources(context, survey, newItems, targets, takenNow);
  const secrets = [...edits.secrets.filter((secret) => isReferredTo(secret, changes)), ...imported.secrets];
  const secretWarnings = saveSecrets(secrets, changes);
  await addToBlueprints(imported, findings, context);

  // 4. Account for every other file.
  const { found, ours, ownership } = survey;
  const built = outputPaths(project);
  const rest = settleLeftovers(
    { sources: readers, targets, found, gathered, imported, ours, built, isFiltered },
    changes,
  );
  const unresolved = [
    ...survey.ofOtherBlueprints,
    ...edits.leftAlone,
    ...states.flatMap((state) => (state.kind === "other-blueprint" ? [state.leftAlone] : [])),
    ...(isFiltered ? [] : editsWithoutSource(found.files, ownership, built)),
  ];
  const leftAlone = uniqueBy([...unresolved, ...rest.leftAlone], ({ path }) => path);
  return {
    changes,
    reopen,
    targets,
    diagnostics: [...secretWarnings, ...rest.diagnostics],
    passedThrough: rest.passedThrough,
    resources: imported.resources,
    updated: unique(edits.carried),
    unresolved,
    leftAlone: sortBy(leftAlone, ({ path }) => path),
  };
}
