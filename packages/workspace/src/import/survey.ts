import type { Build, LeftAlone } from "@xcaf/core";
import type { LinkedFile } from "@xcaf/core/internal";
import type { CompiledTarget } from "../build/compile-target.js";
import type { Ownership } from "../records/formats.js";
import { writtenByXcaffold } from "../records/xcaffold.js";
import { buildsOfBlueprints, filesOfOthers } from "./blueprints.js";
import type { ImportContext } from "./context.js";
import { findRuntimeFiles, type RuntimeFiles, sameFileFinder } from "./find.js";

/** The runtimes' files, sorted by who wrote them. */
export interface Survey {
  found: RuntimeFiles;
  byPath: Map<string, LinkedFile>;
  /** What the sources give each target in use, before the import. */
  compiled: Map<string, CompiledTarget>;
  /** Every record of what xcaf or xcaffold wrote. */
  ownership: Ownership[];
  /** The paths of whole files that they wrote, or that the sources give. */
  ours: Set<string>;
  blueprintBuilds: Build[];
  /** Files that a blueprint other than the applied one writes. */
  ofOtherBlueprints: LeftAlone[];
  /** The rest, which are there to be imported. */
  handWritten: LinkedFile[];
}

export async function surveyFiles({
  workspace,
  options,
  readers,
  records,
  inUse,
  compile,
}: ImportContext): Promise<Survey> {
  const { fs, root } = workspace;
  const found = findRuntimeFiles(fs, root, readers);
  const compiled = new Map<string, CompiledTarget>();
  for (const id of workspace.sourceCount > 0 ? inUse : []) compiled.set(id, await compile(id));
  const adapters = readers.map(({ adapter }) => adapter);
  const ownership = [
    records.state,
    ...(records.sum ? [records.sum] : []),
    ...writtenByXcaffold(workspace, root, adapters),
  ];
  const ours = new Set([
    ...ownership.flatMap(({ files }) => Object.keys(files)),
    ...[...compiled.values()].flatMap(({ build }) => build.files.map(({ path }) => path)),
  ]);
  const ourCopyOf = sameFileFinder(found.files, ours);
  const unrecorded = found.files.filter((file) => !ourCopyOf(file));
  const blueprintBuilds =
    inUse[0] && unrecorded.length > 0 ? await buildsOfBlueprints(workspace, inUse[0], options) : [];
  const ofOtherBlueprints = filesOfOthers(blueprintBuilds, unrecorded);
  return {
    found,
    byPath: new Map(found.files.map((file) => [file.path, file])),
    compiled,
    ownership,
    ours,
    blueprintBuilds,
    ofOtherBlueprints,
    handWritten: unrecorded.filter((file) => !ofOtherBlueprints.some(({ path }) => path === file.path)),
  };
}
