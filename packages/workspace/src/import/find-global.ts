// Finds the runtimes' user-level config. It lists only the folders that a reader names, and reads only its files.

import type { Stats } from "node:fs";
import { join } from "node:path";
import type { GlobalReader } from "@xcaf/core";
import {
  decode,
  fileNameOf,
  globMatcher,
  isAtOrBelow,
  limits,
  outputPathFault,
  readConfig,
  type TargetReader,
  uniqueBy,
  whyNeverImported,
} from "@xcaf/core/internal";
import { Stop } from "../diagnostics/problems.js";
import { linkFollower, pathWithin } from "../disk/disk.js";
import { codeOf, type FileSystem } from "../disk/host.js";
import { STAGED_SUFFIX } from "../disk/writer.js";
import { type HomeFolders, movedPath } from "../home/folders.js";
import { withMounts } from "../home/mounts.js";
import { NEVER_SOURCES } from "../sources/scan.js";
import type { RuntimeFiles } from "./find.js";
import { runtimeStateTest, startsOf } from "./runtime-state.js";

/** Hooks often write their logs, which quote prompts and commands, beside their scripts. */
const HOOK_LOG = /\/hooks\/(.+\/)?(logs?|[^/]+\.(log|jsonl))$/;

/** A JSON file with only these of its keys. A parser's message may quote the others, so none is passed on. */
function withOnlyKeys(path: string, bytes: Uint8Array, keys: string[]): Buffer | undefined {
  try {
    const kept = Object.entries(readConfig(path, decode(bytes))).filter(([key]) => keys.includes(key));
    return Buffer.from(`${JSON.stringify(Object.fromEntries(kept), null, 2)}\n`);
  } catch {
    return undefined;
  }
}

interface Search {
  fs: FileSystem;
  folders: HomeFolders;
  target: string;
  reader: GlobalReader;
  isAllowed(path: string): boolean;
  isRuntimeState(real: string): boolean;
  links: ReturnType<typeof linkFollower>;
}

type PathState =
  | { kind: "unrelated" }
  | { kind: "left-alone"; why: string }
  | { kind: "folder"; real: string }
  | { kind: "file"; real: string; content: Uint8Array; executable: boolean };

const UNRELATED: PathState = { kind: "unrelated" };
const leftAlone = (why: string): PathState => ({ kind: "left-alone", why });

function classifyFolder(path: string, real: string, above: string[]): PathState {
  if (NEVER_SOURCES.includes(fileNameOf(path))) return leftAlone("it holds installed or generated files");
  const isCircle = above.some((folder) => isAtOrBelow(folder, real));
  return isCircle ? leftAlone("it links to a folder that holds it") : { kind: "folder", real };
}

function classifyFile(path: string, real: string, stat: Stats, { reader, folders, links }: Search): PathState {
  // A link may give a file of credentials another name.
  const why = whyNeverImported(real);
  if (why) return leftAlone(why);
  if (!stat.isFile() || outputPathFault(path) || outputPathFault(real))
    return leftAlone("it is not a plain file with a portable name");
  if (stat.size > limits.assetBytes) return leftAlone("it is larger than 50 MB");
  const keys = reader.onlyKeys?.[path];
  const bytes = links.bytesOf(join(folders.home, real));
  const content = keys ? withOnlyKeys(path, bytes, keys) : bytes;
  if (!content) return leftAlone("it cannot be parsed");
  return { kind: "file", real, content, executable: (stat.mode & 0o100) !== 0 };
}

/** `above` holds the real paths of the folders on the way here. */
function classify(path: string, above: string[], search: Search): PathState {
  const { folders, target, reader, links } = search;
  if (reader.skips?.includes(path) || path.endsWith(STAGED_SUFFIX)) return UNRELATED;
  // These go by name, since even to follow a path reads a small file, which may be a link stub.
  const why = HOOK_LOG.test(path) ? "it is a log" : whyNeverImported(path);
  if (why) return leftAlone(why);
  const absolute = links.follow(join(folders.home, movedPath(folders, target, path)));
  const stat = links.statOf(absolute);
  if (!stat) return above.length > 0 ? leftAlone("it is a link to nothing") : UNRELATED;
  const real = pathWithin(folders.home, absolute);
  if (real === undefined) return leftAlone("it links outside the home folder");
  if (search.isRuntimeState(real) && !reader.onlyKeys?.[path]) return leftAlone("it links to a runtime's own state");
  if (stat.isDirectory()) return classifyFolder(path, real, above);
  return search.isAllowed(path) ? classifyFile(path, real, stat, search) : UNRELATED;
}

function searchOne(search: Search): RuntimeFiles {
  const { fs, folders, reader } = search;
  const found: RuntimeFiles = { files: [], leftAlone: [], stubs: [] };

  function act(path: string, state: PathState, above: string[]): void {
    if (state.kind === "left-alone") found.leftAlone.push({ path, why: state.why });
    if (state.kind === "folder") {
      const names = fs.readdirSync(join(folders.home, state.real)).sort();
      for (const name of names) visit(`${path}/${name}`, [...above, state.real]);
    }
    if (state.kind === "file") {
      const { real, content, executable } = state;
      // These files are in no repository, so they are searched for secrets as closely as those that git ignores.
      found.files.push({ path, real, content, executable, isIgnored: true });
    }
  }

  function visit(path: string, above: string[]): void {
    try {
      act(path, classify(path, above, search), above);
    } catch (error) {
      const code = error instanceof Stop ? "ELOOP" : codeOf(error);
      if (!code) throw error;
      act(path, leftAlone(`it cannot be read (${code})`), above);
    }
  }

  for (const start of startsOf(reader)) visit(start, []);
  return found;
}

/**
 * The files of the `asked` readers. Each has its usual path, and its `real` path is where a variable and links lead.
 * `known` are the readers of all runtimes, since a link may lead from one's folder to another's.
 */
export function findGlobalFiles(
  unmounted: FileSystem,
  folders: HomeFolders,
  asked: TargetReader[],
  known: TargetReader[],
): RuntimeFiles {
  const fs = withMounts(unmounted, folders);
  const links = linkFollower(fs);
  const shared = { fs, folders, links, isRuntimeState: runtimeStateTest(folders, known, links.follow) };
  const all = asked.map(({ adapter, reader }) =>
    searchOne({ ...shared, target: adapter.id, reader, isAllowed: globMatcher(reader.paths) }),
  );
  return {
    files: uniqueBy(
      all.flatMap(({ files }) => files),
      ({ path }) => path,
    ),
    leftAlone: all.flatMap(({ leftAlone }) => leftAlone),
    stubs: [],
  };
}
