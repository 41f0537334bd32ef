import picomatch from "picomatch/posix.js";
import type { Adapter } from "../adapter/contract.js";
import type { Draft, FoundFile, LeftAlone, Reader } from "../adapter/reader.js";
import { isRunnerFile } from "../model/hooks.js";
import { groupBy, sortBy, unique, uniqueBy } from "../util/collections.js";
import { fileNameOf, globBelow, joinPath } from "../util/paths.js";
import { withBridged } from "./bridges.js";

/** A target that can be imported from. */
export interface TargetReader {
  adapter: Adapter;
  reader: Reader;
}

/** `real` is where its links lead. `isIgnored`: by git. */
export type LinkedFile = FoundFile & { real?: string; isIgnored?: boolean };

/** A draft from a target's reader, with the adjustments that make it render as it was found. */
export interface ImportItem extends Draft {
  target: string;
  native: Record<string, unknown>;
  /** Its file is not where the target would put it, so it gets an `output`. */
  pinned?: boolean;
  /** git ignores its file. */
  isIgnored?: boolean;
}

const PERSONAL = /(^|\.)local(\.\w+)?$|^\.env(\.|$)|^\.?credentials\.json$|^auth\.json$/;
const LITTER = /^(\.keep|\.gitkeep|\.DS_Store|Thumbs\.db)$|~$|\.sw[op]$/;
/**
 * What is imported from a runtime's folder inside a package. Its other config is only for sessions that start there.
 */
const KINDS_IN_PACKAGES = ["agent", "skill", "command", "rule"];
const IMPORTED_KINDS = [...KINDS_IN_PACKAGES, "context", "mcp", "hooks", "settings", "memory"];

/** Why a file is never imported, if it is not. */
export function whyNeverImported(path: string): string | undefined {
  if (PERSONAL.test(fileNameOf(path))) return "it is personal";
  if (isRunnerFile(path)) return "it is xcaf's hook runner";
  return LITTER.test(fileNameOf(path)) ? "it is an editor's or a placeholder" : undefined;
}

export const globMatcher = (globs: string[]): ((path: string) => boolean) => picomatch(globs, { dot: true });

/** Whether a path is one of a reader's, at the root or in a package, or one that its settings among `files` name. */
export const readerMatcherOf = ({ paths, named }: Reader, files: FoundFile[] = []) =>
  globMatcher([...paths.flatMap((glob) => [glob, `**/${glob}`]), ...(named?.(files) ?? [])]);

/** The folder above a file's first dot folder or dot file, such as `api` for `api/.acme/agents/a.md`, or else "". */
const packageOf = ({ path }: FoundFile) => /^([^.](?:(?!\/\.).)*)\/\./.exec(path)?.[1] ?? "";

function inPackage(draft: Draft, folder: string): Draft {
  const { kind, name, path, fields, assets } = draft;
  const globs = [fields.paths ?? []].flat().map((glob) => `${glob}`);
  const isScopable = kind === "rule" && (fields.activation === undefined || globs.length > 0);
  const paths = (globs.length > 0 ? globs : ["**"]).map((glob) => globBelow(folder, glob));
  return {
    ...draft,
    name: kind === "rule" ? joinPath(folder, name) : name,
    path: joinPath(folder, path),
    fields: isScopable ? { ...fields, paths } : fields,
    assets: assets?.map((asset) => ({ ...asset, path: joinPath(folder, asset.path) })),
  };
}

/** A newer adapter may read a kind that this version cannot import. Its file is then left as it is. */
function readKnownKinds(reader: Reader, files: FoundFile[]) {
  const { drafts, leftAlone = [] } = reader.read(files);
  const newer = drafts.filter(({ kind }) => !IMPORTED_KINDS.includes(kind));
  return {
    drafts: drafts.filter((draft) => !newer.includes(draft)),
    leftAlone: [
      ...leftAlone,
      ...newer.map(({ path, kind }) => ({ path, why: `importing a ${kind} needs a newer xcaf` })),
    ],
  };
}

function readOne({ adapter, reader }: TargetReader, all: LinkedFile[]) {
  const matches = readerMatcherOf(reader, all);
  const files = all.filter(({ path }) => matches(path));
  const { drafts, leftAlone } = readKnownKinds(reader, files);
  const byPackage = groupBy(files, packageOf);
  const packages = unique(files.filter(({ path }) => /\/\.[^/]+\//.test(path)).map(packageOf)).filter(Boolean);
  const nested = packages.flatMap((folder) => {
    const inside = (byPackage.get(folder) ?? []).map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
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
  const duplicates = copies.flatMap(([first, ...rest]) =>
    rest.filter(({ part }) => !part).map(({ path }) => ({ path, why: `it is the same file as ${first.path}` })),
  );
  const ignored = new Set(files.flatMap(({ path, isIgnored }) => (isIgnored ? path : [])));
  const items = copies.map(
    ([draft]): ImportItem => ({ ...draft, target: adapter.id, native: {}, isIgnored: ignored.has(draft.path) }),
  );
  const isOwn = ({ path }: FoundFile) => path.startsWith(`${adapter.layout.folder}/`);
  return { target: adapter.id, items, files, ownFiles: files.filter(isOwn), leftAlone: [...leftAlone, ...duplicates] };
}

export const pathsOf = ({ path, assets = [] }: Draft): string[] => [path, ...assets.map((asset) => asset.path)];

/**
 * Reads every runtime's files, and decides which runtimes to import. Unless `takeAll`, those are the ones `inUse`, each
 * that has a file of its own, and the first to read a shared file, such as AGENTS.md, that none of those reads.
 */
export function gather(sources: TargetReader[], files: LinkedFile[], takeAll: boolean, inUse: string[] = []) {
  const never = files.flatMap(({ path }): LeftAlone[] =>
    whyNeverImported(path) ? [{ path, why: whyNeverImported(path) ?? "" }] : [],
  );
  const usable = sortBy(files, ({ path }) => path).filter(({ path }) => !whyNeverImported(path));
  const results = sources.map((source) => readOne(source, usable));
  const taken = results.filter(
    ({ target, items }) => takeAll || inUse.includes(target) || items.some(({ shared }) => !shared),
  );
  for (const result of results.filter((each) => !taken.includes(each))) {
    const read = new Set(taken.flatMap(({ items }) => items.map(({ path }) => path)));
    if (result.items.some(({ path }) => !read.has(path))) taken.push(result);
  }
  const chosen = results.filter((result) => taken.includes(result));
  // A runtime whose only files are broken is not taken, but it knows what is wrong with them.
  const known = new Set(chosen.flatMap((result) => result.files.map(({ path }) => path)));
  const unreadable = results.flatMap(({ leftAlone }) => leftAlone).filter(({ path }) => !known.has(path));
  return {
    targets: chosen.map(({ target }) => target),
    items: withBridged(
      chosen.flatMap(({ items }) => items),
      sources,
    ),
    /** The files that each target could pass through. */
    ownFiles: chosen.flatMap(({ target, ownFiles }) => ownFiles.map((file) => ({ ...file, target }))),
    leftAlone: uniqueBy([...never, ...chosen.flatMap(({ leftAlone }) => leftAlone), ...unreadable], ({ path }) => path),
  };
}
