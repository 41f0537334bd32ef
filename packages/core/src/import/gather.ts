import picomatch from "picomatch/posix.js";
import type { Adapter } from "../adapter/contract.js";
import type { Draft, FoundFile, LeftAlone, Reader } from "../adapter/reader.js";
import { groupBy, sortBy, unique, uniqueBy } from "../collections.js";
import { fileNameOf, joinPath } from "../paths.js";

export interface Source {
  adapter: Adapter;
  reader: Reader;
}

/** `real` is where its links lead. */
export type LinkedFile = FoundFile & { real?: string };

/** A draft with its target, and with all that it has needed so far to render as it was found. */
export interface Item extends Draft {
  target: string;
  native: Record<string, unknown>;
  /** Its file is not where the target would put it. */
  pinned?: boolean;
}

const PERSONAL = /(^|\.)local(\.\w+)?$|^\.env(\.|$)|^\.?credentials\.json$|^auth\.json$/;
const LITTER = /^(\.keep|\.gitkeep|\.DS_Store|Thumbs\.db)$|~$|\.sw[op]$/;
/** What a tool folder inside a package can give. Its settings, hooks and servers are only for sessions started there. */
const KINDS_IN_PACKAGES = ["agent", "skill", "command", "rule"];

/** Why a file is never imported, if it is not. */
export function whyNever(path: string): string | undefined {
  if (PERSONAL.test(fileNameOf(path))) return "it is personal";
  return LITTER.test(fileNameOf(path)) ? "it is an editor's or a placeholder" : undefined;
}

/** Whether a path is one of a reader's, at the root or in a package. */
export const matcherOf = ({ paths }: Reader) =>
  picomatch(
    paths.flatMap((glob) => [glob, `**/${glob}`]),
    { dot: true },
  );

function inPackage(draft: Draft, folder: string): Draft {
  const { kind, name, path, fields, assets } = draft;
  const globs = [fields.paths ?? []].flat().map((glob) => `${glob}`);
  const isScopable = kind === "rule" && (fields.activation === undefined || globs.length > 0);
  const paths = (globs.length > 0 ? globs : ["**"]).map((glob) =>
    joinPath(folder, glob.includes("/") || glob === "**" ? "" : "**", glob),
  );
  return {
    ...draft,
    name: kind === "rule" ? joinPath(folder, name) : name,
    path: joinPath(folder, path),
    fields: isScopable ? { ...fields, paths } : fields,
    assets: assets?.map((asset) => ({ ...asset, path: joinPath(folder, asset.path) })),
  };
}

function readOne({ adapter, reader }: Source, all: LinkedFile[]) {
  const matches = matcherOf(reader);
  const files = all.filter(({ path }) => matches(path));
  const { drafts, leftAlone = [] } = reader.read(files);
  const packages = unique(files.flatMap(({ path }) => /^([^.](?:(?!\/\.).)*)\/\.[^/]+\//.exec(path)?.[1] ?? []));
  const nested = packages.flatMap((folder) => {
    const inside = files.flatMap((file) =>
      file.path.startsWith(`${folder}/.`) ? [{ ...file, path: file.path.slice(folder.length + 1) }] : [],
    );
    return reader
      .read(inside)
      .drafts.filter(({ kind }) => KINDS_IN_PACKAGES.includes(kind))
      .map((draft) => inPackage(draft, folder));
  });
  const realOf = new Map(files.map(({ path, real = path }) => [path, real]));
  const found = [...drafts, ...nested].sort((a, b) => Number(a.shared ?? false) - Number(b.shared ?? false));
  // Two links to one file are one resource.
  const copies = [
    ...groupBy(found, ({ part, path }) => (part ? `${path} ${JSON.stringify(part)}` : `${realOf.get(path)}`)).values(),
  ];
  const twins = copies.flatMap(([first, ...rest]) =>
    rest.filter(({ part }) => !part).map(({ path }) => ({ path, why: `it is the same file as ${first.path}` })),
  );
  const items = copies.map(([draft]): Item => ({ ...draft, target: adapter.id, native: {} }));
  const isOwn = ({ path }: FoundFile) => path.startsWith(`${adapter.layout.folder}/`);
  return { target: adapter.id, items, files, ownFiles: files.filter(isOwn), leftAlone: [...leftAlone, ...twins] };
}

export const pathsOf = ({ path, assets = [] }: Draft): string[] => [path, ...assets.map((asset) => asset.path)];

/**
 * Reads every runtime's files. Unless `takeAll`, a runtime is taken if it has a file that is its alone, or is the first
 * to read a shared file that no other taken one does.
 */
export function gather(sources: Source[], files: LinkedFile[], takeAll: boolean, inUse: string[] = []) {
  const never = files.flatMap(({ path }): LeftAlone[] => (whyNever(path) ? [{ path, why: whyNever(path) ?? "" }] : []));
  const usable = sortBy(files, ({ path }) => path).filter(({ path }) => !whyNever(path));
  const readings = sources.map((source) => readOne(source, usable));
  const taken = readings.filter(
    ({ target, items }) => takeAll || inUse.includes(target) || items.some(({ shared }) => !shared),
  );
  for (const reading of readings.filter((each) => !taken.includes(each))) {
    const read = new Set(taken.flatMap(({ items }) => items.map(({ path }) => path)));
    if (reading.items.some(({ path }) => !read.has(path))) taken.push(reading);
  }
  const chosen = readings.filter((reading) => taken.includes(reading));
  // A runtime whose only files are broken is not taken, but it knows what is wrong with them.
  const known = new Set(chosen.flatMap((reading) => reading.files.map(({ path }) => path)));
  const unreadable = readings.flatMap(({ leftAlone }) => leftAlone).filter(({ path }) => !known.has(path));
  return {
    targets: chosen.map(({ target }) => target),
    items: chosen.flatMap(({ items }) => items),
    /** The files that each target could pass through. */
    ownFiles: chosen.flatMap(({ target, ownFiles }) => ownFiles.map((file) => ({ ...file, target }))),
    leftAlone: uniqueBy([...never, ...chosen.flatMap(({ leftAlone }) => leftAlone), ...unreadable], ({ path }) => path),
  };
}
