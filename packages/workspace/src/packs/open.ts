// Opens the packs that a project lists. It uses only what is on this disk, and starts no program.
import { join, resolve, sep } from "node:path";
import type { Diagnostic, FoundFile, LeftAlone, Location, PackSources, Project } from "@xcaf/core";
import {
  isXcafPack,
  joinPath,
  once,
  type PackEntry,
  type PackReading,
  packNameOf,
  pathFault,
  readPack,
  type TargetReader,
  unique,
  withoutRepeats,
} from "@xcaf/core/internal";
import type { Catalog } from "../adapters/catalog.js";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { diagnosticsOf, Stop } from "../diagnostics/problems.js";
import { pathWithin } from "../disk/disk.js";
import { realFolder } from "../disk/folders.js";
import type { FileSystem } from "../disk/host.js";
import { gitignoreTest, type IgnoreTest } from "../git/ignore.js";
import { digestOf, type PackFiles, refused } from "./files.js";
import { findPackage, ignoredIn, pathFrom, readFolder, withLfText } from "./folder.js";
import { markersLeft, type PackLock, type Pin, type PinKey, pinOf, readPackLock } from "./lock-file.js";
import { type PackSource, parseSource, subfolderOf } from "./source.js";
import { storedFiles } from "./store.js";

/** An entry of `packs`, checked. */
export interface ListedPack {
  name: string;
  entry: PackEntry;
  source: PackSource;
  at?: Location;
}

/** A pack's own files, before they are turned into sources. */
export interface FoundPack extends PackFiles {
  digest: string;
  /** Where a folder or npm pack really is. */
  folder?: string;
  pin?: Pin;
}

export interface OpenedPack extends PackSources {
  found: FoundPack;
  form: string;
  description?: string;
  leftOut: LeftAlone[];
  lost: LeftAlone[];
}

export interface PackSite {
  fs: FileSystem;
  root: string;
  catalog: Catalog;
}

/** Where packs are looked for. What they all need of the project is read once. */
interface PackSearch extends PackSite {
  lock(): PackLock;
  isIgnored: IgnoreTest;
}

export const searchIn = ({ fs, root, catalog }: PackSite): PackSearch => ({
  fs,
  root,
  catalog,
  lock: once(() => readPackLock(fs, root)),
  isIgnored: gitignoreTest(fs, root),
});

export function listedPack(entry: PackEntry, at?: Location): ListedPack {
  const source = parseSource(entry.source, at);
  const fault = pathFault(entry.path ?? "");
  if (fault) throw new Stop(packSourceProblems.PACK_SOURCE_INVALID(at, `its \`path\` leaves it, since ${fault}`));
  return { name: packNameOf(entry), entry, source, at };
}

const locateEntry = ({ origin }: Project["manifest"], index: number) => origin?.at(["packs", index, "source"]);

export const listedPacks = (manifest: Project["manifest"]): ListedPack[] =>
  (manifest.packs ?? []).map((entry, index) => listedPack(entry, locateEntry(manifest, index)));

/** Undefined unless it is a git pack. */
export const pinKeyOf = ({ source, entry }: ListedPack): PinKey | undefined =>
  source.kind === "git" ? { url: source.url, ref: source.ref, path: subfolderOf(entry) || undefined } : undefined;

const notHere = ({ name, at }: ListedPack, why: string, remedy: string) =>
  new Stop(packSourceProblems.PACK_NOT_INSTALLED(at, name, why, remedy));

function findOnDisk({ fs, root, isIgnored: inProject }: PackSearch, pack: ListedPack, top: string): FoundPack {
  const { name, entry, source, at } = pack;
  const folder = realFolder(fs, join(top, subfolderOf(entry)));
  if (!folder) {
    const shown = [entry.source, subfolderOf(entry)].filter(Boolean).join("/");
    throw notHere(pack, `there is no folder ${shown}`, `Restore it, or run \`xcaf pack remove ${name}\`.`);
  }
  if (pathWithin(fs.realpathSync(top), folder) === undefined)
    throw refused(name, "its `path` is a link that leaves it");
  if (folder === root) throw new Stop(packSourceProblems.PACK_SOURCE_INVALID(at, "it is the project itself"));
  // A package of the same workspace is linked to its working folder, with its logs and secrets.
  const isWorkingFolder = source.kind === "folder" || !folder.split(sep).includes("node_modules");
  const isIgnored = isWorkingFolder ? ignoredIn(fs, root, folder, inProject) : undefined;
  const { files, leftOut } = readFolder(fs, root, name, folder, isIgnored);
  return { files: files.map(withLfText), leftOut, digest: digestOf(files), folder };
}

