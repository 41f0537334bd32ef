import type { Build } from "../build/compile.js";
import type { BuiltClaim, BuiltFile } from "../build/outputs.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { isSameContent } from "../manifest/source-file.js";
import { mergeDeep } from "../project/merge.js";
import { canonical, getOwn, groupBy, isRecord, unique } from "../util/collections.js";
import type { ImportItem, LinkedFile } from "./gather.js";
import { apartFromLeftOut } from "./left-out.js";
import type { WrittenSource } from "./manifests.js";
import { comparerFor, differences, meaningOf } from "./meaning.js";
import type { KeyValues } from "./values.js";

/** How items compare with what their new sources render. */
export type Fit =
  | { kind: "fits" }
  /** They may fit after these changes. */
  | { kind: "adjust"; changes: { item: ImportItem; change: Partial<ImportItem> }[] }
  | { kind: "refused"; why: string };

const FITS: Fit = { kind: "fits" };
const NO_MATCH: Fit = { kind: "refused", why: "it cannot be written back with the same meaning" };

const adjust = (item: ImportItem, change: Partial<ImportItem>): Fit => ({
  kind: "adjust",
  changes: [{ item, change }],
});

/** Keys that the rendering lacks, or gets wrong, go under `native`. */
function withNativeKeys(item: ImportItem, keys: KeyValues): Fit {
  if (Object.keys(keys).length === 0) return FITS;
  const native = mergeDeep(item.native, keys) as KeyValues;
  return canonical(native) === canonical(item.native) ? NO_MATCH : adjust(item, { native });
}

/** An item that renders to another path gets an `output`, which keeps it where it was found. */
const withPinnedPath = (item: ImportItem): Fit => (item.pinned ? NO_MATCH : adjust(item, { pinned: true }));

/** A claim, with the path of its file. */
interface PlacedClaim {
  path: string;
  claim: BuiltClaim;
}

/** What an item's sources render for its target. */
interface OwnOutputs {
  files: BuiltFile[];
  claims: PlacedClaim[];
  leftOut: PlacedClaim[];
}

/** Returns a function that gives those of `outputs` that a target has from some sources, in their order. */
function indexBySource<T>(outputs: T[], provenanceOf: (output: T) => { targets: string[]; sources: string[] }) {
  const pairs = outputs.flatMap((output, position) =>
    provenanceOf(output).sources.map((source) => ({ source, position })),
  );
  const bySource = groupBy(pairs, ({ source }) => source);
  return (target: string, sources: string[]): T[] =>
    unique(sources.flatMap((source) => bySource.get(source)?.map(({ position }) => position) ?? []))
      .sort((a, b) => a - b)
      .map((position) => outputs[position] as T)
      .filter((output) => provenanceOf(output).targets.includes(target));
}

/** Returns a function that gives what `sources`, an item's manifests, render in this build. */
export function outputFinder({ files, sharedFiles }: Build): (item: ImportItem, sources: string[]) => OwnOutputs {
  const indexClaims = (list: "claims" | "leftOut") =>
    indexBySource(
      sharedFiles.flatMap((file) => (file[list] ?? []).map((claim) => ({ path: file.path, claim }))),
      ({ claim }) => claim,
    );
  const [filesOf, claimsOf, leftOutOf] = [
    indexBySource(files, (file) => file),
    indexClaims("claims"),
    indexClaims("leftOut"),
  ];
  return ({ target }, sources) => ({
    files: filesOf(target, sources),
    claims: claimsOf(target, sources),
    leftOut: leftOutOf(target, sources),
  });
}

