import type { TextSurface } from "../adapter/boundary.js";
import { groupBy, once } from "../util/collections.js";
import type { Destination } from "./destinations.js";
import { hidingFile } from "./loads.js";
import type { LayoutTarget } from "./target.js";
import { isOneImport, type Variant } from "./texts.js";

/** A text in a file. */
export interface PlacedText {
  text: Variant;
  /** The kind of place that it got. A scoped text gets an unscoped one where the target has no other. */
  as: TextSurface;
  /** The target that put it here, then those that rely on it. */
  targets: [string, ...string[]];
  /** It was imported from this file, so it stays here. */
  isHome: boolean;
  /** The file holds only what the text's `@path`s lead to. Its readers get the text itself from another file. */
  isImportsOnly?: boolean;
}

export interface TextFile {
  /** The real path. */
  path: string;
  /** By target, the path by which it writes the file. That may be a symbolic link. */
  names: Map<string, string>;
  /** It holds one text, and that text's first target renders it. Core joins the texts of any other file. */
  single: boolean;
  /** By variant key. */
  texts: Map<string, PlacedText>;
}

/** A text as a runtime loads it from one file. */
export interface LoadedCopy {
  file: TextFile;
  placed: PlacedText;
  /** Another file brings this one in, with `@path`. */
  viaImport?: boolean;
}

/**
 * A text that a runtime would load wrongly. `missing`: not at all. `locked`: from a file, though it should come by
 * relay. `leak`: it is meant for another target. `twice`: from several files. `unscoped`: without its scope.
 */
export interface LayoutFault {
  kind: "missing" | "locked" | "leak" | "twice" | "unscoped";
  target: LayoutTarget;
  /** The text's id. */
  id: string;
  copies: LoadedCopy[];
}

/** By each text's id, the copies of it that a target loads. */
export type Loaded = Map<string, LoadedCopy[]>;

export type TextFiles = Map<string, TextFile>;

/** Which texts go in which files. */
export interface Arrangement {
  files: TextFiles;
  faults: LayoutFault[];
  loadedBy(target: LayoutTarget): Loaded;
}

/** A file in `closed` takes no new text, though the target can rely on one that is in it. */
function put(files: TextFiles, destination: Destination, target: string, closed: Set<string>): void {
  const { text, path, name, as, single, isHome } = destination;
  const file = files.get(path) ?? { path, single, names: new Map(), texts: new Map<string, PlacedText>() };
  files.set(path, file);
  const placed = file.texts.get(text.key);
  if (!placed && closed.has(path)) return;
  if (isHome || !file.names.has(target)) file.names.set(target, name);
  if (!placed) file.texts.set(text.key, { text, as, targets: [target], isHome });
  else if (!placed.targets.includes(target)) placed.targets.push(target);
  if (placed) placed.isHome ||= isHome;
}

/** Equal for two files that would have the same content. */
const contentOf = ({ path, texts }: TextFile) =>
  [...texts.values()]
    .map(({ text }) => text.key + (text.referring?.wordingIn(path) ?? ""))
    .sort()
    .join("\n");

/** The files that a runtime finds by itself. */
function filesLoadedBy({ adapter, loadOf }: LayoutTarget, files: TextFiles): TextFile[] {
  const seenContents = new Set<string>();
  return [...files.values()].filter((file) => {
    const load = loadOf(file.path);
    // A target is assumed to read its own files, even at a path from `output` that its adapter does not list.
    const isOwn = () => [...file.texts.values()].some(({ targets }) => targets.includes(adapter.id));
    if ((!load || load.fromInside) && !isOwn()) return false;
    if (hidingFile(file.path, load, (path) => files.has(path))) return false;
    if (load?.once !== "identical" || file.single) return true;
    const content = contentOf(file);
    return !seenContents.has(content) && seenContents.add(content);
  });
}

/** The files that those which a runtime finds bring in with `@path`. */
function filesImportedBy({ loadOf }: LayoutTarget, found: TextFile[], files: TextFiles): Set<TextFile> {
  const imported = new Set<TextFile>();
  const foundFiles = once(() => new Set(found));
  for (const file of found) {
    const expands = loadOf(file.path)?.imports;
    if (!expands) continue;
    const isCounted = (other: TextFile) =>
      other === file || (foundFiles().has(other) && (expands.once || !loadOf(other.path)));
    for (const { text } of file.texts.values()) {
      const others = text.referring?.imports.flatMap((path) => files.get(path) ?? []);
      for (const other of others ?? []) if (!isCounted(other)) imported.add(other);
    }
  }
  return imported;
}

function copiesLoadedBy(target: LayoutTarget, files: TextFiles): Loaded {
  const found = filesLoadedBy(target, files);
  const copies: LoadedCopy[] = [];
  const add = (file: TextFile, viaImport: boolean) =>
    file.texts.forEach((placed) => void copies.push({ file, placed, viaImport }));
  for (const file of found) add(file, false);
  for (const file of filesImportedBy(target, found, files)) add(file, true);
  return groupBy(copies, ({ placed }) => placed.text.id);
}

/** Whether a runtime gets a copy whole: the copy has no imports, or the runtime expands them. */
export const isExpanded = ({ loadOf }: LayoutTarget, { file, placed, viaImport }: LoadedCopy): boolean =>
  viaImport || !placed.text.referring?.keepsImportsIn(file.path) || loadOf(file.path)?.imports !== undefined;