function findPinned(search: PackSearch, pack: ListedPack): FoundPack {
  const { fs, root } = search;
  const lock = search.lock();
  if (lock.hasConflict) throw new Stop(markersLeft());
  const pin = pinOf(lock, pack.name, pinKeyOf(pack) as PinKey);
  if (!pin) throw new Stop(packSourceProblems.PACK_NOT_PINNED(pack.at, pack.name));
  const stored = storedFiles(fs, root, pin);
  if (!stored) throw notHere(pack, "the files that xcaf.lock pins have not been fetched", "Run `xcaf pack install`.");
  return { ...stored, digest: pin.digest, pin };
}

export function findPack(site: PackSearch, pack: ListedPack): FoundPack {
  const { name, source, at } = pack;
  switch (source.kind) {
    case "folder":
      return findOnDisk(site, pack, resolve(site.root, source.folder));
    case "npm":
      return findOnDisk(site, pack, findPackage(site.fs, site.root, name, source.name, at));
    case "git":
      return findPinned(site, pack);
  }
}

async function readersIn(catalog: Catalog): Promise<TargetReader[]> {
  const readers: TargetReader[] = [];
  for (const id of unique(catalog.names.values())) {
    const adapter = await catalog.load(id);
    if (adapter?.reader) readers.push({ adapter, reader: (await adapter.reader()).default });
  }
  return readers;
}

const isSources = (files: FoundFile[]) => isXcafPack(files.map(({ path }) => path));

const readFound = async ({ catalog }: PackSite, name: string, { files }: FoundPack): Promise<PackReading> =>
  readPack(name, files, isSources(files) ? [] : await readersIn(catalog));

export async function openFound(site: PackSite, pack: ListedPack, found: FoundPack): Promise<OpenedPack> {
  const { name, source, at } = pack;
  const reading = await readFound(site, name, found);
  switch (reading.kind) {
    case "refused":
      throw new Stop(packSourceProblems.PACK_REFUSED(at, name, `${reading.path}: ${reading.why}`));
    case "empty":
      throw new Stop(packSourceProblems.PACK_EMPTY(at, name));
    case "ambiguous": {
      const paths = reading.plugins.map(({ path }) => joinPath(subfolderOf(pack.entry), path)).join(", ");
      throw new Stop(packSourceProblems.PACK_AMBIGUOUS(at, name, paths));
    }
    case "read": {
      const { kind: _kind, leftOut, ...content } = reading;
      // Messages can then name a file that the user may edit.
      const ownFolder = source.kind === "folder" && isSources(found.files) ? found.folder : undefined;
      const prefix = ownFolder ? `${pathFrom(site.root, ownFolder)}/` : `pack:${name}/`;
      return { ...content, name, prefix, digest: found.digest, found, leftOut: [...found.leftOut, ...leftOut] };
    }
  }
}

/** Every pack that can be opened, and the errors of the others. */
export async function openPacks(site: PackSite, manifest: Project["manifest"], isWanted = (_: PackEntry) => true) {
  const packs: OpenedPack[] = [];
  const errors: Diagnostic[] = [];
  const search = searchIn(site);
  for (const [index, entry] of (manifest.packs ?? []).entries()) {
    if (!isWanted(entry)) continue;
    try {
      const pack = listedPack(entry, locateEntry(manifest, index));
      packs.push(await openFound(site, pack, findPack(search, pack)));
    } catch (error) {
      errors.push(...diagnosticsOf(error));
    }
  }
  return { packs, errors: withoutRepeats(errors) };
}
