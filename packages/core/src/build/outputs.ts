import type { Claim, FileOutput, Output, OutputSurface, SharedFormat } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { isSameContent } from "../manifest/source-file.js";
import { mergeDeep } from "../project/merge.js";
import { canonical, groupBy, memoize, unique } from "../util/collections.js";
import { folderOf, foldersOf, outputPathFault } from "../util/paths.js";

/** An output with the targets that need it. */
export interface TargetOutput {
  output: Output;
  targets: string[];
  /** The source file, where the output comes from no resource. */
  source?: string;
}

interface Provenance {
  surface: OutputSurface;
  targets: string[];
  /** The source files. */
  sources: string[];
  needs?: string;
}

export type BuiltFile = Omit<FileOutput, "from" | "otherwise"> & Provenance;
export type BuiltClaim = Claim & Provenance;

/** A JSON or TOML file of which xcaf owns some keys. */
export interface BuiltSharedFile {
  path: string;
  format: SharedFormat;
  seed: Record<string, unknown>;
  claims: BuiltClaim[];
  leftOut?: BuiltClaim[];
}

export function sourcesOf({ output: { from }, source }: TargetOutput): string[] {
  if (source) return [source];
  return unique(from.length === 1 && from[0] ? from[0].origin.files : from.flatMap(({ origin }) => origin.files));
}

const provenanceOf = (owned: TargetOutput): Provenance => ({
  surface: owned.output.surface,
  targets: [...owned.targets].sort(),
  sources: sourcesOf(owned),
  needs: owned.output.needs,
});

const united = <T extends Provenance>(first: T, second: Provenance): T => ({
  ...first,
  targets: unique([...first.targets, ...second.targets]).sort(),
  sources: unique([...first.sources, ...second.sources]),
  needs: first.needs ?? second.needs,
});

function collision(place: string, first: Provenance, second: Provenance): Diagnostic {
  const nameOf = ({ sources, targets }: Provenance) => `${sources[0] ?? "the relay"} (for ${targets.join(", ")})`;
  const file = second.sources[0] ?? first.sources[0];
  return buildProblems.OUTPUT_COLLISION(file ? { file } : undefined, place, nameOf(first), nameOf(second));
}

function mergeClaims(path: string, claims: BuiltClaim[], report: Diagnostic[]): BuiltClaim[] {
  const merged = new Map<string, BuiltClaim>();
  for (const claim of claims) {
    const id = canonical(claim.entry ? [claim.key, claim.value] : claim.key);
    const earlier = merged.get(id);
    // Two targets may each add keys of their own to one map, as long as they differ on none.
    const value = earlier ? mergeDeep(earlier.value, claim.value) : claim.value;
    if (earlier && canonical(value) !== canonical(mergeDeep(claim.value, earlier.value))) {
      report.push(collision(`"${claim.key.join(".")}" in ${path}`, earlier, claim));
    }
    merged.set(id, earlier ? { ...united(earlier, claim), value } : claim);
  }
  for (const claim of merged.values()) {
    const outer = claim.key.map((_, depth) => merged.get(JSON.stringify(claim.key.slice(0, depth + 1))));
    const whole = outer.find((other) => other && other !== claim);
    if (whole) report.push(collision(`"${whole.key.join(".")}" in ${path}`, whole, claim));
  }
  return [...merged.values()];
}

type SamePath = [TargetOutput, ...TargetOutput[]];

/** Names that differ only in case are one file on some systems, and a file cannot also be a folder. */
function* clashingPaths(byPath: Map<string, SamePath>): Generator<Diagnostic> {
  const folded = new Map<string, TargetOutput>();
  const fold = (path: string) => path.normalize().toLowerCase();
  for (const group of byPath.values()) {
    const owned = group[0];
    const { path } = owned.output;
    const key = fold(path);
    const other = folded.get(key);
    if (other)
      yield collision(
        `${path}, which differs from ${other.output.path} only in case`,
        provenanceOf(other),
        provenanceOf(owned),
      );
    folded.set(key, owned);
  }
  const filesAmong = memoize((folder) =>
    [folder, ...foldersOf(folder)].flatMap((path) => (path && folded.get(path)) || []),
  );
  for (const [path, owned] of folded) {
    for (const other of filesAmong(folderOf(path)))
      yield collision(`${other.output.path}, as a file or a folder`, provenanceOf(other), provenanceOf(owned));
  }
}

/** Joins the outputs of all targets. Two that reach one file or key must agree. */
export function mergeOutputs(
  all: TargetOutput[],
  report: Diagnostic[],
): { files: BuiltFile[]; sharedFiles: BuiltSharedFile[] } {
  const groups = groupBy(all, ({ output }) => output.path);
  const byPath = new Map([...groups.keys()].sort().map((path) => [path, groups.get(path) as SamePath]));
  report.push(...clashingPaths(byPath));
  const files: BuiltFile[] = [];
  const sharedFiles: BuiltSharedFile[] = [];
  for (const group of byPath.values()) {
    const first = group[0];
    const { path } = first.output;
    const fault = outputPathFault(path);
    if (fault) {
      const [file] = sourcesOf(first);
      report.push(manifestProblems.PATH_UNSAFE(file ? { file } : undefined, path, fault));
    }
    const agrees = ({ output }: TargetOutput) =>
      "claims" in output
        ? "claims" in first.output
        : "content" in first.output && isSameContent(output.content, first.output.content);
    const rival = group.find((owned) => owned !== first && !agrees(owned));
    if (rival) report.push(collision(path, provenanceOf(first), provenanceOf(rival)));

    if ("content" in first.output) {
      const { content, executable, editable } = first.output;
      const file = Object.assign({ path, content, executable, editable }, provenanceOf(first));
      files.push(group.slice(1).map(provenanceOf).reduce<BuiltFile>(united, file));
      continue;
    }
    const parts = group.flatMap((owned) =>
      "claims" in owned.output ? [{ ...owned.output, by: provenanceOf(owned) }] : [],
    );
    const claims = parts.flatMap((part) => part.claims.map((claim) => ({ ...claim, ...part.by })));
    const seed = Object.assign({}, ...parts.map((part) => part.seed));
    const format = parts.some((part) => part.format === "json") ? "json" : first.output.format;
    const leftOut = parts.flatMap((part) => (part.leftOut ?? []).map((claim) => ({ ...claim, ...part.by })));
    sharedFiles.push({ path, format, seed, claims: mergeClaims(path, claims, report), ...(leftOut[0] && { leftOut }) });
  }
  return { files, sharedFiles };
}