/**
 * Whether a runtime is sure to get the text from this copy. It is not from a file that is read only in another's
 * absence, since the user or the next blueprint could add that one.
 */
const isReliable = ({ loadOf }: LayoutTarget, { file, placed, viaImport }: LoadedCopy): boolean =>
  !placed.isImportsOnly && (viaImport || !loadOf(file.path)?.unless);

/** A target that reads a text from another's file anyway gives up its own copy. Returns whether it gave up any. */
function dropRedundantCopies(target: LayoutTarget, loaded: Loaded, files: TextFiles): boolean {
  const { id } = target.adapter;
  let hasDropped = false;
  for (const text of target.texts) {
    const all = loaded.get(text.id) ?? [];
    if (all.length < 2 || text.resource.output) continue;
    const copies = all.filter(({ placed }) => placed.text.key === text.key);
    const mine = copies.find(({ placed }) => !placed.isHome && placed.targets.length === 1 && placed.targets[0] === id);
    const theirs = copies.find(
      (copy) => copy.file !== mine?.file && isReliable(target, copy) && isExpanded(target, copy),
    );
    if (!mine || !theirs) continue;
    mine.file.texts.delete(text.key);
    if (mine.file.texts.size === 0) files.delete(mine.file.path);
    if (!theirs.placed.targets.includes(id)) theirs.placed.targets.push(id);
    hasDropped = true;
  }
  return hasDropped;
}

/** Whether a runtime that loads these copies of a text would lose nothing if `placed` kept only its imports. */
function needsOnlyImports(target: LayoutTarget, copies: LoadedCopy[], placed: PlacedText, path: string): boolean {
  const readsFile = copies.some((copy) => copy.placed === placed);
  if (!readsFile) return true;
  const isItsHome = ({ isHome, text, as }: PlacedText) => isHome && text.key === placed.text.key && as === placed.as;
  const readsHome = copies.some((copy) => isItsHome(copy.placed) && isReliable(target, copy));
  return readsHome && !target.loadOf(path)?.imports;
}

/**
 * A runtime may read a text in the file that it came from, and not expand its `@path`s. It gets what they lead to in a
 * file of its own, without the rest of the text, which it would load twice. A file in `closed` stays as it is.
 */
function reduceToImports(
  targets: LayoutTarget[],
  { files, loadedBy }: Omit<Arrangement, "faults">,
  closed: Set<string>,
): void {
  for (const { path, single, texts } of files.values()) {
    const [placed] = single && !closed.has(path) ? texts.values() : [];
    if (!placed || placed.isHome || !placed.text.resource["imported-from"]) continue;
    const { id, referring } = placed.text;
    if (!referring?.copiesImportsIn(path)) continue;
    placed.isImportsOnly = targets.every((target) =>
      needsOnlyImports(target, loadedBy(target).get(id) ?? [], placed, path),
    );
  }
}

const isBridge = ({ referring, resource }: Variant) => referring?.imports.length === 1 && isOneImport(resource.body);

function* faultsOf(target: LayoutTarget, loaded: Loaded): Generator<LayoutFault> {
  const mine = new Map(target.texts.map((text) => [text.id, text]));
  for (const [id, all] of loaded) {
    // What a text imports is meant for whoever gets that text, and a line that only imports says nothing itself.
    const foreign = all.filter(
      ({ placed: { text }, viaImport }) => text.key !== mine.get(id)?.key && !viaImport && !isBridge(text),
    );
    if (foreign.length > 0) yield { kind: "leak", target, id, copies: foreign };
  }
  for (const { id, key, surface } of target.texts) {
    const copies = loaded.get(id)?.filter(({ placed }) => placed.text.key === key && !placed.isImportsOnly) ?? [];
    const fault = (kind: LayoutFault["kind"]) => ({ kind, target, id, copies });
    if (target.isolated.includes(surface)) {
      if (copies.length > 0) yield fault("locked");
    } else if (copies.length === 0) yield fault("missing");
    else if (copies.length > 1) yield fault("twice");
    else if (copies[0]?.placed.as !== surface && target.adapter.layout.places[0][surface]) yield fault("unscoped");
  }
}

/** Puts each target's texts at its destinations, and finds what each runtime would then load wrongly. */
export function arrange(
  targets: LayoutTarget[],
  destinationsFor: (target: LayoutTarget) => Destination[],
): Arrangement {
  const files: TextFiles = new Map();
  // What each target loads holds until a text is added or dropped.
  const loaded = new Map<LayoutTarget, Loaded>();
  function loadedBy(target: LayoutTarget): Loaded {
    const copies = loaded.get(target) ?? copiesLoadedBy(target, files);
    loaded.set(target, copies);
    return copies;
  }
  for (const isUnlisted of [false, true]) {
    const group = targets.filter(({ unlisted }) => unlisted === isUnlisted);
    if (group.length === 0) continue;
    const closed = new Set(files.keys());
    for (const target of group) {
      for (const destination of destinationsFor(target)) put(files, destination, target.adapter.id, closed);
    }
    loaded.clear();
    for (const target of targets.length > 1 ? group : []) {
      if (dropRedundantCopies(target, loadedBy(target), files)) loaded.clear();
    }
    reduceToImports(group, { files, loadedBy }, closed);
  }
  return { files, loadedBy, faults: targets.flatMap((target) => [...faultsOf(target, loadedBy(target))]) };
}
