import type { LeftAlone } from "@xcaf/core";
import { getOwn, groupBy, type LinkedFile, uniqueBy } from "@xcaf/core/internal";
import { allBuilds, type VariationBuild } from "../build/all-builds.js";
import type { CompiledTarget } from "../build/compile-target.js";
import { outputsOnDisk } from "../build/other-blueprints.js";
import { Past } from "../build/past.js";
import { isInAny, packFoldersIn } from "../packs/folder.js";
import { contentsOf, identify } from "../plan/identify.js";
import type { Rendition } from "../plan/match.js";
import type { Ownership } from "../records/formats.js";
import { lastApply, localStates } from "../records/history.js";
import { ownershipInSum } from "../records/read.js";
import { writtenByXcaffold } from "../records/xcaffold.js";
import { knownBlueprint } from "../sources/personal.js";
import { filesOfOthers, rivalsOfOthers } from "./blueprints.js";
import { type ImportContext, readersFor } from "./context.js";
import { findRuntimeFiles, type RuntimeFiles, sameFileFinder } from "./find.js";
import { findGlobalFiles } from "./find-global.js";
import { caseTwins } from "./names.js";
import { asPersonal, asPersonalEdit, personalTest } from "./personal.js";
import { strayOutputs } from "./strays.js";

/** A whole output on disk that no record describes. */
export interface EditedOutput extends LinkedFile {
  content: Buffer;
  /** What a build or a record says belongs there. */
  output: Rendition;
}

/** The runtimes' files, sorted by who wrote them. */
export interface Survey {
  found: RuntimeFiles;
  byPath: Map<string, LinkedFile>;
  /** What the sources give each target in use, before the import. */
  compiled: Map<string, CompiledTarget>;
  /** The applied build, and then every other that the sources give. */
  builds: VariationBuild[];
  /** Every record of what xcaf or xcaffold wrote, this machine's first. */
  ownership: Ownership[];
  /** What is on disk of each other build, with no record. */
  recognized: { of: VariationBuild; outputs: Ownership }[];
  past: Past;
  /** The paths of whole files that xcaf or xcaffold wrote, or that the sources give. */
  ours: Set<string>;
  edited: EditedOutput[];
  /** Files that are not imported. Those `inTheWay` would stop an apply. */
  passedOver: LeftAlone[];
  inTheWay: LeftAlone[];
  /** The rest, which are there to be imported. */
  handWritten: LinkedFile[];
}

/** A new file that holds only other tools' blocks is what a switch has left of an output. */
const holdsOnlyBlocks = ({ path, content }: LinkedFile) =>
  content.length > 0 && contentsOf(path, Buffer.from(content), {}).own.length === 0;

function editedOutputs(
  paths: Set<string>,
  builds: VariationBuild[],
  ownership: Ownership[],
  context: ImportContext,
): EditedOutput[] {
  const { disk, readers, isIgnored } = context;
  const built = groupBy(
    builds.flatMap(({ build }) => build.files),
    ({ path }) => path,
  );
  const outputs = [...paths].flatMap((path): EditedOutput[] => {
    const { real, bytes } = disk.inspect(path);
    const records = ownership.flatMap(({ files }) => [path, real].flatMap((each) => getOwn(files, each) ?? []));
    const output = built.get(path)?.[0] ?? (records[0] && { ...records[0], path, content: "", sources: [] });
    const isRead = readers.some(({ adapter }) => output?.targets.includes(adapter.id));
    if (!bytes || !output || !isRead || output.editable || identify(path, bytes, records)) return [];
    const file = { path, real, content: bytes, output, isIgnored: isIgnored(real) };
    return holdsOnlyBlocks(file) ? [] : [file];
  });
  return uniqueBy(outputs, ({ path, real = path }) => real);
}

export async function surveyFiles(context: ImportContext): Promise<Survey> {
  const { workspace, readers, folders, records, disk, inUse, into, isIgnored, compile } = context;
  const { fs, root, project } = workspace;
  const hasSources = workspace.sources.some(({ path }) => path.endsWith(".xcaf"));
  const isPersonal = personalTest(context);
  const all = folders
    ? findGlobalFiles(fs, folders, readers, await readersFor(workspace, []))
    : findRuntimeFiles(fs, root, readers, isIgnored);
  const found = { ...all, files: all.files.filter((file) => !isPersonal(file)) };
  const compiled = new Map<string, CompiledTarget>();
  for (const id of hasSources ? inUse : []) compiled.set(id, await compile(id));

  const { blueprint: last, switching, varFile } = lastApply(records, inUse);
  const blueprint = knownBlueprint(workspace, last);
  const flags = {
    targets: inUse,
    blueprint: project.blueprints.has(blueprint ?? "") ? blueprint : undefined,
    switching,
    varFile,
  };
  const builds = compiled.size > 0 ? await allBuilds(workspace, records, flags) : [];
  const adapters = readers.map(({ adapter }) => adapter);
  const ownership = [
    ...localStates(records),
    ...ownershipInSum(records.storedSum),
    ...writtenByXcaffold(workspace, root, adapters),
  ];
  const [applied, ...others] = builds;
  const isStateless = Object.keys(records.state.targets).length === 0;
  const view = applied && { wanted: applied.build, disk, records: ownership, isStateless };
  const recognized = view ? others.map((of) => ({ of, outputs: outputsOnDisk(of.build, view) })) : [];

  const isChosen = ({ sources }: { sources: string[] }) => sources.some((source) => into.includes(source));
  const ours = new Set([
    ...[...ownership, ...recognized.map(({ outputs }) => outputs)].flatMap(({ files }) => Object.keys(files)),
    ...[...compiled.values()].flatMap(({ build }) => build.files.map(({ path }) => path)),
    ...builds.flatMap(({ build }) => build.files.filter(isChosen).map(({ path }) => path)),
  ]);
  const ourCopyOf = sameFileFinder(found.files, ours);
  const packFolders = packFoldersIn(fs, root, project.manifest.packs);
  // Outputs may lie in a folder pack. All else there is the pack's.
  const isPacks = (file: LinkedFile) => isInAny(packFolders, file.real ?? file.path) && !ourCopyOf(file);
  found.files = found.files.filter((file) => !isPacks(file));
  const unrecorded = found.files.filter((file) => !ourCopyOf(file));
  const past = new Past(workspace, records, disk, flags);
  const edited = editedOutputs(ours, builds, ownership, context);
  const inTheWay = [...rivalsOfOthers(others, unrecorded), ...edited.filter(isPersonal).map(asPersonalEdit)];
  const passedOver = [
    ...all.files.filter((file) => isPersonal(file) && !ours.has(file.path)).map(asPersonal),
    ...filesOfOthers(recognized, disk),
    ...caseTwins(unrecorded, ours),
    ...strayOutputs(unrecorded, builds, past, context),
    ...(hasSources ? unrecorded.filter(holdsOnlyBlocks) : []).map(({ path }) => ({
      path,
      why: "it holds only other tools' marked blocks",
    })),
  ];
  const skipped = new Set([...passedOver, ...inTheWay].map(({ path }) => path));
  return {
    found,
    byPath: new Map(found.files.map((file) => [file.path, file])),
    compiled,
    builds,
    ownership,
    recognized,
    past,
    ours,
    edited: edited.filter((file) => !isPersonal(file)),
    passedOver,
    inTheWay,
    handWritten: unrecorded.filter(({ path }) => !skipped.has(path)),
  };
}
