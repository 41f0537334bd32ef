import { type Claim, type Load, labelOf } from "../adapter/contract.js";
import { buildProblems } from "../diagnostics/build.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { hidingFile } from "../layout/loads.js";
import { bytesOf } from "../manifest/source-file.js";
import { describe } from "../model/kinds.js";
import type { Resource } from "../selection/types.js";
import { canonical, groupBy, once, unique } from "../util/collections.js";
import { folderOf, foldersOf } from "../util/paths.js";
import { contentTest } from "./bundles.js";
import type { TargetOutput } from "./outputs.js";
import type { Target } from "./target.js";

type Read = TargetOutput & { load: Load };

const LISTED_SURFACES = ["skill", "agent", "command", "hooks", "mcp"];

function* checkSizes(read: Read[], runtime: string): Generator<Diagnostic> {
  const capped = read
    .filter(({ load }) => load.maxBytes)
    .flatMap(({ output, load }) =>
      "content" in output ? [{ ...output, ...load, path: output.path, bytes: bytesOf(output.content).length }] : [],
    );
  const byFolder = groupBy(capped, ({ path }) => folderOf(path));
  for (const { path, from, bytes, maxBytes = 0, fromInside } of capped) {
    const folders = fromInside ? [...foldersOf(path), ""] : [];
    const above = folders.flatMap((folder) => byFolder.get(folder) ?? []).filter((other) => other.path !== path);
    const total = above.reduce((sum, other) => sum + other.bytes, bytes);
    const what = above.length > 0 ? `${path} and the files above it` : path;
    if (total > maxBytes) yield buildProblems.TEXT_CUT(from[0]?.origin.at(["name"]), runtime, what, total, maxBytes);
  }
}

/** Whether a runtime reads a resource from another target's file in place of its own, or as well. */
function checkCopies(
  id: string,
  resource: Resource,
  copies: Read[],
  mine: TargetOutput[],
  runtime: string,
): Diagnostic[] {
  const ownPaths = new Set(mine.map(({ output }) => output.path));
  const foreign = copies.filter(({ output }) => !ownPaths.has(output.path));
  const isAmongMine = once(() => contentTest(mine));
  const isOwnContent = ({ output }: Read) => "content" in output && isAmongMine()(output.content);
  const leak = mine.length > 0 ? foreign.find((copy) => copy.load.wins && !isOwnContent(copy)) : foreign[0];
  if (!leak && foreign.every(({ load }) => load.once === "name")) return [];
  const others = unique(foreign.flatMap(({ targets }) => targets));
  const at = resource.origin.at(["name"]);
  const files = unique(copies.map(({ output }) => output.path));
  if (leak) return [buildProblems.TEXT_LEAKS(at, runtime, `the ${id}`, leak.output.path, others)];
  return files.length > 1 ? [buildProblems.TEXT_LOADED_TWICE(at, runtime, `the ${id}`, files, others)] : [];
}

function byResource<T extends TargetOutput>(outputs: T[]): Map<string, { resource: Resource; copies: T[] }> {
  const found = new Map<string, { resource: Resource; copies: T[] }>();
  for (const copy of outputs) {
    for (const resource of copy.output.from) {
      const id = describe(resource);
      if (!found.get(id)?.copies.push(copy)) found.set(id, { resource, copies: [copy] });
    }
  }
  return found;
}

function checkListed(read: Read[], all: TargetOutput[], target: string, runtime: string): Diagnostic[] {
  const isMine = ({ targets }: TargetOutput) => targets.includes(target);
  const listed = read.filter(({ output }) => LISTED_SURFACES.includes(output.surface));
  if (listed.every(isMine)) return [];
  const kinds = new Set(listed.flatMap(({ output }) => output.from).map(({ kind }) => kind));
  const mine = byResource(all.filter((each) => isMine(each) && each.output.from.some(({ kind }) => kinds.has(kind))));
  return [...byResource(listed)].flatMap(([id, { resource, copies }]) => {
    const loud = copies.filter(({ output }) => output.from.some((each) => !each.quiet && describe(each) === id));
    return checkCopies(id, resource, loud, mine.get(id)?.copies ?? [], runtime);
  });
}

/** Settings that reach a runtime from another's config, though its own say nothing there. */
function checkMerged(read: Read[], all: TargetOutput[], target: string, runtime: string): Diagnostic[] {
  const merged = read.filter(({ load, output }) => load.merges && output.surface === "settings");
  if (merged.length === 0) return [];
  const claimsIn = ({ output }: TargetOutput) => ("claims" in output ? output.claims : []);
  // Its own value replaces the other's, but the entries of two lists may add up.
  const idOf = ({ key, value, entry }: Claim) => canonical(entry ? [key, value] : [key]);
  const mine = all.filter(({ targets }) => targets.includes(target));
  const own = new Set(mine.flatMap(claimsIn).map(idOf));
  return merged.flatMap((file) => {
    const { from, path } = file.output;
    const keys = unique(
      claimsIn(file).flatMap((claim) => (own.has(idOf(claim)) ? [] : `"${claim.key.slice(0, 2).join(".")}"`)),
    );
    const settings = from.find(({ kind, quiet }) => kind === "settings" && !quiet);
    if (!settings || keys.length === 0) return [];
    const what = `the ${keys.length > 1 ? "settings" : "setting"} ${keys.join(", ")}`;
    return buildProblems.TEXT_LEAKS(settings.origin.at(["name"]), runtime, what, path, file.targets);
  });
}

/** What a runtime picks up from other targets' skills, agents, commands, hooks and servers, and what it cuts. */
export function checkWhatIsRead({ adapter, loadByName }: Target, all: TargetOutput[]): Diagnostic[] {
  const paths = new Set(all.map(({ output }) => output.path));
  const exists = (path: string) => paths.has(path);
  const read: Read[] = [];
  for (const { output, targets } of all) {
    const load = loadByName(output.path);
    if (load && !hidingFile(output.path, load, exists)) read.push({ output, targets, load });
  }
  const runtime = labelOf(adapter);
  return [
    ...checkSizes(read, runtime),
    ...checkListed(read, all, adapter.id, runtime),
    ...checkMerged(read, all, adapter.id, runtime),
  ];
}
