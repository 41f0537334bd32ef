import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import {
  decode,
  type FilesOnDisk,
  folderOf,
  getOwn,
  limits,
  memoize,
  once,
  outputPathFault,
} from "@xcaf/core/internal";
import { Stop } from "../diagnostics/problems.js";
import { linkFollower, pathWithin } from "../disk/disk.js";
import { codeOf, type Host } from "../disk/host.js";
import { keptOutOfGit } from "../git/ignore.js";

/** A path comes from a user's prose, so it may be too long, unreadable or a circle of links. Then nothing is there. */
function ifReachable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (error instanceof Stop || codeOf(error)) return undefined;
    throw error;
  }
}

/** The project's files as a compile sees them. `removedLinks` are links that a switch has removed and will put back. */
export function readCheckout(host: Host & { root: string }, removedLinks: Record<string, string>): FilesOnDisk {
  const { fs, root } = host;
  const { follow, statOf, bytesOf } = linkFollower(fs);
  const isIgnored = once(() => keptOutOfGit(host, root));
  const leadsTo = memoize((path) => ifReachable(() => pathWithin(root, follow(join(root, path)))));

  const kindOf = memoize((path): ReturnType<FilesOnDisk["kindOf"]> => {
    const real = leadsTo(path);
    const stat = ifReachable(() => statOf(follow(join(root, path))));
    if (real === undefined || real.split("/").includes(".git")) return stat ? "ignored" : "missing";
    const suffix = stat?.isDirectory() ? "/" : "";
    if (real !== "" && (isIgnored()(real + suffix) || isIgnored()(path))) return "ignored";
    return stat?.isDirectory() ? "folder" : stat?.isFile() ? "file" : "missing";
  });

  const textOf = memoize((path) => {
    const absolute = join(root, leadsTo(path) ?? "");
    const isReadable = kindOf(path) === "file" && (statOf(absolute)?.size ?? 0) <= limits.manifestBytes;
    const bytes = isReadable ? ifReachable(() => bytesOf(absolute)) : undefined;
    return bytes && isUtf8(bytes) && !bytes.includes(0) ? decode(bytes) : undefined;
  });

  /** Nothing is at the path, so nothing below it is a link. */
  const isVacant = memoize((path) => leadsTo(path) === path && !ifReachable(() => statOf(follow(join(root, path)))));

  const realPath = memoize((path) => {
    const isBelowNothing = !outputPathFault(path) && isVacant(folderOf(path));
    const real = isBelowNothing ? path : (leadsTo(path) ?? path);
    if (real === path) return getOwn(removedLinks, path) ?? path;
    // One person's own link must not change what the team's files hold.
    return isIgnored()(path) && !isIgnored()(real) ? path : real;
  });
  return { kindOf, textOf, realPath };
}
