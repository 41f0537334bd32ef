import type { TextSurface } from "../adapter/boundary.js";
import type { Adapter, Load, Place } from "../adapter/contract.js";
import { groupBy } from "../util/collections.js";
import { folderOf } from "../util/paths.js";
import { hidingFile } from "./loads.js";
import type { Variant } from "./texts.js";

/** What the layout needs to know of one target. */
export interface LayoutTarget {
  adapter: Adapter;
  texts: Variant[];
  /** Surfaces that must stay out of the files that it reads, because the relay carries them. */
  isolated: readonly TextSurface[];
  /** The sources do not list it. It fits in around the other targets, and changes none of their files. */
  unlisted: boolean;
  loadOf(path: string): Load | undefined;
}

/** A text in a file. */
export interface PlacedText {
  text: Variant;
  /** The kind of place that it got. A scoped text gets an unscoped one where the target has no other. */
  as: TextSurface;
  /** The target that put it here, then those that rely on it. */
  targets: [string, ...string[]];
}

export interface TextFile {
  path: string;
  /** It holds one text, and that text's first target renders it. Core joins the texts of any other file. */
  single: boolean;
  /** By variant key. */
  texts: Map<string, PlacedText>;
}

/** A text as a runtime loads it from one file. */
export interface LoadedCopy {
  file: TextFile;
  placed: PlacedText;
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

export type TextFiles = Map<string, TextFile>;

/** Which texts go in which files. */
export interface Arrangement {
  files: TextFiles;
  faults: LayoutFault[];
}

/** Where one place puts one text. */
export interface Destination {
  text: Variant;
  path: string;
  as: TextSurface;
  single: boolean;
}

const FALLBACKS = { "nested-context": "context", "scoped-rule": "rule", "on-demand-rule": "rule" } as const;

function destinationOf(text: Variant, place: Place): Destination {
  const { resource, surface } = text;
  const dir = resource.kind === "context" ? (resource.path ?? "") : "";
  // A file in the folder that it is about needs nothing else to scope it.
  const isInItsFolder = dir !== "" && folderOf(resource.output ?? "") === dir;
  const as =
    surface === "context" || surface === "rule" || place[surface] || isInItsFolder ? surface : FALLBACKS[surface];
  const template = place[as] ?? "";
  const slots = { dir, name: resource.name, slug: resource.name.replaceAll("/", "-") };
  const path =
    resource.output ?? template.replace(/\{(name|slug|dir)\}/g, (_, slot: keyof typeof slots) => slots[slot]);
  // A context whose `output` takes it out of the rules folder is plain text, so it needs no header from the adapter.
  const single =
    /\{(name|slug)\}/.test(template) && (resource.kind === "rule" || path.startsWith(template.split("{")[0] ?? ""));
  return { text, path, as, single };
}

export const destinationsOf = ({ texts, isolated }: LayoutTarget, place: Place): Destination[] =>
  texts.filter(({ surface }) => !isolated.includes(surface)).map((text) => destinationOf(text, place));

/** A file in `closed` takes no new text, though the target can rely on one that is in it. */
function put(files: TextFiles, { text, path, as, single }: Destination, target: string, closed: Set<string>): void {
  const file = files.get(path) ?? { path, single, texts: new Map<string, PlacedText>() };
  files.set(path, file);
  const placed = file.texts.get(text.key);
  if (placed) placed.targets.push(target);
  else if (!closed.has(path)) file.texts.set(text.key, { text, as, targets: [target] });
}

/** Each text that a target's runtime would load, by the text's id. */
export function copiesLoadedBy({ adapter, loadOf }: LayoutTarget, files: TextFiles): Map<string, LoadedCopy[]> {
  const copies: LoadedCopy[] = [];
  const seenContents = new Set<string>();
  for (const file of files.values()) {
    const load = loadOf(file.path);
    const contents = [...file.texts.values()];
    // A target is assumed to read its own files, even at a path from `output` that its adapter does not list.
    if ((!load || load.fromInside) && !contents.some(({ targets }) => targets.includes(adapter.id))) continue;
    if (hidingFile(file.path, load, (path) => files.has(path))) continue;
    if (load?.once === "identical" && !file.single) {
      const content = [...file.texts.keys()].sort().join("\n");
      if (seenContents.has(content)) continue;
      seenContents.add(content);
    }
    for (const placed of contents) copies.push({ file, placed });
  }
  return groupBy(copies, ({ placed }) => placed.text.id);
}

/** A target that reads a text from another's file anyway gives up its own copy. */
function dropRedundantCopies(target: LayoutTarget, files: TextFiles): void {
  const { id } = target.adapter;
  const loaded = copiesLoadedBy(target, files);
  for (const text of target.texts.filter(({ resource }) => !resource.output)) {
    const copies = loaded.get(text.id)?.filter(({ placed }) => placed.text.key === text.key) ?? [];
    const mine = copies.find(({ placed }) => placed.targets.length === 1 && placed.targets[0] === id);
    // Never rely on a file that is read only in another's absence: the user or the next blueprint could add that one.
    const theirs = copies.find((copy) => copy !== mine && !target.loadOf(copy.file.path)?.unless);
    if (!mine || !theirs) continue;
    mine.file.texts.delete(text.key);
    if (mine.file.texts.size === 0) files.delete(mine.file.path);
    theirs.placed.targets.push(id);
  }
}

function* faultsOf(target: LayoutTarget, files: TextFiles): Generator<LayoutFault> {
  const loaded = copiesLoadedBy(target, files);
  const mine = new Map(target.texts.map((text) => [text.id, text]));
  for (const [id, all] of loaded) {
    const foreign = all.filter(({ placed }) => placed.text.key !== mine.get(id)?.key);
    if (foreign.length > 0) yield { kind: "leak", target, id, copies: foreign };
  }
  for (const { id, key, surface } of target.texts) {
    const copies = loaded.get(id)?.filter(({ placed }) => placed.text.key === key) ?? [];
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
  for (const isUnlisted of [false, true]) {
    const group = targets.filter(({ unlisted }) => unlisted === isUnlisted);
    const closed = new Set(group.length > 0 ? files.keys() : []);
    for (const target of group) {
      for (const destination of destinationsFor(target)) put(files, destination, target.adapter.id, closed);
    }
    if (targets.length > 1) for (const target of group) dropRedundantCopies(target, files);
  }
  return { files, faults: targets.flatMap((target) => [...faultsOf(target, files)]) };
}
