import type { TextSurface } from "../adapter/boundary.js";
import type { Adapter, Load, Place } from "../adapter/contract.js";
import { groupBy } from "../collections.js";
import { folderOf } from "../paths.js";
import { hiderOf } from "./reader.js";
import type { Text } from "./texts.js";

/** A text with a key that targets share when it reads the same for them. */
export interface Variant extends Text {
  key: string;
}

/** One target's side of the layout. */
export interface Party {
  adapter: Adapter;
  texts: Variant[];
  /** Surfaces that must stay out of the files that it reads, because the relay carries them. */
  isolated: readonly TextSurface[];
  loadOf(path: string): Load | undefined;
}

export interface Filed {
  text: Variant;
  /** The kind of place that it got, which for a scoped text may be an unscoped one. */
  as: TextSurface;
  /** The target that put it here, then those that rely on it. */
  targets: [string, ...string[]];
}

export interface TextFile {
  path: string;
  /** It holds one text, and that text's first target renders it. */
  single: boolean;
  filed: Map<string, Filed>;
}

/** Where a target gets a text from. */
export interface Sighting {
  file: TextFile;
  filed: Filed;
}

export interface Fault {
  kind: "missing" | "locked" | "leak" | "twice" | "unscoped";
  party: Party;
  id: string;
  sightings: Sighting[];
}

export interface Arrangement {
  places: Place[];
  files: Map<string, TextFile>;
  faults: Fault[];
}

const FALLBACKS = { "nested-context": "context", "scoped-rule": "rule", "on-demand-rule": "rule" } as const;

function put(files: Map<string, TextFile>, text: Variant, place: Place, target: string): void {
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
  // A context that `output` takes out of the folder for rules is plain text, with no header.
  const single =
    /\{(name|slug)\}/.test(template) && (resource.kind === "rule" || path.startsWith(template.split("{")[0] ?? ""));
  const file = files.get(path) ?? { path, single, filed: new Map<string, Filed>() };
  files.set(path, file);
  const filed = file.filed.get(text.key);
  if (filed) filed.targets.push(target);
  else file.filed.set(text.key, { text, as, targets: [target] });
}

/** Each text that a target's runtime would load, by the text's id. */
export function sightingsOf({ adapter, loadOf }: Party, files: Map<string, TextFile>): Map<string, Sighting[]> {
  const sightings: Sighting[] = [];
  const seenContents = new Set<string>();
  for (const file of files.values()) {
    const load = loadOf(file.path);
    const contents = [...file.filed.values()];
    // A path that `output` chose is taken on trust, as one that the runtime reads from some folder.
    if ((!load || load.fromInside) && !contents.some(({ targets }) => targets.includes(adapter.id))) continue;
    if (hiderOf(file.path, load, (path) => files.has(path))) continue;
    if (load?.once === "identical" && !file.single) {
      const content = [...file.filed.keys()].sort().join("\n");
      if (seenContents.has(content)) continue;
      seenContents.add(content);
    }
    for (const filed of contents) sightings.push({ file, filed });
  }
  return groupBy(sightings, ({ filed }) => filed.text.id);
}

/** A target that reads a text from another's file anyway gives up its own copy. */
function borrow(party: Party, files: Map<string, TextFile>): void {
  const { id: target } = party.adapter;
  const sightings = sightingsOf(party, files);
  for (const text of party.texts.filter(({ resource }) => !resource.output)) {
    const copies = sightings.get(text.id)?.filter(({ filed }) => filed.text.key === text.key) ?? [];
    const mine = copies.find(({ filed }) => filed.targets.length === 1 && filed.targets[0] === target);
    // A fallback is no place to rely on: any file of the user's, or of the next blueprint, could hide it.
    const theirs = copies.find((copy) => copy !== mine && !party.loadOf(copy.file.path)?.unless);
    if (!mine || !theirs) continue;
    mine.file.filed.delete(text.key);
    if (mine.file.filed.size === 0) files.delete(mine.file.path);
    theirs.filed.targets.push(target);
  }
}

function* faultsOf(party: Party, files: Map<string, TextFile>): Generator<Fault> {
  const seen = sightingsOf(party, files);
  const mine = new Map(party.texts.map((text) => [text.id, text]));
  for (const [id, all] of seen) {
    const foreign = all.filter(({ filed }) => filed.text.key !== mine.get(id)?.key);
    if (foreign.length > 0) yield { kind: "leak", party, id, sightings: foreign };
  }
  for (const { id, key, surface } of party.texts) {
    const sightings = seen.get(id)?.filter(({ filed }) => filed.text.key === key) ?? [];
    const fault = (kind: Fault["kind"]) => ({ kind, party, id, sightings });
    if (party.isolated.includes(surface)) {
      if (sightings.length > 0) yield fault("locked");
    } else if (sightings.length === 0) yield fault("missing");
    else if (sightings.length > 1) yield fault("twice");
    else if (sightings[0]?.filed.as !== surface && party.adapter.layout.places[0][surface]) yield fault("unscoped");
  }
}

/** Lays out every target's texts with one place each, and finds what each runtime would then load wrongly. */
export function arrange(parties: Party[], places: Place[]): Arrangement {
  const files = new Map<string, TextFile>();
  for (const [index, { adapter, texts, isolated }] of parties.entries()) {
    const place = places[index] as Place;
    for (const text of texts) if (!isolated.includes(text.surface)) put(files, text, place, adapter.id);
  }
  if (parties.length > 1) for (const party of parties) borrow(party, files);
  return { places, files, faults: parties.flatMap((party) => [...faultsOf(party, files)]) };
}
