import type { FoundFile, LeftAlone } from "@xcaf/core";
import {
  type gather,
  groupBy,
  type Imported,
  looksSecret,
  pathsOf,
  type TargetReader,
  uniqueBy,
} from "@xcaf/core/internal";
import { workspaceProblems } from "../diagnostics/problems.js";
import { bufferOf } from "../disk/content.js";
import { type RuntimeFiles, sameFileFinder, unreadKeys } from "./find.js";
import type { SourceChanges } from "./sources.js";

/** What the earlier stages found and imported. */
interface Outcome {
  sources: TargetReader[];
  targets: string[];
  found: RuntimeFiles;
  gathered: ReturnType<typeof gather>;
  imported: Imported;
  /** The whole files that xcaf or xcaffold wrote. */
  ours: Set<string>;
  /** Every path that the earlier sources render to. */
  built: string[];
  /** Only some resources were asked for. */
  isFiltered: boolean;
}

/** Each file that became no resource is passed through or left alone, with the reason. */
export function settleLeftovers(outcome: Outcome, changes: SourceChanges) {
  const { sources, targets, found, gathered, imported, ours, built, isFiltered } = outcome;
  const covered = new Set([...ours, ...built, ...imported.items.flatMap(pathsOf)]);
  const sameFileAs = sameFileFinder(found.files, covered);
  const reasons = new Map([...imported.refused, ...gathered.leftAlone].map(({ path, why }) => [path, why]));
  const unreadable = new Set(gathered.leftAlone.map(({ path }) => path));
  const copied = gathered.ownFiles.filter(
    (file) => !isFiltered && targets.includes(file.target) && !sameFileAs(file) && !unreadable.has(file.path),
  );
  const passedThrough = copied.map(({ path, target, content, executable }) => {
    const folder = sources.find(({ adapter }) => adapter.id === target)?.adapter.layout.folder ?? "";
    const source = `xcaf/provider/${target}${path.slice(folder.length)}`;
    changes.add({ path: source, content, executable });
    return { path, source, why: reasons.get(path) ?? "it is no agent, skill, rule or other resource that xcaf knows" };
  });

  const byPath = new Map(found.files.map((file) => [file.path, file]));
  const copies = groupBy(passedThrough, ({ path }) => path);
  const unread = found.files.filter(({ path }) => !covered.has(path) && !copies.has(path));
  const otherwise = isFiltered ? "it was not asked for" : "no target reads it as a resource";
  const leftAlone: LeftAlone[] = [
    ...unread.map((file) => {
      const same = sameFileAs(file);
      return { path: file.path, why: reasons.get(file.path) ?? (same ? `it is the same file as ${same}` : otherwise) };
    }),
    ...imported.refused.filter(({ path }) => !byPath.has(path)),
    ...found.leftAlone,
    ...unreadKeys(imported.items, byPath).filter(
      ({ path }) => !isFiltered && !built.includes(path.split("#")[0] ?? ""),
    ),
  ];
  const assets = imported.items.flatMap(({ assets = [] }) => assets);
  const mayHoldSecret = ({ path, content }: FoundFile) =>
    (byPath.get(path)?.isIgnored || /\.(jsonc?|toml|ya?ml)$/.test(path)) && looksSecret(`${bufferOf(content)}`);
  const diagnostics = uniqueBy([...copied, ...assets].filter(mayHoldSecret), ({ path }) => path).map(({ path }) =>
    workspaceProblems.SECRET_COPIED({ file: path }, copies.get(path)?.[0].source ?? "the sources"),
  );
  return { passedThrough, leftAlone, diagnostics };
}
