import type { Stats } from "node:fs";
import { dirname } from "node:path";
import { memoize } from "@xcaf/core/internal";
import type { FileSystem } from "./host.js";

/**
 * A file system for root, as under sudo or in a container. A replaced file keeps its owner, and a new file or folder
 * gets the owner of the folder that holds it. Otherwise the checkout's owner could no longer read or change them.
 */
export function keepingOwners(fs: FileSystem): FileSystem {
  const statOf = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false });

  const ownerOfFolder = memoize(statOf);
  /** The folders that it has made, each with the one above whose owner it got. They hold no one else's files. */
  const madeBelow = new Map<string, string>();
  const ownerIn = (folder: string) => ownerOfFolder(madeBelow.get(folder) ?? folder);

  function copyOwner({ uid = 0, gid = 0 }: Partial<Stats> = {}, to: string): void {
    if (uid === 0 && gid === 0) return;
    try {
      fs.lchownSync?.(to, uid, gid);
    } catch (error) {
      // Some mounts have no owners, or do not let root change them.
      if (!["EPERM", "EINVAL", "ENOTSUP"].includes(`${(error as NodeJS.ErrnoException).code}`)) throw error;
    }
  }

  const mkdirSync: FileSystem["mkdirSync"] = (path, options): undefined => {
    const first = fs.mkdirSync(path, options);
    for (let made = `${path}`; first && made.length >= first.length; made = dirname(made)) {
      madeBelow.set(made, madeBelow.get(dirname(first)) ?? dirname(first));
      copyOwner(ownerIn(made), made);
    }
    return first as undefined;
  };

  return {
    ...fs,
    mkdirSync,
    writeFileSync(path, content, options) {
      fs.writeFileSync(path, content, options);
      if (typeof options === "object" && options?.flag === "wx") copyOwner(ownerIn(dirname(`${path}`)), `${path}`);
    },
    symlinkSync(to, path) {
      fs.symlinkSync(to, path);
      copyOwner(ownerIn(dirname(`${path}`)), `${path}`);
    },
    renameSync(from, to) {
      if (!madeBelow.has(dirname(`${to}`))) copyOwner(statOf(`${to}`), `${from}`);
      fs.renameSync(from, to);
    },
  };
}