function fitPart(item: ImportItem, { key, value }: NonNullable<ImportItem["part"]>, own: OwnOutputs): Fit {
  const inItsFile = (all: PlacedClaim[]) => all.filter(({ path }) => path === item.path).map(({ claim }) => claim);
  const claims = inItsFile(own.claims);
  if (own.claims.length > 0 && claims.length === 0) return withPinnedPath(item);
  const exact = (_: string, inner: unknown) => inner;
  if (item.kind === "settings") {
    const { found, rendered } = apartFromLeftOut(value, claims, inItsFile(own.leftOut));
    return withNativeKeys(item, differences(found, rendered, exact));
  }
  const atKey = claims.filter((claim) => canonical(claim.key) === canonical(key));
  if (item.kind === "mcp")
    return withNativeKeys(item, differences(value as KeyValues, (atKey[0]?.value ?? {}) as KeyValues, exact));
  if (atKey.some((claim) => canonical(claim.value) === canonical(value))) return FITS;
  // A hook entry with no fields is kept verbatim.
  return item.fields.events ? adjust(item, { fields: {} }) : NO_MATCH;
}

function fitFile(item: ImportItem, mine: BuiltFile[], found: Map<string, LinkedFile>): Fit {
  if (item.kind === "memory") return mine.length > 0 && mine.every(({ path }) => found.has(path)) ? FITS : NO_MATCH;
  const { assets = [] } = item;
  const at = (path: string) => mine.find((file) => file.path === path);
  const rendered = at(item.path);
  const hasAssets = assets.every(({ path, content }) => isSameContent(at(path)?.content ?? "\0", content));
  // A context may be in several files of one runtime.
  const own = mine.filter((file) => file === rendered || item.kind !== "context" || !found.has(file.path));
  if (!rendered || !hasAssets || own.length > 1 + assets.length) return withPinnedPath(item);
  const original = meaningOf(item.path, found.get(item.path)?.content ?? "");
  const ours = meaningOf(item.path, rendered.content);
  if (!original || !ours) return NO_MATCH;
  const keys = differences(original.header, ours.header, comparerFor(item.path));
  const isContextWithHeader = item.kind === "context" && Object.keys(keys).length > 0;
  return original.body === ours.body && !isContextWithHeader ? withNativeKeys(item, keys) : withPinnedPath(item);
}

/** Compares an item with what its manifests render. */
export const fitOf = (item: ImportItem, own: OwnOutputs, found: Map<string, LinkedFile>): Fit =>
  item.part ? fitPart(item, item.part, own) : fitFile(item, own.files, found);

/** The top-level key, and the one below it, that a line belongs to in a manifest that import wrote. */
function keysAbove(text: string, line: number): string[] {
  const lines = text.split("\n").slice(0, line);
  const top = lines.findLastIndex((each) => /^[^\s-]/.test(each));
  const inner = lines.slice(top).findLast((each) => /^ {2}[^\s-]/.test(each));
  return [lines[top], inner].flatMap((each) => /^\s*"?(.*?)"?:( |$)/.exec(each ?? "")?.[1] ?? []);
}

/** Takes the field that an error points at out of a manifest's items. The next round brings it back under `native`. */
function withoutRefusedField({ items, content }: WrittenSource, { line = 0, message }: Diagnostic): Fit {
  const [key = "", inner = ""] = keysAbove(`${content}`, line);
  const changes = items
    .filter(({ fields }) => fields[key] !== undefined && (key !== "events" || getOwn(fields[key] as KeyValues, inner)))
    .map((item) => {
      const { [key]: value, ...rest } = item.fields;
      const { [inner]: refused, ...others } = isRecord(value) ? value : ({} as KeyValues);
      return {
        item,
        change: { fields: key === "permissions" && refused !== undefined ? { ...rest, [key]: others } : rest },
      };
    });
  return changes.length > 0
    ? { kind: "adjust", changes }
    : { kind: "refused", why: `the language has no place for it (${message})` };
}

/**
 * What a compile error means for the items behind it. `manifest` is the one that it points at, if import wrote that.
 */
export function fitAfterError(error: Diagnostic, items: ImportItem[], manifest: WrittenSource | undefined): Fit {
  const unpinned = error.code === "OUTPUT_COLLISION" ? items.filter(({ pinned }) => !pinned) : [];
  if (unpinned.length > 0)
    return { kind: "adjust", changes: unpinned.map((item) => ({ item, change: { pinned: true } })) };
  return manifest ? withoutRefusedField(manifest, error) : { kind: "refused", why: error.message };
}
